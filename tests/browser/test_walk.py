"""The first evening: start, scan, take a hit, choose armor, undo, fall."""

from playwright.sync_api import expect

from tests.support.browser import DESK, Screens, button, card, choose, live, tap
from tests.support.server import Server


def test_a_hit_from_the_demo_to_unconscious_on_three_screens(browser, tmp_path):
    with Server(tmp_path, "--demo") as server, Screens(browser, server) as screens:
        mira, fen = screens.open(server.printed("Join")), screens.open(server.printed("Join"))
        tap(mira, "Mira")
        tap(fen, "Fen")
        gm = live(screens.open(server.printed("GM"), DESK))
        views = [live(mira).locator(".sheet"), card(gm, "Mira"), live(fen).locator(".rows > li").first]
        expect(gm.locator("#phones")).to_have_text("2 of 2 phones")

        tap(gm, "Mira", "1", "5")
        expect(gm.locator("[data-preview]")).to_contain_text("Severe (7/14). 3 HP, or 2 with armor.")
        tap(gm, "Send")
        expect(mira.locator(".prompt [aria-current]")).to_contain_text("Severe")
        choose(mira, "Use armor: take 2 HP")
        for view in views:
            expect(view).to_contain_text("4 of 6 left")

        button(gm, "Undo").first.click()
        for view in views:
            expect(view).to_contain_text("6 of 6 left")
        # The newest entry was her answer, so she is asked again. Undoing the hit takes the question away.
        expect(mira.locator(".prompt")).to_contain_text("15 damage")
        button(gm.locator("#log > li", has_text="15").last, "Undo").click()
        expect(mira.locator(".prompt")).to_have_count(0)

        for left in (3, 0):
            tap(gm, "Mira", "2", "0", "Send")
            choose(mira, "Take 3 HP")
            expect(views[1]).to_contain_text(f"{left} of 6 left")
        choose(mira, "Avoid Death")
        for view in views:
            expect(view).to_contain_text("Unconscious")


def test_a_prompt_waits_for_an_offline_phone_and_survives_a_restart(browser, tmp_path):
    with Server(tmp_path) as server, Screens(browser, server) as screens:
        gm, mira = screens.desk(), screens.phone("Mira")
        mira.context.set_offline(True)
        expect(mira.locator("#link")).to_have_text("Reconnecting")
        tap(gm, "Mira", "8", "Send")
        expect(card(gm, "Mira")).to_contain_text("Choosing: 8, Major")
        mira.context.set_offline(False)
        expect(mira.locator(".prompt")).to_contain_text("8 damage")

        server.kill()
        expect(mira.locator("#link")).to_have_text("Reconnecting")
        choose(mira, "Use armor: take 1 HP")
        expect(mira.locator("#link")).to_contain_text("1 waiting")
        server.start()
        expect(card(gm, "Mira")).to_contain_text("5 of 6 left")
        expect(mira.locator(".sheet")).to_contain_text("2 of 3 left")
