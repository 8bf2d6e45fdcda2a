"""A hero's turn, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.browser import DESK, PHONE, button, choose, live, tap

SMALL = PHONE | {"viewport": {"width": 375, "height": 667}}
SCROLLS = "document.documentElement.scrollHeight > innerHeight"
# Counts the tones that the page starts.
LISTEN = "window.tones = 0; Object.assign(OscillatorNode.prototype, { start: () => tones++, stop() {} })"
FEATURES = {
    "Luck dice": "At the start of each session, roll a number of d4s equal to your Proficiency "
    "and place them here.",
    "Otter shape": "Mark a Stress to transform into an otter. "
    "While transformed, you gain a +2 bonus to your Evasion.",
    "Cinder dart": "Make a **Spellcast Roll** against anyone within Far range. "
    "On a success, deal d8+2 magic damage.",
    "Candle trick": "You can light **candles** with a word.",
    "Shield arm": "When an ally beside you would take damage, "
    "you can mark a Stress to take the damage instead.",
}


class Table:
    """The sample campaign, and the GM's socket."""

    def __init__(self, screens, rulebook="thresholds"):
        screens.gm = screens.server.sample(rulebook)
        self.keys, self.wire = screens.gm.keys(), screens.gm.connect()
        self.mira = self.keys["Mira"]
        self.do("edit", who=self.mira, proficiency=2)

    def do(self, command, /, **args):
        answer = self.wire.do(command, **args)
        assert "error" not in answer, answer
        return answer

    def learn(self, *names):
        for name in names:
            self.do("add_feature", who=self.mira, feature={"name": name, "text": FEATURES[name]})


@pytest.fixture
def table(screens, request):
    made = Table(screens, getattr(request, "param", "thresholds"))
    with made.wire:
        yield made


def uncovered(page, selector):
    """Whether a tap at each corner of it would reach it."""
    page.evaluate("Promise.allSettled(document.getAnimations().map((moving) => moving.finished))")
    return page.locator(selector).first.evaluate("""(part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const corners = [left + 9, right - 9].flatMap((x) => [top + 9, bottom - 9].map((y) => [x, y]));
      return corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
    }""")


def real_dice(phone, dice):
    phone.locator("#panel").get_by_text("More", exact=True).click()
    phone.get_by_label("Real dice").fill(dice)


@pytest.mark.parametrize("table", ["thresholds", "pressure"], indirect=True)
def test_the_sheet_fits_and_a_prompt_leaves_its_tracks_in_sight(screens, table):
    table.do("condition", who=table.mira, name="Hidden")
    table.learn(*FEATURES)
    mira = screens.phone("Mira", SMALL)
    for words in ("Fear 4", "Tide rises 6", "Evasion 11", "Yew bow", "Cinder dart", "Hidden"):
        expect(mira.get_by_text(words).first).to_be_in_viewport(ratio=1)
    assert not mira.evaluate(SCROLLS)

    tap(mira, "Log")
    table.do("hit", targets=[table.mira], amount=15)
    expect(mira.locator(".prompt")).to_be_visible()
    expect(mira.locator(".prompt")).not_to_contain_text("Candle")
    assert uncovered(mira, ".vitals .hp")
    assert uncovered(mira, ".vitals .hope")


def test_an_attack_is_two_taps_and_a_trait_roll_one(screens, table):
    table.do("edit_foe", who=table.keys["Bog Troll"], difficulty=1, hp=12)
    mira = screens.phone("Mira", SMALL)
    choose(mira, "Yew bow")
    choose(mira, "Bog Troll")
    result = mira.locator(".result")
    expect(result.locator(".duality b")).to_have_count(2)
    expect(result).to_contain_text("Bog Troll takes")
    expect(button(result, "Again Yew bow at Bog Troll")).to_be_visible()
    tap(mira, "Close", "Roll Agility +2")
    expect(result).to_contain_text("+ 2 Agility")


def test_an_experience_real_dice_and_several_targets_are_a_tap_further(screens, table):
    table.do("hide", who=table.keys["Marsh Witch"], hidden=False)
    mira = screens.phone("Mira", SMALL)
    choose(mira, "Yew bow")
    for choice in ("Poacher", "Several", "Bog Troll", "Marsh Witch"):
        mira.get_by_role("checkbox", name=choice).check()
    real_dice(mira, "9 7 8 6")
    tap(mira, "Roll against those")
    result = mira.locator(".result")
    expect(result.locator("h2")).to_have_text("20: a hit, with Hope")
    expect(result.locator(".duality b")).to_have_text(["9", "7"])
    for words in ("17 physical", "Bog Troll takes", "Marsh Witch takes", "Tide rises"):
        expect(result).to_contain_text(words)


