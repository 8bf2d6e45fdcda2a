"""A Hell's Gate phone with a poor signal: it answers by itself, and its calls count in the order made."""

import html
import json
import re
import sys
import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import Screens, button, live, tap
from tests.support.field import TABLE
from tests.support.relay import Relay
from tests.support.server import Server, until

COUNT = 2
# A ten-count works the same at any length, so these are played faster than life.
SECOND = COUNT / 10
# `passed` moves both of a page's clocks, and `set` only the one that a person can set.
CLOCKS = """
  const [wall, steady] = [Date.now, performance.now.bind(performance)];
  window.passed = 0;
  Date.now = () => wall() + passed + Number(localStorage.set ?? 0);
  performance.now = () => steady() + passed;
"""


class Field:
    """Tamsin's phone behind a relay, and the marshal's own line to the server."""

    def __init__(self, screens, relay, host="table.test", switches=None, **sheet):
        self.relay, self.gm = relay, screens.server.sample("hellsgate")
        self.key, self.wire = self.gm.keys()["Tamsin"], self.gm.connect(max_queue=None)
        self.wire.do("set_switches", switches={"ten_count_seconds": COUNT} | (switches or {}))
        self.wire.do("set_by_hand", who=self.key, **{"hp": 20, "armor_rating": 5} | sheet)
        self.origin = f"http://{host}:{relay.port}"
        self.page = screens.open(f"{self.origin}/healthz")
        self.page.add_init_script(CLOCKS)
        self.page.goto(self.origin + self.gm.link("join"))
        tap(self.page, "Tamsin")
        self.gauge = live(self.page).locator(".gauge")

    def cut(self):
        self.relay.cut()
        expect(self.page.locator("#link")).to_have_attribute("data-state", "waiting")

    def phone(self, text):
        if text == "Killing Blow":
            self.page.get_by_text("Effects and Killing Blow").click()
            return tap(self.page, text)
        self.page.get_by_label("The call, as shouted").fill(text)
        return self.page.keyboard.press("Enter")

    def marshal(self, text):
        self.wire.do("call", targets=[self.key], text=text, keep=True)

    def debrief(self):
        self.wire.do("debrief")

    def wait(self, seconds):
        time.sleep(seconds * SECOND)

    def signal(self):
        self.relay.mend()
        expect(self.page.locator("#link")).to_have_text("Live")
        self.page.wait_for_function(
            "() => !Object.keys(localStorage).some((key) => key.startsWith('outbox'))"
        )

    def row(self):
        """The marshal's: state and HP."""
        card = re.search(rf'id="card-{self.key}".*?</article>', self.gm.get(self.gm.home).text, re.S)[0]
        hp = re.search(r"<b>(\S+)</b> /", card)
        return re.search(r'data-status="(\w+)"', card)[1], hp and int(hp[1].replace("−", "-"))


@pytest.fixture
def relay(server):
    with Relay(server.port) as opened:
        yield opened


@pytest.fixture
def open_field(screens, relay):
    opened = []
    yield lambda **options: opened.append(Field(screens, relay, **options)) or opened[-1]
    for field in opened:
        field.wire.socket.close()


@pytest.mark.parametrize("row", TABLE, ids=lambda row: row.name)
def test_calls_count_in_the_order_made(open_field, relay, row):
    field = open_field()
    if row.name == "stalled":
        relay.stall()
    else:
        field.cut()
    for action, *details in row.steps:
        getattr(field, action)(*details)
    if row.name == "stalled":
        expect(field.gauge).to_contain_text("Worked out on this phone")
    relay.delay = 0.03
    field.signal()
    if row.asks:
        expect(field.page.locator(".sheet")).to_contain_text(
            "Waiting for the marshal to rule: Heal 6, 9 basic"
        )
        field.wire.do("late_calls", who=field.key, accept=True)
    if row.name == "stalled":
        # The second ten-count is short too, so the log is asked.
        expect(field.page.locator("#log")).to_contain_text("loses 1 HP, to 0. 4 basic: Reduced")
    else:
        assert field.row() == (row.state.lower(), row.hp)
        expect(field.gauge.locator("[data-sheet]")).to_have_text(f"{row.hp} / 20".replace("-", "−"))


