"""One player in the room and one over the internet, through a change of address."""

from playwright.sync_api import expect

from tests.support import cloudflared
from tests.support.audit import Ledger
from tests.support.browser import DESK, Screens, button, card, live, tap
from tests.support.server import Server


def play_over_the_internet(host):
    tap(host, "Play over the internet")
    return host.get_by_label("Scathe is on the internet at").input_value()


def test_a_local_and_a_shared_player_go_through_a_change_of_address(browser, tmp_path):
    with (
        Server(tmp_path, env=cloudflared.install(tmp_path)) as server,
        Screens(browser, server, ignore_https_errors=True) as screens,
    ):
        gm = server.sample()
        ledger, invitation = Ledger(server, gm), gm.link("join")
        host = screens.open(server.url + server.printed("Host"), DESK)
        desk = live(screens.open(server.url + gm.link("k"), DESK))
        tap(desk, "Invite")
        first = play_over_the_internet(host)
        expect(desk.get_by_label("Send this link", exact=True)).to_have_value(first + invitation)
        near, far, other = (screens.open(origin + invitation) for origin in (server.url, first, first))
        far.clock.install()
        for phone, name in ((near, "Mira"), (far, "Fen"), (other, "Brannoch")):
            tap(phone, name)
            live(phone)

        tap(host, "Stop playing over the internet")
        expect(far.locator("#link")).to_have_text("Reconnecting")
        tap(far, "Mark 1 HP: Fen")
        tap(near, "Mark 1 HP: Mira")
        expect(card(desk, "Mira").locator(".tracks")).to_have_attribute("data-health", "5")
        health = int(card(desk, "Fen").locator(".tracks").get_attribute("data-health"))
        second = play_over_the_internet(host)
        assert second != first
        expect(desk.get_by_label("Send this link", exact=True)).to_have_value(second + invitation)
        tap(desk, "Close")

        far.clock.fast_forward(11_000)
        far.get_by_text("New address?").click()
        far.get_by_label("paste it here").fill(f"Here it is: {second}{invitation}")

        def carry():
            with far.context.expect_page() as opened:
                tap(far, "Carry them over")
            return opened.value

        returned = carry()
        tap(returned, "This is me: Fen")
        other.goto(second + invitation)
        tap(other, "This is me: Brannoch")
        button(desk, "Approve all 2").click()
        live(other)
        expect(live(returned).locator("#toast")).to_contain_text("came with you")
        expect(card(desk, "Fen").locator(".tracks")).to_have_attribute("data-health", str(health - 1))

        again = carry()
        again.get_by_role("link", name="Back to my seat").click()
        expect(again.locator("#toast")).to_contain_text("came with you")
        again.wait_for_function("async () => !Object.keys(localStorage).some((key) => /^outbox/.test(key))")
        forged = '#carry={"mark":"guess","waiting":[{"id":"x","name":"fear","args":{},"made":1}]}'
        expect(screens.open(server.url + gm.link("k") + forged, DESK).locator("#toast")).to_contain_text(
            "another"
        )
        assert [entry["name"] for entry in ledger.entries() if entry["name"] in ("mark", "fear")] == [
            "mark"
        ] * 2
        live(near)
