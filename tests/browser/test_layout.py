"""With long names, no text is cut, broken or overlaid, from 320 to 1920 px and at 200% text."""

import re

import pytest
from playwright.sync_api import expect

from combat.rules.registry import RULEBOOKS
from tests.support.browser import SHOW, button, card, choose, live, tap
from tests.support.full_table import LAPTOP
from tests.support.layout import PHONES, SIZES, as_it_stands, misfits
from tests.support.long_names import BEAST, CAPTAIN, HEROES, LACKEY, lengthen

# Not `is_mobile`, with which a page that is too wide would only be zoomed out.
TOUCH = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
# Pressure has Thresholds' templates and styles.
LOOKS = [key for key, book in RULEBOOKS.items() if not book.looks_like]
PANELS = "(buttons) => buttons.map((button) => button.dataset.panel)"


def long_table(screens, rulebook):
    screens.gm = screens.server.sample(rulebook)
    return lengthen(screens.gm, rulebook)


def in_panels(page, key):
    """Those of one character and of the table that the page leads to, on the smallest phone."""
    found, seen = [], set()
    waiting = page.locator("[data-panel]").evaluate_all(PANELS)
    while waiting:
        address = waiting.pop()
        name = re.sub(r"\?.*", "", address)
        if name in seen or (re.search(r"-\d", name) and not name.endswith(key)):
            continue
        seen.add(name)
        page.evaluate(SHOW, [name, page.evaluate("async (at) => (await fetch(at)).text()", address)])
        page.locator("#panel details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
        waiting += page.locator("#panel [data-panel]").evaluate_all(PANELS)
        found += [f"{name}: {fault}" for fault in misfits(page, "#panel", PHONES[:1])]
    assert len(seen) > 5
    return found


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<p style="width: 2em; overflow-wrap: anywhere">Lieutenant</p>', "broken word"),
        ('<p style="width: 2em; overflow: hidden; text-overflow: ellipsis">Lieutenant</p>', "cut text"),
        ('<p style="height: 1em; overflow: hidden">Knife<br>Lackey</p>', "cut text"),
        ('<button style="width: 2em">Lieutenant</button>', "spilt text"),
        ('<p style="margin: 0 0 -1em">Knife</p><p style="margin: 0">Lackey</p>', "overlap"),
        ('<p style="width: 200vw">Knife</p>', "too wide"),
        ("<p>They are *Restrained*.</p>", "raw Markdown"),
        ("<details><summary>More</summary></details>", "bare disclosure"),
    ],
)
def test_each_kind_of_fault_is_noticed(screens, html, fault):
    page = screens.open("/healthz", TOUCH)
    page.goto("about:blank")
    page.set_content(html)
    assert [found.partition(" in ")[0] for found in as_it_stands(page)] == [fault]


@pytest.mark.parametrize("rulebook", LOOKS)
def test_the_dashboard(screens, rulebook):
    keys = long_table(screens, rulebook)
    found = []
    for device, sizes in ((LAPTOP, SIZES[3:]), (TOUCH, SIZES[:3])):
        gm = live(screens.open(screens.gm.link("k"), device))
        tap(gm, BEAST)
        if rulebook == "thresholds":
            card(gm, BEAST).get_by_role("button", name="Toll the deep").first.press("Enter")
            button(card(gm, HEROES[0]), HEROES[0]).press("Enter")
        found += misfits(gm, sizes=sizes)
    tap(gm, "Log")
    assert found + misfits(gm, sizes=PHONES) + in_panels(gm, keys[HEROES[0]]) == []


@pytest.mark.parametrize("rulebook", LOOKS)
def test_a_players_tabs_and_prompt(screens, rulebook):
    long_table(screens, rulebook)
    phone = screens.phone(HEROES[0], TOUCH)
    found = misfits(phone, sizes=SIZES) + misfits(screens.phone(HEROES[1], TOUCH), sizes=PHONES)
    for tab in ("Table", "Log"):
        tap(phone, tab)
        found += misfits(phone, sizes=PHONES)
    phone.goto(phone.url + "recap")
    assert found + misfits(phone, sizes=SIZES) == []


def test_a_condition_or_a_lost_signal_moves_nothing_beside_a_long_name(screens):
    keys = long_table(screens, "thresholds")
    gm, phone = live(screens.open(screens.gm.link("k"), LAPTOP)), screens.phone(HEROES[0], TOUCH)
    boxes = "(all) => all.map((one) => one.getBoundingClientRect().bottom)"
    cards, vitals = gm.locator(".card").evaluate_all(boxes), phone.locator(".vitals").bounding_box()
    with screens.gm.connect() as wire:
        for name in (BEAST, LACKEY, f"{CAPTAIN} 1", HEROES[1], "Mira"):
            wire.do("condition", who=keys[name], name="Restrained")
    expect(card(gm, "Mira")).to_contain_text("Restrained")
    assert gm.locator(".card").evaluate_all(boxes) == pytest.approx(cards, abs=1)

    phone.context.set_offline(True)
    choose(phone, "Gain 1 Hope")
    expect(phone.locator("#link")).to_have_text("Reconnecting · 1 waiting")
    assert (phone.locator(".vitals").bounding_box(), as_it_stands(phone)) == (vitals, [])


def test_the_keypad_names_its_targets_whole_and_counts_the_rest(screens):
    long_table(screens, "thresholds")
    gm = live(screens.open(screens.gm.link("k"), LAPTOP))
    tap(gm, "Mira", f"{CAPTAIN} 1", f"{CAPTAIN} 2", LACKEY)
    expect(gm.locator("[data-chosen]")).to_have_text(f"Mira, {CAPTAIN} 1 and 2 more")
