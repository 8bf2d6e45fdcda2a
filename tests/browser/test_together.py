"""A tag team on two phones, and what may follow a roll or a foe's move."""

from playwright.sync_api import expect

from tests.browser.test_hand import SMALL, Table, real_dice
from tests.support.axe import faults
from tests.support.browser import button, card, choose, live, tap
from tests.support.full_table import LAPTOP

SHOVE = (
    "Make a Spellcast Roll against a target. On a success, deal 3 magic damage. "
    "Additionally, you can spend a Hope to make them Vulnerable."
)
NAILS = "Mark a Stress to strew nails. While they lie there, anyone who crosses takes 40 physical damage."


def attack(phone, dice, with_what=None):
    (button(phone, with_what, exact=False) if with_what else phone.locator(".arms button")).first.click()
    real_dice(phone, dice)
    choose(phone.locator("#panel"), "Toad")


def test_a_tag_team_ends_on_both_phones_and_the_tv_has_its_outcome(screens):
    table = Table(screens)
    with table.wire:
        table.do("add_foe", name="Toad", hp=1, difficulty=12, major=5, severe=9)
        table.do("hope", who=table.mira, change=3)
    tv = live(screens.open(screens.gm.display_link("display"), LAPTOP))
    mira, fen = (screens.phone(name, SMALL) for name in ("Mira", "Fen"))
    tap(mira, "Help", "Tag team with Fen")
    expect(fen.locator(".team")).to_contain_text("Attack or roll, with Mira")
    attack(mira, "1 2")
    expect(mira.locator(".result")).to_contain_text("For the tag team")
    expect(mira.locator(".result .option")).to_have_count(0)
    attack(fen, "12 11")
    expect(mira.locator(".team .tiles")).to_be_in_viewport(ratio=1)
    button(mira.locator(".team"), "with Hope", exact=False).dblclick()
    for phone in (mira, fen):
        expect(phone.locator(".result")).to_contain_text("Together they deal")
    expect(tv.locator("#stage")).to_contain_text("Toad is defeated")
    expect(tv.locator("#stage")).to_contain_text("Toad takes a")


def test_the_choice_of_a_roll_is_accessible(screens):
    table = Table(screens)
    with table.wire:
        table.do("hope", who=table.mira, change=3)
        table.do("tag_team", who=table.mira, ally=table.keys["Fen"])
        for name, kind in (("Mira", "physical"), ("Fen", "magic")):
            table.do("roll", who=table.keys[name], against=table.keys["Bog Troll"], damage="2", types=[kind])
    mira = screens.phone("Mira", SMALL)
    expect(mira.locator(".team").get_by_role("radio")).to_have_count(2)
    assert faults(mira, ".team") == []


def test_a_success_offers_what_may_follow_and_nothing_is_aimed_again_at_the_fallen(screens):
    table = Table(screens)
    with table.wire:
        table.do("add_foe", name="Toad", hp=2, difficulty=12, major=5, severe=9)
        table.do("add_feature", who=table.mira, feature={"name": "Shove", "text": SHOVE})
    mira = screens.phone("Mira", SMALL)
    result = mira.locator(".result")
    attack(mira, "1 2", "Shove")
    expect(result).to_contain_text("Again")
    expect(result.locator(".asides")).to_have_count(0)
    tap(mira, "Close")
    attack(mira, "12 11", "Shove")
    tap(result, "Vulnerable, costs 1 Hope")
    choose(mira.locator("#panel"), "Toad")
    expect(mira.locator("#log")).to_contain_text("Toad is Vulnerable")
    attack(mira, "12 11 1", "Shove")
    expect(result).to_contain_text("Toad is defeated")
    expect(result).not_to_contain_text("Again")


def test_the_gm_springs_a_trap_from_its_text(screens):
    gm = screens.desk(device=LAPTOP)
    with screens.gm.connect() as wire:
        wire.do("add_feature", who=screens.gm.keys()["Bog Troll"], feature={"name": "Nails", "text": NAILS})
    tap(gm, "Bog Troll")
    choose(card(gm, "Bog Troll"), "Nails")
    tap(card(gm, "Bog Troll"), "40")
    tap(gm, "Mira", "Send")
    expect(gm.locator("#log > li").first).to_contain_text("Mira takes 40 physical")


def test_the_last_of_many_spells_needs_no_scroll(screens):
    table = Table(screens)
    with table.wire:
        for number in range(14):
            table.do("add_feature", who=table.mira, feature={"name": f"Spell {number}", "text": SHOVE})
    mira = screens.phone("Mira", SMALL)
    tap(mira, "Features")
    expect(button(mira, "Spell 13", exact=False).first).to_be_in_viewport(ratio=1)


def test_a_group_action_adds_up_on_the_leaders_phone(screens):
    gm = screens.desk(device=LAPTOP)
    mira, fen = (screens.phone(name, SMALL) for name in ("Mira", "Fen"))
    tap(gm, "More")
    choose(gm, "Group action")
    gm.get_by_role("checkbox", name="Ysolde").uncheck()
    button(gm, "Mira leads").dblclick()
    expect(fen.locator(".prompt")).to_contain_text("Helping Mira")
    fen.get_by_text("I rolled real dice, or have advantage").click()
    tap(fen, "I passed")
    tap(gm, "Pass for Brannoch")
    expect(mira.locator(".states")).to_contain_text("Group +2")
    tap(mira, "Roll Agility +2")
    expect(mira.locator(".result")).to_contain_text("2 from the group against 12")


def test_the_gm_sees_whom_a_tag_team_waits_for_and_plays_it_for_them(screens):
    gm = screens.desk(device=LAPTOP)
    keys = screens.gm.keys()
    with screens.gm.connect() as wire:
        wire.do("hope", who=keys["Mira"], change=3)
        wire.do("tag_team", who=keys["Mira"], ally=keys["Fen"])
        wire.do("roll", who=keys["Mira"])
    expect(gm.locator("#summary")).to_contain_text("Tag team: waiting for Fen.")
    tap(gm, "Play it for them")
    choose(gm.locator("#panel"), "Roll Agility")
    expect(gm.locator("#summary")).to_contain_text("they are choosing a roll")
