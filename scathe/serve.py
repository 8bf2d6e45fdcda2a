"""Running the server: the port, the data folder, Daphne, and the links to print."""

import errno
import gc
import io
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from functools import partial

import django
import segno
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connections

from scathe import data, peers, reactor
from scathe.addresses import own_addresses
from scathe.environment import Unworkable

EVERYWHERE = ("0.0.0.0", "::")
MANY_FILES = 10240


def _claim_port(host: str, port: int) -> int:
    """Try the port before anything is changed. Port 0 becomes a free one."""
    try:
        with socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ) as s:
            return int(s.getsockname()[1])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is in use: close the other program, or add --port {port % 65535 + 1}.")
        sys.exit(f"Scathe cannot listen on {host} port {port}: {data.reason(error).partition(' (')[0]}.")


def _prepare() -> None:
    django.setup()
    with peers.joining():
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            raise Unworkable(
                f"Scathe cannot use its database ({data.reason(error)}): "
                "check that it may write there, or restore a backup."
            ) from None


def _output_is_the_journal() -> bool:
    """systemd names the stream that it logs."""
    stream = os.fstat(sys.stdout.fileno())
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def _welcome(here: str, demo: str | None, secret: bool) -> tuple[str, str]:
    """What to print, and the link to open."""
    from campaigns import links
    from combat import new_campaign
    from combat.rules.registry import RULEBOOKS

    here, phones = settings.PUBLIC_URL or here, settings.PUBLIC_URL or settings.LOCAL_URL
    link = here + links.seat_link(links.host_seat())
    host = f"Host: {link}" if secret else "For the host’s link, run: scathe link"
    lines = ["Scathe is running. Press Ctrl+C to stop it.", host, f"Phones: {phones}"]
    if demo:
        gm = new_campaign.sample(RULEBOOKS[demo])
        link, join = here + links.seat_link(gm), f"{phones}/join/{gm.table.invitation}"
        segno.make(join, micro=False).terminal(code := io.StringIO(), compact=True)
        lines += [f"GM: {link}", f"Join: {join}", code.getvalue()] if secret else []
    return "\n".join(lines), link


def run_daphne(application: object, host: str, port: int, ready: Callable[[], None]) -> None:
    from daphne import http_protocol
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server

    # Django reads forms, in a thread. Twisted would first read each too, while every table waited.
    http_protocol.WebRequest = partial(http_protocol.WebRequest, parsePOSTFormSubmission=False)

    class Announcing(Server):  # type: ignore[misc]
        def listen_success(self, listening: object) -> None:
            super().listen_success(listening)
            ready()

    endpoint = build_endpoint_description_strings(host=host, port=port)[0]
    Announcing(
        application,
        # A whole LARP's phones may reconnect in the same second.
        endpoints=[f"{endpoint}:backlog=1024"],
        # The first limit holds both ways, and a 500-character snapshot needs it. The second is inward only.
        websocket_max_message_size=16 * 1024 * 1024,
        websocket_max_frame_size=1024 * 1024,
    ).run()


def _allow_many_sockets() -> None:
    """A Mac starts programs with room for 256 files, which a LARP's phones would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < MANY_FILES:
            most = MANY_FILES if hard == resource.RLIM_INFINITY else min(hard, MANY_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def serve(host: str, port: int, *, demo: str | None, browser: bool, links: bool) -> None:
    port = _claim_port(host, port)
    named = f"[{host}]" if ":" in host else host
    here, there = ("localhost", own_addresses()[0]) if host in EVERYWHERE else (named, named)
    os.environ["SCATHE_LOCAL_URL"] = f"http://{there}:{port}"
    reactor.install()
    _allow_many_sockets()
    _prepare()
    from scathe.asgi import application

    text, link = _welcome(f"http://{here}:{port}", demo, links and not _output_is_the_journal())
    connections.close_all()
    # A full collection stops every table, and need not look at the program itself each time.
    gc.freeze()
    # Nor need it run every few hits, for garbage that reference counts have already freed.
    gc.set_threshold(10_000)

    def ready() -> None:
        print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    run_daphne(application, host, port, ready)