def test_the_phone_answers_at_once_and_a_call_can_be_taken_back(open_field):
    field = open_field(switches={"ten_count_seconds": 60})
    page, gauge = field.page, field.gauge
    field.cut()
    tap(page, "4", "Take it", "Again: 4 basic")
    expect(gauge).to_contain_text(re.compile("18 / 20.*Say “Reduced”.*on this phone · 2 to send"))
    field.phone("9 fire, poisoned")
    tap(page, "End Poison")
    expect(button(page, "End Poison")).to_be_hidden()
    field.phone("30 pummel")
    expect(gauge).to_contain_text(re.compile(r"0 / 20UnconsciousWake in \d\d"))
    field.phone("12 piercing")
    expect(gauge).to_contain_text("−1 / 20Dying12 piercing: no armor while down, and stops at -1")
    tap(page, "Take back", "Take back")
    field.phone("banana")
    expect(page.locator(".calls .error")).to_contain_text("use the keys")
    expect(gauge).to_contain_text("9 / 20")
    field.signal()
    assert field.row() == ("conscious", 9)
    expect(gauge).not_to_contain_text("on this phone")


def test_a_call_whose_answer_is_lost_is_not_counted_twice(open_field):
    field = open_field()
    field.relay.deaf = True
    field.phone("9 basic")
    until(lambda: field.row() == ("conscious", 11))
    field.cut()
    field.relay.deaf = False
    field.page.evaluate("""() => {
      window.shown = new Set();
      const hp = document.querySelector("[data-sheet]");
      new MutationObserver(() => shown.add(hp.textContent)).observe(hp, { subtree: true, childList: true });
    }""")
    field.signal()
    expect(field.gauge).to_contain_text("11 / 20")
    assert "2 / 20" not in field.page.evaluate("[...shown]")
    assert field.row() == ("conscious", 11)


@pytest.mark.parametrize(("hours", "reopened"), [(-1, False), (1, False), (1, True)])
def test_setting_the_phones_clock_changes_no_result(open_field, hours, reopened):
    field = open_field(host="127.0.0.1", switches={"ten_count_seconds": 60})
    kept(field.page)
    field.cut()
    field.phone("30 pummel")
    field.page.evaluate(f"localStorage.set = {hours * 3_600_000}")
    if reopened:
        field.page.reload()
    else:
        expect(field.gauge).to_contain_text(re.compile(r"Wake in 5\d"))
    field.phone("4 basic")
    time.sleep(0.5)
    field.marshal("Heal 10")
    field.signal()
    assert field.row() == ("conscious", 9)


KINDS = ["basic"] * 3 + ["pummel", "piercing", "rending", "heal", "heal", "revive"]
TYPED = [
    "Killing Blow",
    "Stunned",
    "two basic",
    "twenty one Holy Rending",
    "3 piercing pummel",
    "healed five",
]
PLAY = """(calls) => calls.map(({ seconds, text, kind, effect }) => {
  passed += seconds * 1000;
  const form = document.querySelector(".sheet form");
  if (text) {
    form.elements.text.value = text;
    form.elements.kind.value = kind;
    for (const box of form.querySelectorAll("[type=checkbox]")) box.checked = box.value === effect;
    form.requestSubmit();
  } else document.querySelector("[data-part=again]").click();
  const gauge = document.querySelector(".gauge");
  return [
    Number(gauge.querySelector("b").textContent.replace("−", "-")),
    gauge.dataset.localStatus,
    gauge.querySelector("[data-part=working]").textContent,
    gauge.matches("[data-local-reduced]"),
    [...gauge.querySelectorAll(".effect")].map((effect) => JSON.parse(effect.dataset.args).effect),
  ];
})"""


def seeded_calls(chance, total, count):
    yield {"seconds": 0, "text": "1", "kind": "basic"}
    for _ in range(count - 1):
        keyed = {"text": str(chance.choice([0, 1, 2, 3, 8, 9, total, chance.randint(0, 2 * total), 9999]))}
        keyed |= {"kind": chance.choice(KINDS), "effect": chance.choice([None] * 9 + ["Sleep", "Poison"])}
        typed = {"text": chance.choice(TYPED), "kind": "basic"}
        yield {"seconds": chance.choice([0.01, 1, 7, 45])} | chance.choice([keyed] * 7 + [typed] * 2 + [{}])


