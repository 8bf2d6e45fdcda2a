"""An import never undoes play, and its review says what it does change."""

import json

import pytest

from tests.support.importing import Box, imported, in_library
from tests.support.pdfs import pdf

TOR = "Name,Level,Max HP,Current HP,Hope\nTor,{}"


@pytest.mark.parametrize("rulebook", ["thresholds", "pressure"])
def test_the_tables_marks_stay_unless_the_files_are_chosen(cast_for, rulebook):
    cast = cast_for(rulebook)
    imported(cast, TOR.format("1,6,6,2"))
    cast.gm.do("set_by_hand", who=cast.named("Tor").key, hp_marked=4, hope=5)
    box = imported(cast, TOR.format("2,7,7,2"))
    assert (cast.named("Tor").sheet.health, cast.named("Tor").sheet.hope) == ((3, 7), 5)
    assert box.rows("replacing")[0].startswith("Tor Level 1 → Level 2 HP 2 of 6 → HP 3 of 7 Thresholds")
    assert "for Tor" in box.page.select_one("#marks").get_text()
    box = imported(cast, TOR.format("2,7,7,2"), marks="file")
    assert box.rows("replacing") == ["Tor HP 3 of 7 → HP 7 Hope 5 → Hope 2"]
    assert (cast.named("Tor").sheet.health, cast.named("Tor").sheet.hope) == ((7, 7), 2)
    again = Box(cast.gm, TOR.format("2,7,7,2"))
    assert (again.rows("replacing"), again.page.select("#marks")) == (["Tor Nothing changes."], [])


def test_a_smaller_track_fells_nobody(cast):
    imported(cast, TOR.format("1,6,2,2"))
    assert "would fell them" in Box(cast.gm, TOR.format("1,4,4,2")).rows("rejected")[0]


def test_wounds_and_soul_marks_stay_in_hells_gate(cast_for):
    cast = cast_for("hellsgate")
    roster = "Name,Player,Team,Level,HP,Current HP,Soul Marks\nTor,Ines,Ravens,{},20,20,0"
    imported(cast, roster.format(1))
    tor = cast.named("Tor").key
    cast.gm.do("set_by_hand", who=tor, hp_now=7)
    cast.gm.do("set_soul", who=tor, marks=2)
    imported(cast, roster.format(2))
    now = cast.named("Tor")
    assert (now.sheet.level, now.sheet.hp_now, now.soul.marks) == (2, 7, 2)
    assert (now.sheet.player, now.sheet.team, now.notes) == ("Ines", "Ravens", "")


def test_a_strained_truth_stays_in_chains(cast_for):
    cast = cast_for("chains")
    imported(cast, "Name,Truths\nTor,Oath 4; Hound 2")
    tor = cast.named("Tor")
    cast.gm.do("set_by_hand", who=tor.key, strain={str(tor.sheet.truths[1].id): 1})
    imported(cast, "Name,Truths\nTor,Oath 4")
    assert [(truth.name, truth.strain) for truth in cast.named("Tor").sheet.truths] == [
        ("Oath", 0),
        ("Hound", 1),
    ]
    imported(cast, "Name,Truths\nTor,Oath 4", marks="file")
    assert [truth.name for truth in cast.named("Tor").sheet.truths] == ["Oath"]


@pytest.fixture
def tor(cast):
    imported(cast, "Name,Level,HP,Evasion,Armor,Thresholds,Armor Score\nTor,1,6,10,Jack,7/14,3")
    cast.gm.do("set_by_hand", who=cast.named("Tor").key, slots_marked=2)
    return lambda: cast.named("Tor").sheet


def test_an_unknown_armor_takes_none_off(cast, tor):
    (row,) = imported(cast, "Name,Level,Armor\nTor,1,Moon mail").rows("replacing")
    assert "so they stay in Jack" in row
    assert (tor().armor.name, tor().slots_marked) == ("Jack", 2)


@pytest.mark.parametrize("columns", ["Armor\nTor,River scale", "Armor,Thresholds\nTor,Tor's jack,7/14"])
def test_a_newly_named_armor_takes_over_the_marks(cast, tor, columns):
    imported(cast, f"Name,{columns}")
    assert (tor().armor.name != "Jack", tor().slots_marked) == (True, 2)


