"""What Scathe works out and counts for a foe, from the GM's dashboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, card, choose, tap
from tests.support.full_table import LAPTOP

FEATURES = {
    "Shrug": "When the Toad takes damage, you can spend a Fear to take half damage.",
    "Croak": "Mark a Stress to spotlight 1d4 allies. Their attacks deal half damage.",
    "Warts": "The Toad starts with 4 warts.",
    "Torpid": "When you spotlight the Toad and it doesn't have a token on its stat block, it can't hop.",
}


@pytest.fixture
def gm(screens):
    page = screens.desk(device=LAPTOP)
    with screens.gm.connect() as wire:
        wire.do("add_foe", name="Toad", hp=8, major=8, severe=15, damage="1d6")
        wire.do("add_foe", name="Newt", bonus=30, damage="9")
        toad = screens.gm.keys()["Toad"]
        wire.do("set_experience", who=toad, name="Wary", bonus=3)
        for name, text in FEATURES.items():
            wire.do("add_feature", who=toad, feature={"name": name, "text": text})
    expect(button(page, "Get ready: Toad")).to_be_visible()
    return page


def test_a_hit_is_halved_with_one_tap_and_a_reaction_roll_is_readied(gm):
    newest = gm.locator("#log > li").first
    tap(gm, "Toad", "1", "7", "Send")
    expect(gm.locator("#offers")).to_contain_text("marked 3 HP; it could be 2")
    choose(gm.locator("#offers"), "Shrug")
    expect(card(gm, "Toad")).to_contain_text("6 of 8 left")
    tap(newest, "Undo")
    expect(card(gm, "Toad")).to_contain_text("5 of 8 left")
    expect(gm.locator("#offers")).to_contain_text("Shrug")

    tap(gm, "Next roll: Toad", "Advantage")
    choose(gm.get_by_role("group", name="Its next reaction roll"), "Wary")
    expect(newest).to_contain_text("Wary and advantage")
    keypad = gm.locator("#entry")
    keypad.get_by_label("Reaction", exact=True).check()
    keypad.get_by_label("Difficulty").fill("12")
    tap(gm, "Toad", "Send")
    expect(newest).to_contain_text("better of")
    expect(newest).to_contain_text("+ 3 Wary")


def test_allies_are_counted_a_slow_foe_gets_ready_and_a_count_is_kept(gm):
    tap(gm, "Get ready: Toad")
    expect(card(gm, "Toad").locator(".badge")).to_have_text("Ready")
    choose(gm, "Stat block of Toad")
    tap(gm, "Warts 4", "One fewer: Warts")
    expect(button(gm, "Warts 3")).to_be_visible()

    choose(gm, "Croak")
    allies = gm.locator("#entry").get_by_label("Allies")
    expect(allies).to_have_value("1d4")
    allies.fill("2")
    tap(gm, "Send")
    expect(gm.locator("#offers")).to_contain_text("2 allies, at half damage")
    choose(gm, "with Newt")
    tap(gm, "Mira")
    expect(gm.locator("#log > li").first).to_contain_text("Half damage: 5")
    expect(gm.locator("#offers")).to_contain_text("1 more ally")
    tap(gm, "Done: call no more allies")
    expect(gm.locator("#offers li")).to_have_count(0)
