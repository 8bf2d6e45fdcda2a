"""A stand-in for cloudflared and Cloudflare's edge, on loopback.

Its lines follow quick_tunnel.go and published logs. Its headers follow Cloudflare's: the public Host, with
X-Forwarded-Proto and the visitor added to X-Forwarded-For.
"""

import argparse
import asyncio
import os
import secrets
import ssl
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

DOMAIN = "shared.test"
VISITOR = "203.0.113.7"
REGISTERED = "INF Registered tunnel connection connIndex=0 connection=0 event=0 location=lab01 protocol=http2"
DROPPED = "INF Retrying connection in up to 1s connIndex=0 event=0"
NO_INTERNET = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'


def log(line):
    print(f"{time.strftime('%Y-%m-%dT%H:%M:%SZ')} {line}", file=sys.stderr, flush=True)


async def pour(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


async def serve(folder, target):
    async def visit(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            lines = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")[:-2]
            if not any(line.lower().startswith("upgrade:") for line in lines):
                lines = [line for line in lines if not line.lower().startswith("connection:")]
                lines.append("Connection: close")
            lines += ["X-Forwarded-Proto: https", f"X-Forwarded-For: {VISITOR}", "", ""]
            answers, origin = await asyncio.open_connection("127.0.0.1", target.port)
            origin.write("\r\n".join(lines).encode())
            await asyncio.gather(pour(reader, origin), pour(answers, writer))

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "fullchain.pem", folder / "privkey.pem")
    edge = await asyncio.start_server(visit, "127.0.0.1", 0, ssl=tls)
    url = f"https://words-{secrets.token_hex(3)}.{DOMAIN}:{edge.sockets[0].getsockname()[1]}"
    border = f"INF +{'-' * 92}+"
    created = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    for line in (border, f"INF |  {created}  |", f"INF |  {url:88}  |", border, REGISTERED):
        log(line)
    # A test has it say more by writing to this file.
    while True:
        with suppress(FileNotFoundError):
            log((folder / "say").read_text())
            (folder / "say").unlink()
        await asyncio.sleep(0.05)


def main(folder):
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
    parser.add_argument("--config", required=True)
    parser.add_argument("--url", type=urlsplit, required=True)
    target = parser.parse_args().url
    (folder / "pid").write_text(str(os.getpid()))
    log("INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "offline").exists():
        sys.exit(NO_INTERNET)
    asyncio.run(serve(folder, target))


def install(folder):
    """Returns the settings of a laptop on whose PATH this is the only program."""
    from tests.support.services import certify

    folder.mkdir(exist_ok=True)
    certify(folder, f"*.{DOMAIN}")
    program = folder / "cloudflared"
    program.write_text(f"#!{sys.executable}\n{Path(__file__).read_text()}\nmain(Path(__file__).parent)\n")
    program.chmod(0o755)
    return {"PATH": str(folder), "SCATHE_PUBLIC_URL": ""}
