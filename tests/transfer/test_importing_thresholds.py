"""What rows become in Thresholds and Pressure."""

import json

import pytest

from tests.support.foundry import character, eelskin, effect, thing
from tests.support.importing import Box, imported, in_library
from tests.support.samples import FOES


def test_foes_keep_their_numbers_and_can_fight(cast):
    imported(cast, FOES)
    names = ("Kiln Warden", "Button Mite", "Lantern Moths")
    warden, mite, moths = (in_library(cast, "bestiary", name) for name in names)
    s = warden.sheet
    assert (s.hp, s.stress, s.difficulty, s.limits, s.bonus, s.damage) == (9, 4, 15, (11, 21), "2d4", "2d8+5")
    assert (s.types, s.direct, s.tier, s.role) == (("physical", "magic"), True, 2, "Solo")
    assert (mite.sheet.minion, mite.sheet.bonus, mite.sheet.limits) == (5, "-2", ())
    assert (moths.sheet.horde, moths.sheet.limits) == ("1d6+1", (6,))
    cast.gm.do("add_saved_foe", saved=warden.key)
    cast.gm.do("hit", targets=[cast.named("Kiln Warden").key], amount=11)
    assert cast.named("Kiln Warden").sheet.hp_marked == 2


@pytest.mark.parametrize(
    ("text", "resist", "immune", "left"),
    [
        ("The Kiln is resistant to magic damage.", ("magic",), (), 7),
        ("It has immunity to physical and magic damage. It hums.", (), ("physical", "magic"), 9),
        ("It glows. When the Kiln takes magic damage, reduce it by 9.", (), (), 8),
        ("While lit, the Kiln is resistant to magic damage.", (), (), 6),
        ("Light it. The Kiln is resistant to magic damage.", (), (), 6),
    ],
)
def test_a_foes_defence_works_only_where_it_is_plainly_stated(cast, text, resist, immune, left):
    foe = {"name": "Kiln", "hp": 9, "difficulty": 9, "thresholds": "5/12", "features": {"Heavy": text}}
    imported(cast, json.dumps(foe))
    cast.gm.do("add_saved_foe", saved=in_library(cast, "bestiary", "Kiln").key)
    cast.gm.do("hit", targets=[cast.named("Kiln").key], amount=12, types=["magic"])
    sheet = cast.named("Kiln").sheet
    assert (sheet.resist, sheet.immune, sheet.hp_left, sheet.features[0].text) == (resist, immune, left, text)


def test_imported_armor_and_classes_make_a_character(cast):
    imported(cast, "Name,Base Thresholds,Base Score,Features\nEelskin,4/12,3,Flexible")
    imported(cast, "Name,Starting HP,Starting Evasion,Features\nTinker,5,11,Iron Will")
    picked = {
        f"saved_{kind}": in_library(cast, kind, name).key
        for kind, name in (("armor", "Eelskin"), ("class", "Tinker"))
    }
    cast.gm.do("add_character", name="Pip", **picked)
    pip = cast.named("Pip").sheet
    assert (pip.hp, pip.evasion, pip.thresholds, pip.features[0].effect) == (5, 12, (5, 13), "extra_slots")


@pytest.mark.parametrize(
    ("columns", "cells", "thresholds", "score", "evasion"),
    [
        ("Thresholds,Armor Score,Evasion", "9/17,4,11", (9, 17), 4, 11),
        ("Thresholds,Features", "9/17,Tough: +2 to thresholds", (9, 17), 0, 10),
        ("Base Thresholds,Armor Score", "5/11,3", (8, 14), 3, 10),
        ("Thresholds,Armor Score", "3/6,1", (3, 6), 1, 10),
        ("Armor,Evasion", "river SCALE,9", (11, 19), 4, 9),
        ("Armor,Base Evasion", "River scale,9", (11, 19), 4, 8),
        ("Armor,Evasion", "Moon mail,9", (3, 6), 0, 9),
    ],
)
def test_a_sheet_shows_the_numbers_that_the_roster_gives(cast, columns, cells, thresholds, score, evasion):
    for _ in range(2):
        imported(cast, f"Name,Level,{columns}\nPip,3,{cells}")
        pip = cast.named("Pip").sheet
        assert (pip.thresholds, pip.armor_score, pip.evasion) == (thresholds, score, evasion)
        assert len(pip.armors) <= 1


def test_only_pressure_keeps_a_minor_threshold(cast_for):
    roster = "Name,Level,Thresholds\nPip,2,4/9/15"
    pressure, thresholds = cast_for("pressure"), cast_for("thresholds")
    imported(pressure, roster)
    assert pressure.named("Pip").sheet.thresholds == (4, 9, 15)
    assert "Minor threshold has no use" in imported(thresholds, roster).rows("new-character")[0]
    assert thresholds.named("Pip").sheet.thresholds == (9, 15)


def test_a_foundry_character(cast):
    armor = eelskin(equipped=True, armor={"current": 1, "max": 3})
    armor["effects"][0]["description"] = "<p>+1 to Evasion</p>"
    actor = character(armor, thing("feature", "Keen", [effect("Keen", "system.proficiency", 1)]))
    actor["system"] |= {"resistance": {"magical": {"resistance": True}}, "scars": 1}
    (row,) = imported(cast, json.dumps(actor)).rows("new-character")
    assert row.endswith("These bonuses were not applied: Keen (proficiency: 1).")
    pip = cast.named("Pip").sheet
    assert (pip.level, pip.health, pip.stress, pip.evasion, pip.thresholds) == (3, (4, 6), 8, 13, (7, 15))
    assert (pip.slots_free, pip.hope, pip.hope_max, pip.resist) == (2, 4, 5, ("magic",))


def test_what_does_not_fit_is_said(cast):
    box = Box(cast.gm, "Name,Level,HP,Marked HP,Thresholds,AR\nPip,1,5,6\nOdo,9,5,0,4/8\nUna,1,5,0,,2")
    assert box.rows("rejected") == [
        "Row 2: Pip HP marked is more than the sheet has room for.",
        "Row 3: Odo Its thresholds are below its level. Give them with the level added.",
    ]
    assert box.rows("new-character")[0].endswith("Not in the file, so assumed: Evasion.")
    assert box.rows("notes") == ["Thresholds has no use for Armor Rating."]


def test_a_new_file_raises_nobody(cast):
    cast.gm.do("set_by_hand", who=cast.named("Mira").key, status="unconscious")
    imported(cast, "Name,Level,HP,Marked HP\nMira,2,8,0", marks="file")
    assert (cast.named("Mira").status, cast.named("Mira").sheet.health) == ("unconscious", (0, 8))


def test_features_made_by_hand_outlast_an_import(cast):
    own = [feature.name for feature in cast.named("Brannoch").sheet.features]
    imported(cast, "Name,Level,Features\nBrannoch,1,Iron Will; Whittling")
    imported(cast, "Name,Level,Features\nBrannoch,1,Thick Skin; iron will")
    features = cast.named("Brannoch").sheet.features
    assert [feature.name for feature in features] == ["Thick Skin", "Iron Will", *own]
    assert (features[2].effect, len({feature.id for feature in features})) == ("step_down", len(features))


def test_an_imported_foe_comes_to_the_table_with_its_count_full(cast):
    imported(cast, "Name,HP,Difficulty,Features\nToad,5,12,Warts: The Toad starts with 4 warts.")
    cast.gm.do("add_saved_foe", saved=in_library(cast, "bestiary", "Toad").key)
    assert cast.named("Toad").sheet.features[0].tokens == 4
