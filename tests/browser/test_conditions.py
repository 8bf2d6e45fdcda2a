"""A condition says on the phone how it ends, and breaking free is one tap."""

from playwright.sync_api import expect

from tests.browser.test_hand import SCROLLS, SMALL, Table
from tests.support.axe import faults
from tests.support.browser import button, card, reach_for, tap

GRIP = "The target is Restrained until they break free with a successful Agility or Strength Roll (1)."
TRIP = "The target is Vulnerable until they next act."


def test_a_hero_reads_what_ends_a_condition_and_breaks_free_with_no_scroll(screens):
    table = Table(screens)
    mira, troll = screens.phone("Mira", SMALL), screens.gm.keys()["Bog Troll"]
    with table.wire:
        for name, text in (("Grip", GRIP), ("Trip", TRIP)):
            table.do("add_feature", who=troll, feature={"name": name, "text": text})
    gm = screens.open(screens.gm.link("k"), {"viewport": {"width": 1366, "height": 680}})
    before = mira.locator(".arms").bounding_box()
    button(gm, "Stat block of Bog Troll", exact=False).click()
    for name in ("Grip", "Trip"):
        button(gm.locator(".moves"), name, exact=False).click()
        tap(gm, "Mira", "Send")
        expect(gm.locator("#log > li").first).to_contain_text(f"uses {name}")
    expect(mira.locator(".states")).to_contain_text("Vulnerable until the next action")
    assert (mira.locator(".arms").bounding_box(), mira.evaluate(SCROLLS), faults(mira)) == (before, False, [])
    reach_for(mira, "Break free: Agility +2")
    expect(mira.locator(".result")).to_contain_text("Mira is no longer Restrained")
    expect(card(gm, "Mira").locator(".badge")).to_have_count(0)
    tap(gm.locator("#log > li").first, "Undo")
    expect(mira.locator(".held")).to_contain_text("Restrained")
