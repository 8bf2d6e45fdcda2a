"""On a small phone: what is added to an attack as it is aimed, and a miss that an ally changes."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, choose, reach

SMALL = PHONE | {"viewport": {"width": 375, "height": 667}}
SWEEP = (
    "When you make a successful attack, you can spend a Hope to use the attack against all other targets. "
    "Further targets take half damage."
)
CHEER = "Once per rest, when an ally fails a roll, they can reroll their dice."
BOXES = "all => all.map(one => JSON.stringify(one.getBoundingClientRect()))"
SETTLED = "Promise.allSettled(document.getAnimations().map((moving) => moving.finished))"


@pytest.fixture
def learn(screens):
    screens.gm = screens.server.sample()
    keys = screens.gm.keys()
    with screens.gm.connect() as wire:
        wire.do("hide", who=keys["Marsh Witch"], hidden=False)
        yield lambda who, name, text: wire.do(
            "add_feature", who=keys[who], feature={"name": name, "text": text}
        )


def real_dice(page, dice):
    page.locator("#aim summary").click()
    page.get_by_label("Real dice").fill(dice)


def test_an_add_on_for_further_targets_moves_nothing_and_the_first_ticked_is_the_main_one(screens, learn):
    learn("Mira", "Sweep", SWEEP)
    mira = screens.phone("Mira", SMALL)
    choose(mira, "Yew bow")
    expect(mira.locator("#aim")).to_be_visible()
    mira.evaluate(SETTLED)
    parts = mira.locator("#panel, #aim .aimed, #aim .chip")
    before = parts.evaluate_all(BOXES)
    for choice in ("Sweep", "Marsh Witch", "Bog Troll", "Several"):
        reach(mira.get_by_role("checkbox", name=choice))
    assert parts.evaluate_all(BOXES) == before
    real_dice(mira, "12 11")
    button(mira, "Roll against those").click()
    result = mira.locator(".result")
    expect(result).to_contain_text("to the others")
    assert result.inner_text().index("Marsh Witch") < result.inner_text().index("Bog Troll")


def test_an_ally_changes_a_miss_with_one_tap_and_the_result_follows(screens, learn):
    learn("Fen", "Cheer", CHEER)
    mira, fen = screens.phone("Mira", SMALL), screens.phone("Fen", SMALL)
    choose(mira, "Yew bow")
    real_dice(mira, "2 1")
    choose(mira, "Bog Troll")
    expect(fen.locator(".retry")).to_contain_text("Mira rolled Hope 2 and Fear 1")
    button(fen, "Cheer Reroll").dblclick()
    expect(mira.locator(".result")).to_contain_text("uses Cheer on Mira")
    expect(fen.locator(".retry")).to_have_count(0)


def test_the_sheet_has_room_for_six_features(screens, learn):
    for n in range(6):
        learn(
            "Mira",
            f"Dart {n}",
            "Make a Spellcast Roll against a target. On a success, deal 1d8 magic damage.",
        )
    mira = screens.phone("Mira", SMALL)
    expect(mira.locator(".arms .tiles").last.locator("button")).to_have_count(6)
    assert not mira.evaluate("document.documentElement.scrollHeight > innerHeight")


def test_a_ward_is_put_on_an_ally_in_two_taps(screens, learn):
    text = "Spend a Hope to bless an ally. "
    text += "When this ally would make a death move, they clear a Hit Point instead."
    learn("Mira", "Blessing", text)
    mira, fen = screens.phone("Mira", SMALL), screens.phone("Fen", SMALL)
    choose(mira, "Blessing")
    choose(mira, "To Fen")
    expect(fen.locator(".states")).to_contain_text("Blessing")
    expect(mira.locator("#panel")).to_be_hidden()