def test_an_allys_rescue_is_one_tap_from_any_tab(screens, table):
    table.learn("Shield arm")
    mira, fen = screens.phone("Mira", SMALL), screens.phone("Fen", SMALL)
    tap(mira, "Table")
    table.do("hit", targets=[table.keys["Fen"]], amount=8, by=table.keys["Bog Troll"])
    expect(mira.locator(".rescue")).to_contain_text("Bog Troll hits Fen for 8")
    choose(mira, "Step in")
    expect(mira.locator(".prompt h2")).to_have_text("8 damage")
    expect(mira.locator(".vitals")).to_contain_text("1 of 6 marked")
    expect(fen.locator(".prompt")).to_have_count(0)


def test_a_chance_to_save_an_ally_puts_away_a_result_and_comes_over_a_panel(screens, table):
    table.learn("Shield arm")
    mira = screens.phone("Mira", SMALL)
    choose(mira, "Roll Agility")
    expect(mira.locator(".result")).to_be_visible()
    table.do("hit", targets=[table.keys["Fen"]], amount=8)
    expect(mira.locator(".result")).to_have_count(0)
    tap(mira, "Menu")
    expect(mira.locator("#panel")).to_be_visible()
    assert uncovered(mira, ".rescue")


def test_the_sheet_keeps_fighting_features_to_hand_with_their_names_whole(screens, table):
    for name in ("Hum", "Whistle", "Wink"):
        table.do(
            "add_feature", who=table.mira, feature={"name": name, "text": "Spend a Hope to be charming."}
        )
    table.do(
        "add_feature",
        who=table.mira,
        feature={"name": "Dart of the Cinders", "text": FEATURES["Cinder dart"]},
    )
    name = screens.phone("Mira", SMALL).locator(".arms b", has_text="Dart of the Cinders")
    assert name.evaluate("b => b.scrollWidth <= b.clientWidth && b.scrollHeight <= b.clientHeight + 2")


def test_a_state_a_stored_die_and_a_spell_are_buttons(screens, table):
    table.learn("Luck dice", "Otter shape", "Cinder dart")
    mira, fen = screens.phone("Mira", SMALL), screens.phone("Fen", SMALL)
    choose(mira, "Otter shape 1 Stress")
    expect(mira.locator(".guard")).to_contain_text("Evasion 13")
    expect(fen.locator(f"#row-{table.mira}")).to_contain_text("Otter shape")
    choose(mira, "Otter shape On")
    expect(mira.locator(".guard")).to_contain_text("Evasion 11")

    table.do("start_session", dice="3 1")
    tap(mira, "Luck dice 3 · 1", "Spend the 3", "Close")
    expect(button(mira, "Luck dice 1")).to_be_visible()

    choose(mira, "Cinder dart")
    real_dice(mira, "12 11 5")
    choose(mira, "Bog Troll")
    expect(mira.locator(".result")).to_contain_text("7 magic")


def test_a_hit_called_aloud_is_typed_in_a_drawer_that_back_closes(screens, table):
    mira = screens.phone("Mira", SMALL)
    drawer, keypad = mira.get_by_text("Take a hit"), mira.locator(".drawer .keypad")
    drawer.click()
    mira.wait_for_function("() => history.state")
    mira.go_back()
    expect(keypad).to_be_hidden()
    drawer.click()
    tap(mira, "8", "Take it")
    choose(mira, "Take 2 HP")
    expect(mira.locator(".vitals")).to_contain_text("4 of 6 left")
    expect(keypad).to_be_hidden()


def test_a_prompt_comes_over_a_panel_and_calls_from_the_tab_until_muted(screens, table):
    mira = screens.phone("Mira", SMALL)
    mira.evaluate(LISTEN)
    title, icon = mira.title(), mira.locator("link[rel=icon]")
    tap(mira, "Menu")
    expect(button(mira, "Mute the chime", exact=False)).to_be_visible()
    for muted in (False, True):
        table.do("hit", targets=[table.mira], amount=8)
        expect(mira).to_have_title(f"● 8 damage · {title}")
        assert icon.get_attribute("href").startswith("data:")
        choose(mira, "Use armor")
        expect(mira).to_have_title(title)
        assert mira.evaluate("tones") == 2
        if not muted:
            choose(mira, "Mute the chime")
    assert icon.get_attribute("href").endswith("icon.svg")


def test_a_reaction_roll_is_one_tap_or_just_its_outcome(screens, table):
    mira = screens.phone("Mira", SMALL)
    asked = {"targets": [table.mira], "roll": "reaction", "trait": "instinct", "amount": 16, "half": True}
    table.do("use", difficulty=14, **asked)
    mira.get_by_text("I rolled real dice").click()
    tap(mira, "I passed")
    expect(mira.locator(".prompt h2")).to_have_text("8 damage")
    choose(mira, "Use armor")
    table.do("use", difficulty=14, **asked)
    choose(mira.locator(".prompt"), "Roll Instinct +1")
    expect(mira.locator("#log")).to_contain_text("+ 1 Instinct")


