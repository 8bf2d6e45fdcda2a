"""The GM's turn on a full table: it fits a laptop, nothing moves, and a move reaches the phones."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, card, choose, live, reach, reach_for, tap
from tests.support.full_table import HEROES, LAPTOP, fill

BOXES = """selector => [...document.querySelectorAll(selector)].map(one => {
  const {x, y, width, height} = one.getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
})"""
STILL = ".card, #pools button:first-child i:first-child, #entry, #entry [data-key], #entry .main, .log"
SCROLLING = """() => [...document.querySelectorAll("html, body, .desk, main, aside, .scrolls, #entry, .card")]
  .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map(box => box.id || box.className || box.tagName)"""


@pytest.fixture
def gm(screens):
    page = screens.desk(device=LAPTOP)
    fill(screens.gm)
    expect(page.locator("#countdown-bar")).to_contain_text("The ritual")
    return page


def newest(page):
    return page.locator("#log > li").first


def test_a_full_table_fits_a_laptop_and_nothing_moves(screens, gm):
    before = gm.evaluate(BOXES, STILL)
    reach_for(gm, "Select all", "1")
    expect(gm.locator("[data-preview]")).to_contain_text("Odo")
    assert gm.evaluate(BOXES, STILL) == before
    gm.keyboard.type("5++\n")
    expect(gm.locator("#entry .error")).to_be_visible()
    assert gm.evaluate(BOXES, STILL) == before
    reach_for(gm, "Delete a digit", "Delete a digit", "Send")
    expect(gm.locator(".hero [data-prompt]")).to_have_count(6)
    expect(card(gm, "Odo")).to_contain_text("15, Severe")
    assert gm.evaluate(BOXES, STILL) == before

    reach_for(gm, "Verdigris Warden")
    expect(button(gm, "Next roll: Verdigris Warden")).to_be_visible()
    opened = gm.evaluate(BOXES, STILL)
    assert opened == before
    reach(button(gm, "Toll the deep", exact=False).first)
    reach_for(gm, "Peat Ogre", "Reed Stalker 3")
    assert gm.evaluate(BOXES, STILL) == opened
    assert gm.evaluate(SCROLLING) == []
    parts = gm.locator(".card, #place, #pools, #countdown-bar li, #entry, .log")
    assert gm.locator(".card").count() == 16
    for part in parts.all():
        expect(part).to_be_in_viewport(ratio=0.99)

    with screens.gm.connect() as wire:
        wire.do("add_foe", name="Straggler", count=12)
    button(gm, "Straggler 12").scroll_into_view_if_needed()
    assert gm.evaluate(SCROLLING) == ["scrolls"]
    assert gm.evaluate(BOXES, STILL)[:7] == opened[:7]


def test_an_area_move_takes_the_gm_three_taps_and_each_player_two(screens, gm):
    phones = {name: screens.phone(name) for name in HEROES[:3]}
    tap(gm, "Verdigris Warden")
    choose(gm, "Toll the deep")
    expect(card(gm, "Verdigris Warden").locator("mark", has_text="2d8+3")).to_be_visible()
    expect(gm.locator("#entry").get_by_label("Difficulty")).to_have_value("14")
    tap(gm, *phones, "Send")
    expect(gm.locator("#pools")).to_contain_text("Fear 3")

    for name, phone in phones.items():
        prompt = phone.locator(".prompt")
        expect(prompt).to_contain_text("Toll the deep")
        choose(prompt, "Roll Instinct")
        expect(phone.locator("[data-do=react]")).to_have_count(0)
        # A critical takes nothing, and then there is no armor to ask about.
        if prompt.locator("[data-do=answer]").count():
            choose(prompt, "Use armor")
        expect(card(gm, name).locator("[data-prompt]")).to_have_count(0)
        expect(gm.locator("#log")).to_contain_text(f"{name} rolls")


def test_a_move_is_changed_on_the_keypad_answered_for_everyone_and_undone_whole(gm):
    tap(gm, "Verdigris Warden")
    choose(gm, "Toll the deep")
    keypad = gm.locator("#entry")
    keypad.get_by_label("Difficulty").fill("19")
    keypad.get_by_label("Pay Fear").fill("2")
    tap(gm, "2", "0", "Mira", "Fen", "Odo", "Send")
    expect(card(gm, "Mira")).to_contain_text("Instinct 19")
    expect(gm.locator("#pools")).to_contain_text("Fear 2")
    tap(gm, "Pass for Mira", "Fail for Fen")
    expect(card(gm, "Mira")).to_contain_text("10, Major")
    expect(card(gm, "Fen")).to_contain_text("20, Severe")
    tap(gm, "Roll for all")
    expect(button(gm, "Roll for Odo")).to_have_count(0)
    tap(gm.locator("#log > li", has_text="uses Toll the deep"), "Undo")
    expect(gm.locator("#pools")).to_contain_text("Fear 4")
    expect(gm.locator(".hero [data-prompt]")).to_have_count(0)

    # The keypad is its plain self again, and asks, halves and rolls with no move.
    keypad.get_by_label("Halve").check()
    tap(gm, "Quill", "1", "5", "Send")
    expect(card(gm, "Quill")).to_contain_text("8, Major")
    keypad.get_by_label("Reaction", exact=True).check()
    keypad.get_by_label("Trait").select_option("agility")
    keypad.get_by_label("Difficulty").fill("12")
    tap(gm, "Mira", "Send")
    expect(card(gm, "Mira")).to_contain_text("Agility 12")
    keypad.get_by_label("Dice", exact=True).check()
    tap(gm, "3", "Dice: d", "1", "Send")
    expect(newest(gm)).to_contain_text("1 + 1 + 1")


def test_the_keyboard_plays_a_move_and_takes_up_a_reaction(gm):
    keys = gm.keyboard
    button(gm, "Odo").focus()
    keys.press("ArrowDown")
    keys.type("30\n")
    expect(gm.locator("#offers")).to_contain_text("Verdigris Warden took a Severe hit")
    for key in ("p", "Enter", "a", "Tab"):
        keys.press(key)
    button(gm, "Send").press("Enter")
    expect(newest(gm)).to_contain_text("uses Cracks")
    expect(gm.locator("#offers li")).to_have_count(0)
    keys.press("u")
    expect(gm.locator(".hero [data-prompt]")).to_have_count(0)

    button(gm, "Odo").focus()
    for key in ("ArrowDown", "m", "m", "ArrowRight", "Enter"):
        keys.press(key)
    expect(card(gm, "Mira")).to_contain_text("Instinct 14")
    keys.press("r")
    expect(button(gm, "Roll for Mira")).to_have_count(0)
    keys.press("F")
    expect(gm.locator("#pools")).to_contain_text("Fear 4")
    keys.press("/")
    expect(gm.get_by_label("Search the whole log")).to_be_focused()
    keys.type("toll uses")
    expect(gm.locator("#found li")).to_have_count(1)


def test_conditions_countdowns_and_the_end_of_a_scene(screens, gm):
    mira = screens.phone("Mira")
    tap(gm, "Fen Hag", "Make Vulnerable: Fen Hag")
    expect(mira.locator("#foes")).to_contain_text("Vulnerable")
    tap(gm, "New countdown")
    gm.get_by_label("What it counts down to").fill("The roof")
    gm.get_by_label("Starts at").fill("1")
    tap(gm, "Start it", "Tick down The roof")
    expect(mira.locator("#countdowns .triggered")).to_contain_text("The roof")
    assert "ritual" not in mira.content()
    tap(gm, "End scene")
    expect(gm.locator(".card.foe h3")).to_have_text(["The Sexton"])
    expect(button(gm, "Choose a place")).to_be_visible()


def test_on_a_phone_a_move_needs_no_scrolling_and_the_log_and_undo_are_one_tap_away(screens, gm):
    phone = live(screens.open(screens.gm.link("k"), PHONE | {"viewport": {"width": 375, "height": 667}}))
    tap(phone, "Verdigris Warden")
    choose(phone, "Toll the deep")
    for part in (phone.locator("[data-move-name]"), button(phone, "Aim at Odo"), button(phone, "Send")):
        expect(part).to_be_in_viewport(ratio=0.99)
    reach_for(phone, "Aim at Odo", "Aim at Mira", "Send", "Log")
    expect(newest(phone)).to_contain_text("uses Toll the deep")
    expect(newest(phone)).to_be_in_viewport()
    tap(phone, "Log", "Undo the latest")
    expect(gm.locator(".hero [data-prompt]")).to_have_count(0)
    expect(phone.locator("#toast")).to_contain_text("Toll the deep")


def test_with_no_place_a_foe_that_was_only_read_is_spared_and_enter_sends(screens, gm):
    with screens.gm.connect() as wire:
        wire.do("leave_place")
    expect(button(gm, "Choose a place")).to_be_visible()
    tap(gm, "Peat Ogre", "Odo")
    choose(gm, "Stat block of Verdigris Warden")
    choose(gm, "Toll the deep")
    gm.keyboard.press("Enter")
    expect(newest(gm)).to_contain_text("Odo must make")
    expect(newest(gm)).not_to_contain_text("Peat Ogre")

    tap(gm, "Choose a place")
    gm.get_by_label("Find a place").fill("undertow")
    choose(gm.locator("#saved-places"), "The flooded nave")
    expect(gm.locator("#place")).to_contain_text("The flooded nave")


def test_a_true_death_and_bonds_keep_six_heroes_in_sight(screens, gm):
    keys = screens.gm.keys()
    with screens.gm.connect() as wire:
        wire.do("set_switches", switches={"spirit_realm": True})
        wire.do("make_pact", bound=[keys["Mira"], keys["Odo"]], terms="Ring the bell", god="The Tide")
        wire.do("declare_death", who=keys["Fen"])
    expect(button(gm, "Open a Gate for Fen")).to_be_visible()
    expect(button(gm, "Bound to The Tide")).to_have_count(2)
    expect(card(gm, "Odo")).to_be_in_viewport(ratio=0.99)


def test_what_an_attack_came_to_is_in_sight_in_the_log(screens, gm):
    keys = screens.gm.keys()
    with screens.gm.connect() as wire:
        wire.do("mark", targets=[keys["Fen Hag"]], track="hp", amount=5)
        wire.do("swing", who=keys["Mira"], targets=[keys["Fen Hag"], keys["Peat Ogre"]], dice="9 9")
    for words in ("Fen Hag marks 1 HP", "Peat Ogre marks"):
        expect(newest(gm).locator("p", has_text=words).locator("b")).to_be_in_viewport(ratio=0.99)
