"""Playing over the internet: this process's quick tunnel, run by the cloudflared that is installed."""

import os
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from django.dispatch import Signal

OPENS_WITHIN_SECONDS = 45
INSTALLING = {
    "win32": "run “winget install --id Cloudflare.cloudflared” in PowerShell, then start Scathe again",
    "darwin": "run “brew install cloudflared” in Terminal, then try again",
}
INSTALLING_ELSEWHERE = "install its package from pkg.cloudflare.com, then try again"
# cloudflared prints the address in a box, some seconds before anyone can reach it.
ADDRESS = re.compile(r"\|\s+(https://[a-z0-9.:-]+)\s+\|")
CONNECTED = re.compile(r"Registered tunnel connection")
INTERRUPTED = re.compile(r"Unregistered tunnel connection|Connection terminated|Retrying connection in")
STAMP = re.compile(r"^\S+Z [A-Z]{3} ")


@dataclass(frozen=True)
class State:
    phase: Literal["off", "opening", "open", "interrupted", "failed"] = "off"
    url: str = ""
    trouble: str = ""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def news(self) -> str:
        return {
            "off": "Play over the internet has stopped.",
            "opening": "Opening an address on the internet.",
            "open": "Play over the internet is on. Invite has the link to send.",
        }.get(self.phase, self.trouble)


state = State()
# Sent from any thread, with the new `state`.
changed = Signal()
_lock = threading.RLock()
_running: subprocess.Popen[str] | None = None


def _become(new: State) -> None:
    global state
    if new != state:
        state = new
        changed.send(State, state=new)


def _failed(why: str) -> State:
    return State("failed", trouble=f"Nobody can play over the internet: {why}. The room plays on.")


def start(target: str) -> None:
    """Returns at once. `state` follows the tunnel from then on."""
    global _running
    with _lock:
        if _running:
            return
        if not (program := shutil.which("cloudflared")):
            how = INSTALLING.get(sys.platform, INSTALLING_ELSEWHERE)
            _become(_failed(f"Cloudflare’s free cloudflared is not installed. To get it, {how}"))
            return
        # Settings that the person keeps for a tunnel of their own would send this one elsewhere.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
        # More networks let TCP out than the UDP that it would try first.
        options = ["--config", os.devnull, "--no-autoupdate", "--protocol", "http2", "--url", target]
        _running = subprocess.Popen(
            [sys.executable, "-I", Path(__file__).with_name("tether.py"), program, "tunnel", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            encoding="utf-8",
            errors="replace",
            # Out of reach of Ctrl+C, so that its ending is not reported as a failure.
            start_new_session=True,
        )
        _become(State("opening"))
        threading.Thread(target=_follow, args=[_running], daemon=True).start()


def stop() -> None:
    with _lock:
        _end(_running, State())


def _end(process: subprocess.Popen[str] | None, then: State) -> None:
    global _running
    with _lock:
        if process is not _running:
            return
        if process and process.stdin:
            process.stdin.close()
        _running = None
        _become(then)


def _follow(process: subprocess.Popen[str]) -> None:
    slow = _failed(f"Cloudflare was not reached in {OPENS_WITHIN_SECONDS} seconds. This network may block it")
    patience = threading.Timer(OPENS_WITHIN_SECONDS, _end, [process, slow])
    patience.daemon = True
    patience.start()
    url = last = ""
    for line in process.stdout or ():
        last = STAMP.sub("", line).strip()[:200] or last
        with _lock:
            if process is not _running:
                continue
            if found := ADDRESS.search(line):
                url = found[1]
            elif url and CONNECTED.search(line):
                patience.cancel()
                _become(State("open", url))
            elif state.url and INTERRUPTED.search(line):
                trouble = "The link to the internet is down, and is being tried again. The room plays on."
                _become(State("interrupted", url, trouble))
    patience.cancel()
    _end(process, _failed(f"cloudflared stopped ({last or 'it gave no reason'})"))
    with process:
        process.wait()