def test_help_a_condition_on_a_foe_and_a_companion(screens, table):
    mira, fen = screens.phone("Mira", SMALL), screens.phone("Fen", SMALL)
    tap(fen, "Help", "Help Mira")
    expect(mira.locator(".states")).to_contain_text("Help +")
    tap(fen, "Table")
    choose(fen, "Bog Troll")
    tap(fen, "Become Vulnerable")
    choose(mira, "Yew bow")
    expect(button(mira, "Bog Troll", exact=False)).to_contain_text("Vulnerable")

    tap(mira, "Close", "Edit")
    mira.get_by_text("Add a companion").click()
    mira.get_by_label("Companion’s name").fill("Ash")
    tap(mira, "Add the companion", "Mark 1 Stress: Ash")
    expect(mira.locator(".companion")).to_contain_text("1 marked")
    assert not mira.evaluate(SCROLLS)


def test_a_rest_shows_the_chosen_allys_marks_and_each_result(screens, table):
    table.do("mark", targets=[table.keys["Brannoch"]], track="hp", amount=4)
    mira = screens.phone("Mira", SMALL)
    table.do("rest", kind="long")
    expect(button(mira, "Tend wounds", exact=False)).to_contain_text("You have none marked")
    mira.get_by_role("radio", name="Brannoch").check()
    expect(button(mira, "Tend wounds", exact=False)).to_contain_text("Brannoch has 4 marked")
    choose(mira, "Tend wounds")
    expect(mira.locator(".prompt")).to_contain_text("Clears 4 HP for Brannoch")
    expect(mira.locator(".prompt")).to_contain_text("1 move left")


def test_a_new_player_brings_a_file_and_adds_a_weapon_when_it_is_first_needed(screens, table):
    exported = screens.gm.get(f"{screens.gm.home}export/{table.keys['Brannoch']}.json").text
    table.do("remove", who=table.keys["Brannoch"])
    phone = screens.open(screens.gm.link("join"), SMALL)
    tap(phone, "Bring a character’s file")
    file = {"name": "b.json", "mimeType": "application/json", "buffer": exported.encode()}
    phone.get_by_label("The character’s file").set_input_files(file)
    tap(live(phone), "Bring them in", "To the table")
    expect(phone.locator("h1")).to_have_text("Brannoch")

    tap(phone, "Edit", "Weapons, traits and Experiences")
    phone.get_by_role("textbox", name="Strength").fill("+3")
    tap(phone, "Save the traits")
    adding = phone.locator("#add-weapon")
    adding.evaluate("details => details.open = true")
    adding.get_by_label("Weapon’s name").fill("Gaff")
    adding.get_by_label("Damage").fill("d12+1")
    tap(phone, "Take it up", "Close")
    expect(button(phone, "Gaff", exact=False)).to_contain_text("+3 · 1d12+1 physical")


def test_on_a_laptop_the_tabs_stand_side_by_side(screens, table):
    table.learn("Candle trick")
    mira = screens.phone("Mira", DESK)
    for part in (".vitals", "#foes", "#features strong", "#log"):
        expect(mira.locator(part)).to_be_in_viewport()
    table.learn("Shield arm")
    expect(mira.locator("#features")).to_contain_text("Shield arm")
    assert not mira.evaluate(SCROLLS)


def test_every_tab_and_the_result_are_accessible_on_the_smallest_phone(screens, table):
    mira = screens.phone("Mira", SMALL | {"viewport": {"width": 320, "height": 568}, "is_mobile": False})
    tap(mira, "Roll Agility +2")
    mira.locator(".result").wait_for()
    found = faults(mira)
    tap(mira, "Close")
    for tab, part in (("Table", "#foes"), ("Features", "#features h2"), ("Log", "#log-title")):
        mira.locator(".drawer").evaluate("(drawer) => (drawer.open = false)")
        tap(mira, tab)
        mira.locator(part).wait_for()
        found += faults(mira)
    assert found == []


def test_ten_foes_can_be_aimed_at_without_scrolling(screens, table):
    table.do("add_foe", name="Long-legged straggler", count=7)
    mira = screens.phone("Mira", SMALL)
    mira.locator(".arms .tiles button").first.click()
    expect(mira.locator("#aim button.target").last).to_contain_text("straggler 7")
    for target in mira.locator("#aim button.target").all():
        expect(target).to_be_in_viewport(ratio=0.99)


def test_five_ways_to_take_a_hit_need_no_scrolling(screens, table):
    for name, effect, stress in (("Iron", "extra_slots", 0), ("Grit", "step_down", 1), ("Brace", "halve", 2)):
        table.do("add_feature", who=table.mira, feature={"name": name, "effect": effect, "stress": stress})
    mira = screens.phone("Mira", SMALL)
    table.do("hit", targets=[table.mira], amount=25)
    expect(mira.locator(".prompt .option")).to_have_count(5)
    for option in mira.locator(".prompt .option").all():
        expect(option).to_be_in_viewport(ratio=0.99)
