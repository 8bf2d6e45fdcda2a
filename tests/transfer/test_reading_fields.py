"""Cells become the right numbers, or a message that says how to fix them."""

import re

import pytest

from tests.support.samples import FIXTURES, FOES, ROSTER, only, paste
from transfer.reading import (
    FIELDS,
    Attack,
    FeatureText,
    Item,
    Kind,
    SeenColumn,
    Truth,
    Unreadable,
    WornArmor,
)
from transfer.reading.matching import Matcher


def test_a_roster():
    reading = paste(ROSTER)
    assert [item.name for item in reading.items] == ["Maëlle d’Or", "Brannoc, the Late", "Pip"]
    assert reading.items[1] == Item(
        kind=Kind.CHARACTER,
        name="Brannoc, the Late",
        thresholds=(),
        player="Søren",
        level=7,
        hp=35,
        armor_rating=3,
        deity="Rend",
        undead=True,
        soul_marks=3,
    )
    assert reading.unknown_columns == (SeenColumn("Tent", "North", ""),)


def test_a_list_of_foes():
    warden, mite, moths = paste(FOES).items
    assert warden == Item(
        kind=Kind.FOE,
        name="Kiln Warden",
        tier=2,
        role="Solo",
        difficulty=15,
        thresholds=(11, 21),
        hp=9,
        stress=4,
        attack=Attack("Tongs", "+2d4", "2d8+5", ("physical", "magic"), direct=True),
        features=(
            FeatureText("White Heat", "Its attacks deal direct damage.", "passive"),
            FeatureText("Vent", "Steam, everywhere.", "action"),
        ),
    )
    assert (mite.thresholds, mite.minion, mite.attack) == ((), 5, Attack("Nip", "-2", "2", ("physical",)))
    assert (moths.thresholds, moths.horde_damage, moths.attack.bonus) == ((6,), "1d6+1", "+0")


def test_damage_that_is_only_sometimes_direct_is_not():
    foe = only(paste("Name,HP,Damage,Features\nEel,3,1d6,Its attacks deal direct damage in water."))
    assert not foe.attack.direct


def test_a_minion_whose_number_is_only_in_the_text():
    assert only(paste("Foe,HP,Features\nMite,1,Minion: One more drops for every 7 damage.")).minion == 7


def test_armor_has_base_thresholds():
    armor = only(paste("Armour,Base Thresholds,Base Score,Feat Name,Feat Text\nEelskin,4 / 12,2,Slick,Wet."))
    assert armor == Item(
        kind=Kind.ARMOR,
        name="Eelskin",
        thresholds=(4, 12),
        armor_score=2,
        features=(FeatureText("Slick", "Wet."),),
    )


def test_a_characters_thresholds_are_final_and_their_armors_are_base():
    pip = only(paste("Name,Level,Armor,Base Thresholds,Armor Score\nPip,3,Eelskin,4/12,2"))
    assert (pip.thresholds, pip.armor) == ((7, 15), WornArmor("Eelskin", (4, 12), 2))
    assert only(paste("Name,Level,Thresholds\nPip,3,7/15")).thresholds == (7, 15)


@pytest.mark.parametrize(
    "text",
    [
        'Name,Truths\nAsh,"Slow, but sure 4; Blade: 3"',
        'Name,Truths\nAsh,"Slow, but sure (4), Blade (3 links)"',
        'Name,Truth 1,Links 1,Truth 2,Links 2\nAsh,"Slow, but sure",4,Blade,3',
        '{"name": "Ash", "truths": {"Slow, but sure": 4, "Blade": 3}}',
    ],
)
def test_truths(text):
    assert only(paste(text)).truths == (Truth("Slow, but sure", 4), Truth("Blade", 3))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Name,HP,Starting Evasion\nTinker,6,11", Kind.CLASS),
        ("Name,HP,Evasion,Stress\nPip,6,11,6", Kind.CHARACTER),
        ("Name,HP,Thresholds\nEel,6,4/9", Kind.FOE),
        ("Monster,Level,HP\nEel,2,6", Kind.FOE),
        ("Name,Type,Level,HP\nEel,NPC,2,6", Kind.FOE),
        ("Name,Class,HP\nPip,Tinker,6", Kind.CHARACTER),
    ],
)
def test_the_kind_is_guessed_and_can_be_overridden(text, kind):
    assert only(paste(text)).kind is kind
    assert only(paste(text, kind=Kind.FOE)).kind is Kind.FOE


