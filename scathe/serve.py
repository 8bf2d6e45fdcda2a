"""Running the server: the port, the data folder, Daphne, and the links to print."""

import asyncio
import errno
import io
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextvars import Context
from typing import Any

import django
import segno
from django.conf import settings
from django.db import connections

from campaigns import origins, tunnel
from scathe import backups, collecting, data, peers, reactor
from scathe.environment import Unworkable

MANY_FILES = 10240
# For the database, uploads and static files.
SPARE_FILES = 128
# Python's select() on Windows watches 512 sockets, and the loop dies at one more.
MOST_ON_WINDOWS = 500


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


def _output_is_the_journal() -> bool:
    """systemd names the stream that it logs."""
    stream = os.fstat(sys.stdout.fileno())
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def _welcome(demo: str | None, secret: bool) -> tuple[str, str]:
    """What to print, and the link to open."""
    from campaigns import links
    from combat import new_campaign
    from combat.rules.registry import RULEBOOKS

    here, phones = settings.PUBLIC_URL or origins.own_url(), origins.room()
    link = here + links.seat_link(links.host_seat())
    host = f"Host: {link}" if secret else "For the host’s link, run: scathe link"
    lines = ["Scathe is running. Press Ctrl+C to stop it.", host, f"Phones: {phones}"]
    if demo:
        gm = new_campaign.sample(RULEBOOKS[demo])
        link, join = here + links.seat_link(gm), f"{phones}/join/{gm.table.invitation}"
        segno.make(join, micro=False).terminal(code := io.StringIO(), compact=True)
        lines += [f"GM: {link}", f"Join: {join}", code.getvalue()] if secret else []
    return "\n".join(lines), link


def run_daphne(application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server

    from scathe.connections import Factory, with_large_bodies
    from scathe.frames import Socket

    class Bounded(Server):  # type: ignore[misc]
        def listen_success(self, listening: Any) -> None:
            # Daphne has no setting for a factory. The loop has not started, so its own has served nobody.
            listening.factory = Factory(self, most_connections())
            self.ws_factory.protocol = Socket
            super().listen_success(listening)

        async def handle_reply(self, client: Any, message: dict[str, Any]) -> None:
            if not (type(client) is Socket and client.sent_at_once(message)):
                await super().handle_reply(client, message)

        def create_application(self, request: Any, scope: dict[str, Any]) -> Any:
            return super().create_application(
                request, scope | {"large_body": getattr(request, "large", None)}
            )

    endpoint = build_endpoint_description_strings(host=host, port=port)[0]
    Bounded(
        with_large_bodies(application),
        ready_callable=ready,
        # A whole LARP's phones may reconnect in the same second.
        endpoints=[f"{endpoint}:backlog=1024"],
        # The first limit holds both ways, and a 500-character snapshot needs it. The second is inward only.
        websocket_max_message_size=16 * 1024 * 1024,
        websocket_max_frame_size=1024 * 1024,
    ).run()


def most_connections() -> int:
    """Also makes room for them: a Mac starts programs with 256 files, which a LARP's phones would use up."""
    if sys.platform == "win32":
        return MOST_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < MANY_FILES:
        soft = MANY_FILES if hard == resource.RLIM_INFINITY else min(hard, MANY_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft - SPARE_FILES


def _say(text: str) -> None:
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), flush=True)


def _report_the_tunnel(loop: asyncio.AbstractEventLoop) -> None:
    from combat.live import rooms

    def report(state: tunnel.State, **signal: Any) -> None:
        _say(f"Internet: {state.url}" if state.phase == "open" else state.news)
        # In a context of its own, or it would be taken for part of the request that started the tunnel.
        Context().run(asyncio.run_coroutine_threadsafe, rooms.tell_gms(state.news), loop)

    tunnel.changed.connect(report, weak=False)


def serve(host: str, port: int, *, demo: str | None, browser: bool, links: bool, share: bool) -> None:
    port = _claim_port(host, port)
    os.environ["SCATHE_LISTEN_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    reactor.install()
    django.setup()
    if share and not origins.may_share():
        raise Unworkable("--share is for one laptop: leave it out, or unset SCATHE_PUBLIC_URL and REDIS_URL.")
    with peers.joining():
        backups.bring_up_to_date()
    from scathe.asgi import application

    text, link = _welcome(demo, links and not _output_is_the_journal())
    connections.close_all()
    # A thread that draws a page would otherwise hold the loop for 5 ms at each of a hit's system calls.
    sys.setswitchinterval(0.002)

    def ready() -> None:
        collecting.take_over(asyncio.get_event_loop())
        _say(text)
        _report_the_tunnel(asyncio.get_event_loop())
        if share:
            tunnel.start(origins.own_url())
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    run_daphne(application, host, port, ready)