@pytest.mark.parametrize(("hp", "armor", "rending", "count"), [(33, 8, True, 1400), (2, 3, False, 600)])
def test_the_server_agrees_with_each_of_thousands_of_answers(open_field, hp, armor, rending, count):
    switches = {"rending_ignores_armor": rending, "ten_count_seconds": 30}
    field = open_field(switches=switches, hp=hp, armor_rating=armor)
    field.cut()
    answers = field.page.evaluate(PLAY, list(seeded_calls(Random(hp), hp, count)))
    stored = field.page.evaluate("({ ...localStorage })")
    queue = [json.loads(command) for key, command in stored.items() if key.startswith("outbox")]
    queue.sort(key=lambda command: command["made"])
    assert len(queue) == count
    assert {answer[1] for answer in answers} == {"conscious", "unconscious", "dying", "dead"}

    # The phone has lived through hours, so its queue is sent for it, as if they had ended just now.
    twin = field.wire.do("add_character", name="Twin", hp=hp, armor_rating=armor)
    key, back = f"character-{twin['seq']}", queue[-1]["made"] - time.time() + 60
    with field.gm.invite(key).connect() as wire:
        for command, answer in zip(queue, answers, strict=True):
            args = command["args"] | {"targets": [key]}
            wire.send(id=command["id"], name="call", args=args, made=command["made"] - back)
            assert "error" not in wire.until("ack")
            wire.send(ping=wire.frames[-1][0]["n"])
            assert said(wire) == answer, command


def said(wire):
    def newest(pattern):
        return next(found[1] for _, body in reversed(wire.frames) if (found := re.search(pattern, body)))

    sheet = json.loads(html.unescape(newest(r"data-sheet='(.*?)'")))
    status = newest(r'class="sheet fighter" data-status="(\w+)"')
    working = f"{sheet['call']}: {sheet['working']}"
    return [sheet["hp"], status, working, sheet.get("reduced", False), sheet.get("effects", [])]


def kept(page):
    """Wait until the service worker has its copy."""
    page.wait_for_function("() => localStorage[`copy ${location.pathname} `]")


def copies(page):
    return page.evaluate("caches.keys()")


def test_the_sheet_reopens_with_no_signal_for_its_own_seat_until_that_is_removed(open_field):
    field = open_field(host="127.0.0.1")
    page, home = field.page, field.page.url
    kept(page)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    field.marshal("6 poison")
    expect(field.gauge).to_contain_text("14 / 20")
    field.cut()
    field.phone("9 basic")
    page.reload()
    tap(page, "Again: 9 basic")
    expect(field.gauge).to_contain_text(re.compile("−1 / 20Dying.*Poison.*2 to send"))

    other = page.context.new_page()
    with pytest.raises(Exception, match="net::ERR"):
        other.goto(field.origin + field.gm.home)
    field.signal()
    assert field.row() == ("dying", -1)

    field.gm.post(f"{field.gm.home}people/remove/{home.split('/')[-2]}")
    expect(field.gauge).to_have_count(0)
    until(lambda: copies(page) == [])
    field.relay.cut()
    with pytest.raises(Exception, match="net::ERR"):
        page.goto(home)


UPGRADED = """
import runpy, pathlib
read = pathlib.Path.read_bytes
pathlib.Path.read_bytes = lambda path: read(path) + (b" " if path.name == "field.css" else b"")
runpy.run_module("scathe", run_name="__main__")
"""


def test_no_copy_outlasts_an_upgrade(browser, tmp_path):
    with Server(tmp_path) as server, Relay(server.port) as relay, Screens(browser, server) as screens:
        field = Field(screens, relay, host="127.0.0.1")
        kept(field.page)
        (old,) = copies(field.page)
        field.wire.socket.close()
        field.cut()
        server.kill()
        server.program = (sys.executable, "-c", UPGRADED)
        server.start()
        relay.mend()
        field.page.goto(field.page.url)
        until(lambda: (now := copies(field.page)) and old not in now)
        (new,) = copies(field.page)
        field.page.wait_for_function(
            "(files) => localStorage[`copy ${location.pathname} `].includes(files)", arg=new.split()[1]
        )
        field.cut()
        field.page.reload()
        assert new.split()[1] in field.page.content()
        field.phone("9 basic")
        expect(field.gauge).to_contain_text("11 / 20")