def test_a_number_under_armor_follows_the_other_columns():
    assert only(paste("Name,Level,Armor\nPip,1,2")).armor_rating == 2
    assert only(paste("Name,Level,Evasion,Armor\nPip,1,9,2")).armor_score == 2


def test_hp_left_becomes_marks():
    assert only(paste("Name,Current HP,Max HP\nPip,-1,8")).marked_hp == 9


def test_of_two_columns_for_one_field_the_choice_is_stated():
    reading = paste("Name,Character,HP\nZoë,Pip,8")
    assert only(reading).name == "Pip"
    assert reading.notes == ("Name was read from “Character”, not “Name”.",)
    assert reading.unknown_columns == (SeenColumn("Name", "Zoë", ""),)


def test_the_user_matches_columns():
    text = "Nom;Niveau;PV;Notes\nPip;2;8;secret"
    assert [column.name for column in paste(text).unknown_columns] == ["Nom", "Niveau", "PV"]
    reading = paste(text, columns={"Nom": "name", "Niveau": "level", "PV": "hp", "Notes": ""})
    assert only(reading) == Item(kind=Kind.CHARACTER, name="Pip", thresholds=(), level=2, hp=8)
    assert [column.name for column in reading.unknown_columns] == ["Notes"]


def test_a_match_to_no_field_is_refused():
    with pytest.raises(Unreadable, match="“mana”, which is not a field"):
        paste(ROSTER, columns={"Tent": "mana"})


def test_every_label_works_as_a_heading():
    for field in FIELDS:
        assert paste(f'Name,Hit Points,"{field.label}"\nPip,8,?').unknown_columns == ()


@pytest.mark.parametrize(
    ("column", "value", "fix"),
    [
        ("Thresholds", "15-Aug", "Format the column as text"),
        ("Thresholds", "8/15/2026", "Format the column as text"),
        ("Thresholds", "46249", "Format the column as text"),
        ("Thresholds", "15/8", "lowest first"),
        ("Thresholds", "None/15", "missing"),
        ("Thresholds", "0.53", "such as 8/15"),
        ("Level", "2.5", "whole number"),
        ("Level", "1.000", "whole number"),
        ("Stress", "2/6", "whole number"),
        ("Stress", "-1", "0 or more"),
        ("Undead", "sort of", "yes or no"),
        ("Damage", "1 2d6", "such as 2d6+1"),
        ("Attack", "1d8+2", "ATK or Damage"),
        ("Truths", "Oath", "such as Oath 4"),
    ],
)
def test_a_doubtful_value_costs_only_its_row(column, value, fix):
    reading = paste(f"Title\n\nName,HP,{column}\nEel,3,{value}\nPike,4,")
    assert [item.name for item in reading.items] == ["Pike"]
    (rejected,) = reading.rejected
    assert str(rejected).startswith(f"Row 4 (Eel): {column} is “{value}”.")
    assert fix in rejected.reason


def test_three_thresholds_that_could_be_a_date_get_a_note():
    reading = paste("Name,HP,Thresholds\nEel,3,8/15/27")
    assert only(reading).thresholds == (8, 15, 27)
    assert "Row 2: “8/15/27” was read as three thresholds" in reading.notes[0]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        (",8,8", "no name"),
        ("Total,8,8", "sum of the other rows"),
        ("Printed on Monday", "no numbers"),
        ("Pip,8,9", "Two columns give Hit Points"),
        ("Pip,0,0", "HP total is 0"),
        ("Pip, the Small,8,8", "cells may have shifted"),
    ],
)
def test_rows_that_cannot_be_used(row, why):
    (rejected,) = paste(f"Name,HP,HP\n{row}").rejected
    assert why in rejected.reason


def test_every_heading_in_the_manual_is_known():
    manual = (FIXTURES.parents[2] / "docs" / "import.md").read_text("utf-8")
    table = manual.partition("| Headings |")[2].partition("\n\n")[0]
    headings = re.findall("`(.*?)`", table)
    assert len(headings) > 40
    assert [heading for heading in headings if not Matcher({}).match(heading)] == []
