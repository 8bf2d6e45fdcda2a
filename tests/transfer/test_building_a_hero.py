"""A hero put together from a book's subclasses, weapons and forms rolls the book's numbers."""

import pytest

from combat.rules.thresholds.authoring.collection import SavedCard, SavedWeapon
from combat.rules.thresholds.reading.reader import read_feature
from combat.rules.thresholds.sheets import Weapon
from tests.support.fight import Fight
from transfer.reading.blocks import lines_of, records

BOOK = """WAY OF THE REED
SPELLCAST TRAIT
Instinct
FOUNDATION FEATURES
Bend: You sway.
TIER 2
MARSH BRUTE
(Boar, Heron, etc.)
Strength +2 | Evasion +1
Melee Strength d8+2 phy
Gain advantage on: wade, attack
Mud Coat: You gain a +2 bonus to all your damage thresholds.
MAYFLY
(Gnat, etc.)
Agility +1 | Evasion +3
Agility Very Close d4 phy
Gain advantage on: flit
Brief: When you take Major or greater damage, you drop out of it.
"""
ROWS = {
    row.values[0]: dict(zip(row.headings, row.values, strict=True))
    for row in records(lines_of(enumerate(BOOK.splitlines())))
}


def take(fight, name, **filed):
    row = ROWS[name]
    written = row.get("Features") or row["Foundations"]
    features = tuple(read_feature(one["name"], one["text"], foe=False) for one in written)
    card = SavedCard(key="card", name=name, role=row["Domain"], features=features, **filed)
    fight.run(lambda turn: turn.put(card))
    fight.do("take_card", who=fight.ann, saved="card")
    return next((own.id for own in fight.sheet(fight.ann).features if own.name == name), None)


@pytest.fixture(params=["thresholds", "pressure"])
def fight(request):
    return Fight(request.param)


@pytest.mark.parametrize(("level", "proficiency"), [(1, 1), (4, 2), (5, 3), (10, 4)])
def test_proficiency_starts_at_the_tier_and_follows_it(fight, level, proficiency):
    fight.do("add_character", name="Cy", level=level)
    cy = next(one.key for one in fight.table.characters if one.name == "Cy")
    assert fight.sheet(cy).proficiency == proficiency
    fight.do("edit", who=cy, level=2)
    assert fight.sheet(cy).proficiency == 2


def test_a_subclass_brings_its_spellcast_trait(fight):
    assert ROWS["Way of the Reed"]["Spellcast trait"] == "Instinct"
    fight.do("edit", who=fight.ann, spellcast="")
    take(fight, "Way of the Reed", spellcast="instinct")
    assert fight.sheet(fight.ann).spellcast == "instinct"


def test_a_spellcast_weapon_counts_each_bonus_once(fight):
    rod = SavedWeapon(key="rod", name="Rod", weapon=Weapon(name="Rod", trait="spellcast"))
    fight.run(lambda turn: turn.put(rod))
    fight.do("take_weapon", who=fight.ann, saved="rod")
    fight.give(fight.ann, "Keen", mechanisms=[{"effect": "attack"}, {"effect": "spellcast", "amount": 2}])
    sheet = fight.sheet(fight.ann)
    fight.do("swing", who=fight.ann, weapon=sheet.weapons[-1].id, targets=[fight.ogre], dice="2 1")
    assert sheet.attack_bonus(sheet.weapons[-1]) == 6
    assert "rolls 9" in fight.receipt


def test_a_form_gives_its_numbers_attack_and_features_only_while_it_lasts(fight):
    before = fight.sheet(fight.ann)
    brute, mayfly = take(fight, "Marsh Brute"), take(fight, "Mayfly")
    assert ROWS["Marsh Brute"]["Level"] == "2"
    assert fight.sheet(fight.ann).thresholds == before.thresholds
    fight.do("use", who=fight.ann, feature=brute)
    now = fight.sheet(fight.ann)
    assert (now.evasion, now.thresholds[-1], now.stress_marked) == (
        before.evasion + 1,
        before.thresholds[-1] + 2,
        1,
    )
    fight.do("swing", who=fight.ann, weapon="form", targets=[fight.ogre], dice="5 4 3 1 1")
    assert "rolls 14" in fight.receipt
    assert "deals 4 physical with Marsh Brute" in fight.receipt
    fight.do("use", who=fight.ann, feature=mayfly)
    now = fight.sheet(fight.ann)
    assert (now.evasion, now.thresholds, now.arms[0].range) == (
        before.evasion + 3,
        before.thresholds,
        "Very Close",
    )
    fight.do("hit", targets=[fight.ann], amount=now.thresholds[-2], direct=True)
    assert fight.sheet(fight.ann).arms == before.arms
    fight.do("drop_feature", who=fight.ann, id=brute)
    assert [own.name for own in fight.sheet(fight.ann).features] == ["Mayfly"]


def test_a_form_takes_over_from_the_feature_that_grants_it(fight):
    fight.give(fight.ann, "Beastform", cost={"stress": 1}, state={})
    take(fight, "Mayfly")
    assert [own.name for own in fight.sheet(fight.ann).features if own.move.playable] == ["Mayfly"]
