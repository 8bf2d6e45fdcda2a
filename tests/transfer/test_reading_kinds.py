"""Each list is read as the kind that it is, or asked about; and a hero's row brings all its parts."""

import pytest

from tests.support.samples import FIXTURES, from_json, only, paste
from transfer.reading import NO_KIND, Attack, Experience, FeatureText, Kind, read


def typed(name):
    return read((FIXTURES / "typed" / name).read_bytes())


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Name,Tier,Type,Difficulty\nBog,1,Traversal,11", "place"),
        ("Name,Type,Difficulty\nMarket,Social,10", "place"),
        ("Name,Type,Difficulty,HP\nMayor,Social,10,3", "foe"),
        ("Name,Difficulty,Impulses\nAmbush,Special,Surround", "place"),
        ("Name,Trait,Range,Damage\nBoathook,Strength,Very Close,d8+1 phy", "weapon"),
        ("Weapon,Damage\nBoathook,d8+1", "weapon"),
        ("Name,Level,Domain,Text\nWarm Hands,2,Hearth,Dry anything.", "card"),
        ("Name,Level,Type,Description\nWarm Hands,2,Spell,Dry anything.", "card"),
        ("Name,Features\nMothkin,Dusty: You leave a mark.", "card"),
        ("Name,Thresholds,Score\nApron,5/12,3", "armor"),
        ("Class,HP,Evasion\nTinker,5,11", "class"),
        ("Name,HP,Evasion\nGuardian,7,9", "class"),
        ("Name,Level\nPell,4", "character"),
        ("Name,HP,Evasion,Damage\nPell,7,9,d8", "character"),
    ],
)
def test_the_columns_tell_the_kind(text, kind):
    assert only(paste(text)).kind == kind


@pytest.mark.parametrize(
    "text",
    ["Name,Level,School,Cost\nSpark,1,Fire,2", "Name,Tier,Price\nRope,1,3", "Name,HP,Evasion\nTinker,5,11"],
)
def test_a_list_that_fits_no_one_kind_is_asked_about(text):
    reading = paste(text)
    assert (reading.items, [row.reason for row in reading.rejected]) == ((), [NO_KIND])


def test_armor_with_a_nested_score():
    coat = only(typed("armor.json"))
    assert (coat.kind, coat.thresholds, coat.armor_score) == (Kind.ARMOR, (5, 12), 3)
    assert only(paste("Name,HP,Score\nPell,6,900")).armor_score is None


def test_a_sheet_inside_a_wrapper():
    pell = only(typed("character.json"))
    assert (pell.kind, pell.hp, pell.marked_hp, pell.stress, pell.marked_stress) == ("character", 5, 2, 7, 1)
    assert pell.traits == {"agility": 1, "strength": 2}


def test_numbers_in_groups_of_any_name_but_not_a_companions():
    sheet = {"name": "Pell", "combat": {"hp": {"current": 3, "max": 5}, "evasion": {"value": 9}}}
    pell = only(from_json(sheet | {"level": 2, "companion": {"stress": 3}}))
    assert (pell.hp, pell.marked_hp, pell.evasion, pell.stress) == (5, 2, 9, None)


def test_a_party_with_classes():
    found = [(one.kind, one.name, one.class_name) for one in typed("party.csv").items]
    assert found == [("character", "Pell", "Guardian"), ("character", "Saro", "Rogue")]


@pytest.mark.parametrize("column", ["Damage", "Attack", "Experience", "Traits", "Strength"])
def test_a_cell_that_a_character_can_do_without_is_left_out_and_named(column):
    cell = {"Attack": "2d6", "Experience": "1200"}.get(column, "quite a lot")
    reading = paste(f"Name,Level,HP,{column}\nPell,2,6,{cell}\nSaro,2,6,{cell}")
    assert [one.hp for one in reading.items] == [6, 6]
    assert reading.notes[0].startswith(f"Left out for Pell and 1 more: {column} is “{cell}”.")


HOOK = Attack("Boathook", "", "1d8+1", ("physical",), range="Very Close", trait="strength")


@pytest.mark.parametrize(
    "reading",
    [
        paste(
            "Name;Level;AGI;STR;Experiences;Weapon;Weapon Trait;Range;Damage\n"
            "Pell;2;+1;-1;Slow, but sure +3, Cook +2;Boathook;Strength;Very Close;d8+1 phy"
        ),
        paste(
            "Name\tLevel\tTraits\tExperience 1\tExperience 2\tWeapons\n"
            "Pell\t2\tAgility +1, Strength −1\tSlow, but sure (+3)\tCook\t"
            "Boathook (Strength, Very Close, d8+1 phy)"
        ),
        from_json(
            {
                "name": "Pell",
                "level": 2,
                "traits": {"Agility": {"value": 1}, "Strength": -1},
                "experiences": [{"name": "Slow, but sure", "modifier": 3}, "Cook +2"],
                "weapons": [{"name": "Boathook", "trait": "STR", "range": "veryClose", "damage": "d8+1 phy"}],
            }
        ),
    ],
)
def test_traits_experiences_and_weapons(reading):
    pell = only(reading)
    assert (pell.traits, pell.weapons) == ({"agility": 1, "strength": -1}, (HOOK,))
    assert pell.experiences == (Experience("Slow, but sure", 3), Experience("Cook", 2))


def test_a_book_of_spells_is_several_features():
    card = only(from_json({"name": "Book of Crusts", "text": "**Rise:** Up.\nAnd up.\n\n**Cool:** Down."}))
    assert card.features == (FeatureText("Rise", "Up.\nAnd up."), FeatureText("Cool", "Down."))


def test_a_row_with_no_name_borrows_none():
    for reading in (
        paste("Weapon,HP,Difficulty\nTongs,9,15"),
        paste("Class,Level,HP\nGuardian,2,7"),
        from_json([{"data": {"thresholds": "5/12", "score": 3}}]),
    ):
        assert (reading.items, reading.rejected[0].reason[:24]) == ((), "No column holds the name")