def test_a_new_level_with_old_thresholds_leaves_the_armor_as_it_is(cast, tor):
    (row,) = imported(cast, "Name,Level,Armor,Thresholds\nTor,3,Jack,7/14").rows("replacing")
    assert "Thresholds 7/14 → Thresholds 9/16" in row
    assert "those of their old level" in row
    assert (tor().armor.major, tor().thresholds) == (6, (9, 16))


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.parametrize("effect", ["evasion", "thresholds", "armor_score"])
def test_a_passing_bonus_is_not_taken_for_good(cast, tor, effect):
    key = cast.named("Tor").key
    cast.gm.do(
        "add_feature", who=key, feature={"name": "Charm", "effect": effect, "amount": 2, "until": "short"}
    )
    imported(cast, "Name,Level,Evasion,Thresholds,Armor Score\nTor,1,10,7/14,3")
    imported(cast, b"".join(cast.gm.get("export/roster.csv")))
    cast.gm.do("drop_feature", who=key, id=tor().features[-1].id)
    assert (tor().evasion, tor().thresholds, tor().armor_score) == (10, (7, 14), 3)


def eel(damage="1d6", bite="Make an attack against a target. On a success, deal 2d6 physical damage."):
    return json.dumps({"name": "Eel", "hp": 3, "difficulty": 9, "damage": damage, "features": {"Bite": bite}})


def test_a_corrected_move_outlasts_a_new_import_in_the_library_and_its_encounters(cast):
    imported(cast, eel())
    saved = in_library(cast, "bestiary", "Eel")
    cast.gm.do("prepare_encounter", name="Weir", counts={saved.key: 1})
    cast.gm.do("correct_move", who=saved.key, id=saved.sheet.features[0].id, cost={"fear": 2})
    cast.gm.do("set_notes", who=saved.key, notes="Fears otters.")
    imported(cast, eel("1d8", "It bites hard."))
    assert in_library(cast, "bestiary", "Eel").notes == "Fears otters."
    cast.gm.do("start_encounter", saved=in_library(cast, "encounter", "Weir").key)
    sheet = cast.named("Eel").sheet
    assert (sheet.damage, sheet.features[0].text, sheet.features[0].move.cost.fear) == (
        "1d8",
        "It bites hard.",
        2,
    )


def test_a_name_without_its_accent_is_the_same_person_unless_the_gm_says_not(cast):
    imported(cast, "Name,Level\nZoë,1")
    box = imported(cast, "Name,Level\nZoe,2")
    assert "Zoë is already here. Is Zoe the same?" in box.page.select_one(".namesake").get_text()
    assert cast.named("Zoë").sheet.level == 2
    imported(cast, "Name,Level\nZoe,3", **{"same:Zoe": "no"})
    assert (cast.named("Zoë").sheet.level, cast.named("Zoe").sheet.level) == (2, 3)


def test_a_name_with_a_slip_is_asked_about(cast):
    assert len(Box(cast.gm, "Name,Level\nBrannock,4").rows("new-character")) == 1
    imported(cast, "Name,Level\nBrannock,4", **{"same:Brannock": "yes"})
    assert cast.named("Brannoch").sheet.level == 4


def test_a_list_of_no_kind_is_asked_about(cast):
    spells = "Name,Level,School,Description\nSpark,1,Fire,It crackles."
    box = Box(cast.gm, spells)
    assert "What is this list?" in box.page.select_one("#kinds").get_text()
    assert not box.page.select("[name=agree]")
    imported(cast, spells, kind="card")
    assert in_library(cast, "card", "Spark").features[0].text == "It crackles."


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_a_hero_draws_on_the_library_and_their_roster_holds_it_all(cast, cast_for):
    imported(cast, pdf())
    imported(
        cast,
        "Name;Class;Level;Armor;Cards;Traits;Experiences;Weapon;Damage;Secondary weapon\n"
        "Pell;Tinker;2;Quilted Apron;Warm Hands;Finesse +2;Cook +3;Ladle;2d6+1 mag;Long Bread Knife",
    )
    pell = cast.named("Pell").sheet
    assert (pell.hp, pell.evasion, pell.thresholds, pell.proficiency) == (5, 11 + 1 - 1, (7, 14), 2)
    assert [feature.name for feature in pell.features] == ["Warm Hands", "Spare Part", "Rummage"]
    assert [(weapon.name, weapon.damage) for weapon in pell.weapons] == [
        ("Ladle", "d6+1"),
        ("Long Bread Knife", "d8"),
    ]
    other = cast_for("thresholds")
    imported(other, b"".join(cast.gm.get("export/roster.csv")))
    moved = other.named("Pell").sheet
    assert (moved.traits, moved.experiences, moved.proficiency) == (pell.traits, pell.experiences, 2)
    assert [(w.name, w.trait, w.damage, w.types) for w in moved.weapons] == [
        (w.name, w.trait, w.damage, w.types) for w in pell.weapons
    ]
