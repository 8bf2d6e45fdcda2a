"""A phone on a bad network comes right with no tap. Deadlines are counted on the page's own clock."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from combat.live.consumer import MOST_SOCKETS
from tests.support.audit import Ledger
from tests.support.browser import Screens, button, live, tap
from tests.support.network import Cable, Meddler
from tests.support.pages import assert_fresh, stop_clock
from tests.support.server import NAME, until


@pytest.fixture
def table(browser, server):
    """Mira's phone, which reaches the server by a cable of its own, and the GM's socket."""
    gm = server.sample()
    with Cable(server.port) as cable, Screens(browser, server) as screens, gm.connect() as wire:
        phone = screens.open(f"http://{NAME}:{cable.port}{gm.link('join')}")
        phone.clock.install()
        yield SimpleNamespace(
            phone=phone, cable=cable, gm=wire, key=gm.keys()["Mira"], ledger=Ledger(server, gm)
        )


def sit(table):
    tap(table.phone, "Mira")
    stop_clock(live(table.phone))
    return live(table.phone)


def wound(table):
    assert "error" not in table.gm.do("mark", targets=[table.key], track="hp")


def await_answers(phone):
    until(lambda: phone.evaluate("!Object.keys(localStorage).some((key) => key.startsWith('outbox'))"))


def assert_left(phone, hp):
    expect(phone.locator(".sheet")).to_contain_text(f"{hp} of 6 left")
    assert_fresh(live(phone))


def test_a_cut_socket_is_right_within_a_second_of_the_network_returning(table):
    phone = sit(table)
    table.cable.cut()
    expect(phone.locator("#link")).to_have_text("Reconnecting")
    wound(table)
    # Long enough away for the retries to have slowed as far as they go.
    sockets = []
    phone.on("websocket", lambda socket: sockets.append(socket))
    with phone.expect_websocket() as attempt:
        phone.clock.run_for(300)
    until(lambda: phone.wait_for_timeout(20) or attempt.value.is_closed())
    for _ in range(8):
        with phone.expect_event("requestfailed"):
            phone.clock.run_for(1000)
        phone.evaluate("fetch('manifest').catch(() => {})")
    # Firefox would hold back the one that matters, for longer after each that failed.
    assert len(sockets) == 1
    table.cable.plugged = True
    phone.clock.run_for(1000)
    assert_left(phone, 5)


def test_a_half_open_socket_is_right_within_ten_seconds(table):
    phone = sit(table)
    table.cable.go_silent()
    wound(table)
    expect(phone.locator(".sheet")).to_contain_text("6 of 6 left")
    phone.clock.run_for(9000)
    assert_left(phone, 5)


@pytest.mark.parametrize("announced", [True, False], ids=["a phone unlocked", "a laptop opened"])
def test_a_screen_is_right_within_a_second_of_waking(table, announced):
    phone = sit(table)
    table.cable.go_silent()
    wound(table)
    if announced:
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    else:
        phone.clock.set_system_time(phone.evaluate("Date.now()") / 1000 + 600)
        phone.clock.run_for(1000)
    assert_left(phone, 5)


@pytest.mark.parametrize(
    ("delivered", "seconds"),
    [([1], 0), ([0], 3), ([0, 0, 1, 0, 1], 0), ([1, 0], 0)],
    ids=["first dropped", "last dropped", "repeated", "reordered"],
)
def test_pushes_that_go_astray(table, delivered, seconds):
    meddler = Meddler(table.phone)
    phone = sit(table)
    meddler.holding = True
    wound(table)
    wound(table)
    *earlier, first, second = meddler.hold_until("4 of 6")
    route = meddler.route
    for frame in (*earlier, *((first, second)[number] for number in delivered)):
        route.send(frame)
    phone.clock.run_for(seconds * 1000)
    assert_left(phone, 4)


def test_actions_made_offline_survive_a_reload_and_land_once_in_order(table):
    phone, before = sit(table), len(table.ledger.entries())
    table.cable.cut()
    expect(phone.locator("#link")).to_have_text("Reconnecting")
    tap(phone, "Mark 1 HP: Mira", "Gain 1 Hope: Mira", "Mark 1 Stress: Mira")
    expect(phone.locator("#link")).to_have_text("Reconnecting · 3 waiting")
    address = phone.url
    phone.goto("about:blank")
    table.cable.plugged = True
    phone.goto(address)
    await_answers(phone)
    assert_left(phone, 5)
    assert [entry["name"] for entry in table.ledger.entries()[before:]] == ["mark", "hope", "stress"]


def test_an_action_whose_answer_is_lost_lands_once(table):
    meddler = Meddler(table.phone)
    phone, before = sit(table), len(table.ledger.entries())
    meddler.holding = True
    tap(phone, "Mark 1 HP: Mira")
    meddler.hold_until('"ack"')
    phone.reload()
    await_answers(phone)
    assert_left(phone, 5)
    assert [entry["name"] for entry in table.ledger.entries()[before:]] == ["mark"]


def test_a_phone_says_live_only_once_it_can_send(table):
    meddler = Meddler(table.phone)
    phone = sit(table)
    meddler.holding = True
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    *_, snapshot = meddler.hold_until('"snapshot"')
    meddler.holding = True
    meddler.route.send(snapshot)
    *_, pong = meddler.hold_until('"pong"')
    assert phone.locator("#link").text_content() == "Reconnecting"
    meddler.route.send(pong)
    expect(phone.locator("#link")).to_have_text("Live")


def test_a_double_tap_answers_one_hit_of_two(table):
    phone = sit(table)
    for _ in range(2):
        table.gm.do("hit", targets=[table.key], amount=8)
    assert_fresh(phone)
    phone.clock.run_for(1000)
    button(phone, "Use armor: take 1 HP", exact=False).dblclick(delay=60)
    await_answers(phone)
    assert_left(phone, 5)
    assert len(table.ledger.sheets(table.key)[-1]["waiting"]) == 1


@pytest.mark.parametrize("name", ["'x'.repeat(40000)", "'x'.repeat(2e6)", r"'\ud83d'"])
def test_a_command_that_cannot_be_read_does_not_block_those_behind_it(table, name):
    phone = sit(table)
    outbox = phone.locator("script[src$='main.js']").get_attribute("src").replace("main.js", "outbox.js")
    answer = phone.evaluate(f"async (url) => (await import(url)).post('rename', {{ name: {name} }})", outbox)
    assert answer["error"]
    tap(phone, "Mark 1 HP: Mira")
    assert_left(phone, 5)


def test_a_screen_crowded_out_by_its_seats_others_says_so_and_resumes_on_a_tap(browser, server):
    with Screens(browser, server) as screens, ExitStack() as others:
        desk = screens.desk()
        for _ in range(MOST_SOCKETS):
            others.enter_context(screens.gm.connect())
        expect(desk.locator("#link")).to_have_text("Paused: tap to resume")
        desk.locator("#link").click()
        assert_fresh(live(desk))
