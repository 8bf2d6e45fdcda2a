"""A full disk, a database that is away, and a client that stops reading."""

import socket

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from combat.live.consumer import MOST_UNREAD
from tests.support.audit import Ledger, assert_current, read_until_shown
from tests.support.browser import Screens, card, tap
from tests.support.pages import assert_fresh
from tests.support.server import Device, Server


def refused_visibly_then_kept(screens, process, fail, recover):
    desk, phone = screens.desk(), screens.phone("Mira")
    ledger = Ledger(process, screens.gm)
    before = len(ledger.entries())
    fail()
    tap(phone, "Mark 1 HP: Mira")
    expect(phone.locator("#toast")).to_contain_text("Not saved")
    expect(phone.locator("#link")).to_contain_text("1 waiting")
    for view in (phone.locator(".sheet"), card(desk, "Mira")):
        expect(view).to_contain_text("6 of 6 left")
    recover()
    for view in (phone.locator(".sheet"), card(desk, "Mira")):
        expect(view).to_contain_text("5 of 6 left")
    assert [entry["name"] for entry in ledger.entries()[before:]] == ["mark"]
    assert_fresh(desk, phone)


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit the files of a running process.")
def test_a_full_disk(browser, tmp_path):
    with Server(tmp_path) as server, Screens(browser, server) as screens:
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        # No file may be written past its first 4 kB, which leaves room only for the server's log.
        refused_visibly_then_kept(
            screens,
            server,
            fail=lambda: process.rlimit(psutil.RLIMIT_FSIZE, (4096, limits[1])),
            recover=lambda: process.rlimit(psutil.RLIMIT_FSIZE, limits),
        )
        assert "Could not save a command" in server.output


def test_a_database_that_is_away(browser, site):
    monitor = Device(site.url)

    def fail():
        site.postgres.stop()
        assert monitor.get("/healthz").status_code == 503

    with Screens(browser, site, ignore_https_errors=True) as screens:
        refused_visibly_then_kept(screens, site.processes[0], fail, site.postgres.start)
    assert monitor.get("/healthz").text == "ok\n"


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(server):
    gm = server.sample()
    mira = gm.keys()["Mira"]
    player = gm.invite(mira)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    with player.connect(sock=narrow, max_queue=1, ping_interval=None) as stalled, gm.connect() as wire:
        for number in range(MOST_UNREAD + 1):
            answer = wire.do("clear" if number % 2 else "mark", targets=[mira], track="hp")
            assert "error" not in answer
            wire.send(ping=answer["n"])
        if not any("0 of 1 phone" in html for _, html in wire.frames):
            read_until_shown(wire, "0 of 1 phone")
        with pytest.raises(ConnectionClosed):
            stalled.until("never")
    with player.connect() as back:
        assert "5 of 6" in back.frames[0][1]
        assert_current(player, back)
