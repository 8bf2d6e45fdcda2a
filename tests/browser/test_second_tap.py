"""A second tap does no second thing."""

import re

import pytest
from playwright.sync_api import expect

from combat.rules.registry import RULEBOOKS
from tests.support.audit import Ledger
from tests.support.browser import DESK, PHONE, SHOW, button, card, choose, live, tap
from tests.support.landings import drawings

# Taps each button that it has not met before, twice. In between, the answer has come at once, and the
# worst that could be has moved under the finger. Returns those whose second tap did something.
DOUBLE_TAP = """async () => {
  if (!window.met) {
    window.met = new Set();
    window.done = [];
    const note = (event) => {
      if (event.target.closest("button")) done.push(event.target);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    document.addEventListener("click", note, { capture: true });
  }
  const click = { bubbles: true, cancelable: true, detail: 1 };
  const tap = (on, clientX, clientY) =>
    on.dispatchEvent(new MouseEvent("click", { ...click, clientX, clientY }));
  const root = document.querySelector("#panel[open]") ?? document.getElementById("screen");
  for (const details of root.querySelectorAll("details")) details.open = true;
  const twice = [];
  for (const button of root.querySelectorAll("button:enabled")) {
    const name = button.ariaLabel ?? button.textContent;
    const kind = [button.dataset.do ?? button.form?.dataset.do, name.replace(/\\d+/g, "")].join();
    if (met.has(kind)) continue;
    met.add(kind);
    button.scrollIntoView({ block: "center" });
    const { left, top, width, height } = button.getBoundingClientRect();
    const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
    done.length = 0;
    tap(button, x, y);
    if (done.length !== 1) throw new Error(`The first tap on ${name} did nothing.`);
    const other = document.body.appendChild(document.createElement("button"));
    other.style.cssText = "position: fixed; inset: 0; z-index: 9; width: 100%; height: 100%";
    tap(document.elementFromPoint(x + 5, y + 5) ?? document.body, x + 5, y + 5);
    other.remove();
    // Keys and steppers only type into a field.
    if (done.length > 1 && !button.matches("[data-key], [data-step]")) twice.push(button.dataset.do ?? name);
  }
  return twice;
}"""
# What is repeated on purpose.
REPEATED = {"hellsgate": {"call"}}


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_button_on_every_screen_and_panel(screens, rulebook):
    pages = {"gm": screens.desk(rulebook)}
    pages["player"] = screens.phone(next(iter(screens.gm.keys())))
    seen, twice = set(), set()
    for role, name, html in drawings(rulebook):
        buttons = {(role, found) for found in re.findall(r'data-(?:do|panel)="[a-z_/]+|hx-post="\w+', html)}
        if role in pages and (buttons | {(role, name)}) - seen:
            seen |= buttons | {(role, name)}
            pages[role].evaluate(SHOW, [name, html])
            twice.update(pages[role].evaluate(DOUBLE_TAP))
    assert twice <= REPEATED.get(rulebook, set())
    assert all(page.evaluate("met.size") > 20 for page in pages.values())


def double_tap(target, then):
    """Two real clicks on one spot. The moment between lasts until `then` has seen the first's effect."""
    page = target.page
    target.hover()
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate("""() => {
      const { setTimeout: real } = window;
      window.held = [];
      window.setTimeout = (run, ms, ...rest) =>
        ms > 200 && ms <= 400 ? held.push(run) && 0 : real(run, ms, ...rest);
      window.thaw = () => ((window.setTimeout = real), held.forEach((run) => run()));
    }""")
    page.mouse.click(*spot)
    then()
    page.mouse.click(*spot)
    page.evaluate("thaw()")


def test_undo_start_discard_and_remove_each_happen_once(screens):
    gm = screens.desk()
    for name in ("Mira", "Fen"):
        screens.gm.invite(screens.gm.keys()[name])
    log = gm.locator("#log > li")

    tap(gm, "Mark 1 HP: Mira")
    expect(card(gm, "Mira")).to_contain_text("5 of 6 left")
    double_tap(button(gm, "Undo").first, lambda: expect(card(gm, "Mira")).to_contain_text("6 of 6 left"))
    with screens.gm.connect() as wire:
        wire.do("save_encounter", name="Ambush")
        for foe in list(screens.gm.keys().values())[-2:]:
            wire.do("save_foe", who=foe)
    tap(gm, "Library")
    start = button(gm.locator("#panel"), "Start Ambush")
    double_tap(start, lambda: expect(log.first).to_contain_text("Ambush"))

    tap(gm, "Library")
    discards = button(gm, "Discard", exact=False)
    discards.first.wait_for()
    saved = discards.count()
    double_tap(discards.nth(saved - 2), lambda: expect(discards).to_have_count(saved - 1))
    tap(gm, "Close", "Invite")
    removes = button(gm, "Remove the player", exact=False)
    double_tap(removes.first, lambda: expect(removes).to_have_count(1))

    commands = [entry["name"] for entry in Ledger(screens.server, screens.gm).entries()]
    assert [commands.count(name) for name in ("undo", "start_encounter", "discard")] == [1, 1, 1]
    assert screens.gm.get(f"{screens.gm.home}people").text.count("Remove the player") == 1


def test_an_answered_prompt_shields_what_was_beneath_it(screens):
    gm, mira = screens.desk(), screens.phone("Mira", PHONE | {"is_mobile": False})
    tap(gm, "Mira", "8", "Send")
    tap(gm, "Mira", "9", "Send")
    expect(mira.locator(".prompt")).to_contain_text("1 more hit")
    first = button(mira, "Take 2 HP", exact=False).first
    double_tap(first, lambda: expect(mira.locator(".prompt")).to_contain_text("9 damage"))
    choose(mira, "Use armor: take 1 HP")
    expect(card(gm, "Mira")).to_contain_text("3 of 6 left")


def test_a_plain_form_is_sent_once_while_its_page_loads(screens):
    host, posts = screens.open(screens.server.printed("Host"), DESK), []
    host.route("**/host/", lambda route: (posts.append(route.request.method), route.fulfill(status=204)))
    host.get_by_label("Name", exact=True).fill("Twice")
    with host.expect_response("**/host/"):
        tap(host, "Create campaign")
    host.get_by_label("Name", exact=True).press("Enter")
    tap(host, "Create campaign")
    host.goto(screens.server.named_url)
    assert posts == ["POST"]


def test_enter_pressed_twice_sends_once_and_again_repeats_a_call(screens):
    screens.desk("hellsgate")
    tamsin = live(screens.phone("Tamsin"))
    tap(tamsin, "4", "Take it")
    button(tamsin, "Again: 4 basic").dblclick()
    expect(tamsin.locator(".gauge")).to_contain_text("30 / 33")
    opened = button(tamsin, "Menu").evaluate("""(menu) => {
      let clicks = 0;
      menu.addEventListener("click", () => clicks++);
      menu.click();
      menu.click();
      return clicks;
    }""")
    assert opened == 1
