"""Bodies, connections and the reactor. These also fail if Daphne or Twisted change what Scathe leans on."""

import asyncio
import http.client
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing

import pytest
import uvloop
from twisted.internet import protocol, tcp

from scathe import environment
from scathe.reactor import EagerReactor
from tests.support.server import Device, Server, until
from transfer.files.limits import MEGABYTE

HUGE = 600 * MEGABYTE
# Python on Windows: select() alone, and no more than 512 sockets.
AS_ON_WINDOWS = """
import selectors, types
class Capped(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)
selectors.DefaultSelector = Capped
import sys
from scathe import reactor, serve
reactor.sys = serve.sys = types.SimpleNamespace(**vars(sys) | {"platform": "win32"})
import scathe.__main__
"""


def announce(server, path, size, device=None):
    """The answer to the headers of a POST whose body is never sent."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request(
            "POST", path, headers={"Content-Length": size, "Cookie": device.cookie if device else ""}
        )
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def test_a_large_body_is_refused_on_its_headers_by_address_and_seat(server):
    gm = server.sample()
    player, large = gm.invite(), MEGABYTE
    for path, size, device, status, words in [
        ("/", HUGE, None, 413, "at most 256 kB"),
        ("/nowhere", large, gm, 413, "at most 256 kB"),
        ("/host/restore", large, None, 403, "Not your seat"),
        ("/host/restore", large, player, 403, "Not your seat"),
        ("/host/restore", HUGE, gm, 413, "at most 500 MB"),
        (f"{gm.home}import?kind=foe", large, player, 403, "Not your seat"),
        (f"{player.home}import", large, player, 403, "Not your seat"),
        (f"{gm.home}import", HUGE, gm, 413, "at most 200 MB"),
        (f"{player.home}bring", 11 * large, player, 413, "at most 10 MB"),
    ]:
        answer = announce(server, path, size, device)
        assert (answer[0], words in answer[1]) == (status, True), path


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_that_is_really_sent_is_read_from_a_gm_and_not_from_a_stranger(server, chunked):
    def body():
        rows = [b"[", *[b" " * 65536] * 24, b'{"Name": "Tor", "Level": 1, "Max HP": 6}]']
        return iter(rows) if chunked else b"".join(rows)

    gm = server.sample()
    assert "Tor" in gm.post(f"{gm.home}import", content=body()).text
    assert Device(server.url).post("/", content=body()).status_code == 413
    assert gm.get(gm.home).status_code == 200


def test_twisted_takes_no_form_apart_on_the_loop(server):
    """It would answer this one with a bare 400 of its own."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("POST", "/", b"no parts", {"Content-Type": "multipart/form-data"})
        assert b"Scathe" in connection.getresponse().read()


def is_closed(connection):
    connection.setblocking(False)
    try:
        return not connection.recv(1)
    except OSError as error:
        return not isinstance(error, BlockingIOError)


def test_with_a_capped_selector_idle_connections_make_way(tmp_path):
    with Server(tmp_path, program=(sys.executable, "-c", AS_ON_WINDOWS)) as server, ExitStack() as held:

        def opened():
            return held.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))

        gm = server.sample()
        with gm.connect() as desk:
            idle = [opened() for _ in range(600)]
            assert Device(server.url).get("/healthz").text == "ok\n"
            assert is_closed(idle[0])
            assert not is_closed(idle[-1])
            assert "error" not in desk.do("fear", change=1)


def test_a_full_server_turns_new_ones_away(tmp_path):
    small = "from scathe import serve; serve.most_connections = lambda: 3; import scathe.__main__"
    with Server(tmp_path, program=(sys.executable, "-c", small)) as server:
        gm = server.sample()
        with gm.connect() as desk, gm.connect():
            with gm.connect(), socket.create_connection(("127.0.0.1", server.port)) as fourth:
                assert until(lambda: is_closed(fourth))
                assert "error" not in desk.do("fear", change=1)
            assert until(lambda: answers(server))


def test_a_silent_connection_is_closed_and_a_silent_socket_is_not(tmp_path):
    hasty = (
        "from scathe import serve; run = serve.run_daphne\n"
        "def hasty(*arguments):\n"
        "    from scathe import connections; connections.IDLE_SECONDS = 1; run(*arguments)\n"
        "serve.run_daphne = hasty; import scathe.__main__"
    )
    with Server(tmp_path, program=(sys.executable, "-c", hasty)) as server, server.sample().connect() as desk:
        with socket.create_connection(("127.0.0.1", server.port)) as silent:
            assert until(lambda: is_closed(silent), 15)
        assert "error" not in desk.do("fear", change=1)


def answers(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except OSError:
            return False


def test_health_fails_while_sqlite_is_locked(server):
    monitor = Device(server.url)
    with closing(sqlite3.connect(server.folder / "data" / "scathe.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert monitor.get("/healthz").status_code == 503
    assert monitor.get("/healthz").status_code == 200


def test_sqlite_syncs_through_a_macs_drive_cache(tmp_path):
    with closing(sqlite3.connect(tmp_path / "file")) as database:
        database.executescript(environment.database(tmp_path)["OPTIONS"]["init_command"])
        assert [database.execute(f"PRAGMA {n}").fetchone() for n in ("synchronous", "fullfsync")] == [
            (2,),
            (1,),
        ]


@pytest.mark.parametrize(("size", "watched"), [(100, False), (4 * MEGABYTE, True)])
def test_the_reactor_watches_a_socket_only_for_a_write_that_is_left_over(size, watched):
    loop, (ours, theirs) = uvloop.new_event_loop(), socket.socketpair()
    reactor = EagerReactor(loop)
    transport = tcp.Connection(ours, protocol.Protocol(), reactor)
    transport.connected = True
    theirs.setblocking(False)

    async def write_and_read():
        transport.write(b"x" * size)
        await asyncio.sleep(0)
        seen, received = transport in reactor.getWriters(), 0
        while received < size:
            received += len(await asyncio.wait_for(loop.sock_recv(theirs, size), 20))
        return seen, received, reactor.getWriters()

    with ours, theirs, closing(loop):
        assert loop.run_until_complete(write_and_read()) == (watched, size, [])
