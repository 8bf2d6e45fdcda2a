"""The marshal's desk in Hell's Gate, and what it says to the phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, card, live, reach_for, tap

SMALL = PHONE | {"viewport": {"width": 375, "height": 667}}
IN_ORDER = """() => [...document.querySelectorAll("#roster h3")]
  .filter((name) => name.checkVisibility())
  .map((name) => [name.closest(".card").getBoundingClientRect(), name.textContent.trim()])
  .sort(([a], [b]) => a.top - b.top || a.left - b.left)
  .map(([, name]) => name)"""


def expect_roster(gm, *names):
    gm.wait_for_function(f"(names) => String(({IN_ORDER})()) === String(names)", arg=names)


@pytest.fixture
def desk(screens):
    gm = screens.desk("hellsgate")
    with screens.gm.connect(max_queue=None) as wire:
        yield gm, wire, screens.gm.keys()


def test_the_roster_is_searched_and_filtered(screens, desk):
    gm, wire, keys = desk
    wire.do("add_character", name="Éa O’Brien", player="Søren", team="Owls")
    wire.do("make_pact", bound=[keys["Aldous"]], god="Rend", terms="A song")
    screens.phone("Tamsin").close()
    search = gm.get_by_label("Search the roster")
    for words, found in (
        ("ea obrien", ["Éa O’Brien"]),
        ("soren", ["Éa O’Brien"]),
        ("bound", ["Aldous", "Wren"]),
    ):
        search.fill(words)
        expect_roster(gm, *found)
    search.fill("")
    gm.get_by_label("Team").select_option("Ravens")
    gm.get_by_label("Show only").select_option("No phone")
    expect_roster(gm, "Hollis", "Corwin")
    gm.get_by_label("Show only").select_option("No signal")
    expect(card(gm, "Tamsin")).to_contain_text("seen just now")
    search.fill("tam")
    search.press("Enter")
    gm.keyboard.type("9 stunned\n")
    expect(card(gm, "Tamsin")).to_contain_text(re.compile("24 / 33.*Stun"))


def test_the_dying_come_worst_first_and_rows_hold_still_while_a_call_is_aimed(desk):
    gm, wire, keys = desk
    reach_for(gm, "Hollis")
    before, box = gm.evaluate(IN_ORDER), card(gm, "Hollis").bounding_box()
    for name, text in (("Tamsin", "50"), ("Wren", "50 stun"), ("Wren", "9")):
        wire.do("call", targets=[keys[name]], text=text)
    expect(card(gm, "Wren")).to_contain_text("−10 / 19")
    assert (gm.evaluate(IN_ORDER), card(gm, "Hollis").bounding_box()) == (before, box)
    tap(gm, "Put the keypad away")
    expect_roster(gm, "Wren", "Tamsin", "Aldous", "Hollis", "Corwin", "Sister Ide")


def test_a_healer_a_message_and_a_fresh_start(screens, desk):
    gm, wire, keys = desk
    ide, tamsin = screens.phone("Sister Ide"), screens.phone("Tamsin")
    wire.do("call", targets=[keys["Tamsin"], keys["Wren"]], text="50")
    whom = ide.get_by_label("Whom the call is on")
    whom.focus()
    whom.select_option(label="On Tamsin")
    tap(ide, "6", "Take it")
    expect(tamsin.locator(".gauge")).to_contain_text("5 / 33")
    expect(ide.locator("#toast")).to_have_text("Heal 6 on Tamsin.")
    expect(ide.locator("#log")).to_contain_text("calls Heal 6 on Tamsin")
    expect(ide.locator(".gauge")).to_contain_text("18 / 18")
    expect(whom).to_have_value("")
    tap(ide, "Undo my last entry")
    expect(tamsin.locator(".gauge")).to_contain_text("−1 / 33")

    tamsin.context.set_offline(True)
    tap(gm, "Message")
    gm.get_by_role("textbox", name="Message").fill("Hold!")
    tap(gm, "Send to every phone")
    tap(ide, "Got it")
    expect(ide.get_by_text("Hold!")).to_be_hidden()
    tamsin.context.set_offline(False)
    expect(tamsin.get_by_text("Hold!")).to_be_in_viewport()

    tap(gm, "Restore", "Restore Ravens 3 characters")
    expect(tamsin.locator(".gauge")).to_contain_text("33 / 33")
    expect(card(gm, "Wren")).to_contain_text("Dying")


def test_a_debriefing_tapped_with_no_signal_asks_again(desk):
    gm, wire, keys = desk
    tap(gm, "Debriefing")
    expect(gm.locator("#panel")).to_contain_text("it takes nobody")
    gm.context.set_offline(True)
    tap(gm, "Hold the debriefing")
    wire.do("call", targets=[keys["Wren"]], text="50")
    gm.context.set_offline(False)
    expect(gm.locator("#toast")).to_contain_text("No debriefing was held")
    expect(gm.locator("#panel .doomed")).to_contain_text("Wren")
    expect(card(gm, "Wren")).to_contain_text("Dying")


def test_the_desk_on_a_phone(screens):
    gm = screens.desk("hellsgate", SMALL)
    keys = screens.gm.keys()
    with screens.gm.connect(max_queue=None) as wire:
        wire.do("set_switches", switches={"ten_count_seconds": 1})
        for number in range(30):
            wire.do("add_character", name=f"Fighter {number}")
        assert gm.locator(".top").bounding_box()["height"] < 667 / 4

        tap(gm, "Fighter 20")
        expect(card(gm, "Fighter 20")).to_be_in_viewport(ratio=0.9)
        tap(gm, "Put the keypad away")
        expect(button(gm, "Send")).to_be_hidden()

        screens.phone("Tamsin").close()
        tap(live(gm), "Debriefing")
        warning, hold = gm.get_by_text("No signal from 1 phone"), button(gm, "Hold the debriefing")
        assert warning.bounding_box()["y"] < hold.bounding_box()["y"]
        tap(gm, "Close")

        wire.do("open_gate", who=keys["Aldous"], cleric=keys["Corwin"], target=keys["Corwin"])
    expect(gm.get_by_text("The count has run out")).to_be_in_viewport()
    tap(gm, "Too late: it dissolves")
    expect(gm.locator(".gate")).to_have_count(0)
