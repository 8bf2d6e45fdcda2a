"""The TV in a fight, with every script feature that Chromium 85 lacks taken away."""

import json
import re

import pytest
from playwright.sync_api import expect

from combat.rules.registry import RULEBOOKS
from tests.support.browser import live
from tests.support.full_table import HEROES, fill
from tests.support.layout import as_it_stands
from tests.support.long_names import CAPTAIN, lengthen
from tests.support.old_tv import lacks
from tests.support.server import until

TV = {"viewport": {"width": 1280, "height": 720}}
AGE = """for (const [owner, names] of Object.entries(%s)) {
  for (const name of names.replaceAll("_static", "").split(" ")) {
    for (const holder of owner === "Window" ? [window] : [window[owner], window[owner]?.prototype]) {
      const member = holder && Object.getOwnPropertyDescriptor(holder, name);
      if (typeof member?.value === "function") delete holder[name];
    }
  }
}"""
CUT_OFF = """() => [...document.querySelectorAll("main, .told, #moment > div")]
  .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length"""


def old_screen(screens, role):
    link = screens.gm.display_link(role)
    page = screens.open(link, TV)
    page.add_init_script(AGE % json.dumps(lacks()["members"]))
    page.reload()
    assert page.evaluate("'replaceChildren' in document.body") is False
    return live(page), link


def test_the_tv_shows_the_move_the_dice_and_all_of_a_result(screens):
    screens.gm = screens.server.sample()
    keys = fill(screens.gm)
    tv, _ = old_screen(screens, "display")
    stage, ysolde = tv.locator("#stage"), tv.locator(".rows > li", has_text="Ysolde")
    expect(ysolde.locator(".stress i")).to_have_count(2)
    expect(ysolde.locator(".hope i")).to_have_count(3)
    expect(tv.locator("#foes li", has_text="Drowned")).to_contain_text("5 standing")
    expect(tv.locator("#countdowns li")).to_have_text(["Tide rises 6"])
    page = screens.gm.get(screens.gm.home).text
    toll = re.search(r'data-feature="([^"]+)"><b>Toll the deep', page)[1]

    with screens.gm.connect() as wire:
        wire.do("condition", who=keys["Fen Hag"], name="Restrained")
        expect(tv.locator("#foes li", has_text="Fen Hag")).to_contain_text("Restrained")
        targets = [keys[name] for name in HEROES]
        asked = wire.do("use", who=keys["Verdigris Warden"], feature=toll, targets=targets)["seq"]
        expect(stage.locator(".move")).to_contain_text("Toll the deep")
        expect(stage).to_contain_text(re.compile(r"and \d more"))
        until(lambda: tv.evaluate(CUT_OFF) == 0)

        wire.do("react", who=keys["Mira"], prompt=asked, dice="9 7")
        expect(stage.locator(".dice b")).to_have_text(["9", "7"])
        expect(stage.locator(".move")).to_contain_text("Toll the deep")
        other = wire.do("hit", targets=[keys["Fen"]], amount=1, by=keys["Peat Ogre"])["seq"]
        expect(stage).to_contain_text("From Peat Ogre")
        expect(stage.locator(".move")).to_have_count(0)
        wire.do("undo", seq=other)
        wire.do("undo", seq=asked)
        expect(stage.locator(".move")).to_have_count(0)

        wire.do("countdown", name="W" * 60, start=1)
        wire.do("move_countdown", countdown=f"countdown-{wire.frames[-1][0]['seq']}")
        expect(tv.locator("#moment")).to_contain_text("triggers")
        until(lambda: tv.evaluate(CUT_OFF) == 0)
        wire.do("show_invitation")
        expect(tv.locator(".qr")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_long_names_and_a_blow_to_five_are_shown_whole(screens, rulebook):
    screens.gm = screens.server.sample(rulebook)
    keys = lengthen(screens.gm, rulebook)
    party = [*keys.values()][:5]
    named = (
        rulebook != "hellsgate" and "by" in RULEBOOKS[rulebook].commands["hit"].arguments.__struct_fields__
    )
    views = [live(screens.open(screens.gm.display_link(role), TV)) for role in ("display", "stream")]
    with screens.gm.connect() as wire:
        if rulebook == "hellsgate":
            wire.do("set_switches", switches={"open_sheets": True})
            wire.do("call", targets=party, text="1 piercing")
        else:
            wire.do("hit", targets=party, amount=1, **{"by": keys[f"{CAPTAIN} 2"]} if named else {})
    for view in views:
        expect(view.locator("#stage")).to_contain_text(re.compile(r"and \d more"))
        expect(view.locator("#foes")).to_contain_text(f"{CAPTAIN} 2")
        assert view.locator("#stage").inner_text().count("From") == named
        for size in (TV["viewport"], {"width": 1920, "height": 1080}):
            view.set_viewport_size(size)
            until(lambda view=view: as_it_stands(view) == [] and view.evaluate(CUT_OFF) == 0)


def test_a_replaced_stream_link_covers_nothing(screens):
    screens.gm = screens.server.sample()
    stream, link = old_screen(screens, "stream")
    screens.gm.post(f"{screens.gm.home}displays/stream/replace")
    expect(stream).to_have_title(re.compile("replaced"))
    for page in (stream, screens.open(link, TV)):
        assert page.evaluate("[document.body.innerHTML.trim(), document.styleSheets.length]") == ["", 0]
        expect(page.locator("html")).to_have_css("color-scheme", "normal")
