"""Weapons and features that add damage dice, or throw one away."""

import pytest

from tests.support.fight import Fight


@pytest.fixture(params=["thresholds", "pressure"])
def fight(request):
    return Fight(request.param)


def take_up(fight, text, **weapon):
    fight.do("add_weapon", who=fight.ann, weapon={"name": "Maul", "damage": "d10+1", "text": text} | weapon)
    return fight.sheet(fight.ann).weapons[-1].id


def swing(fight, weapon, dice):
    fight.do("swing", fight.player("Ann"), who=fight.ann, weapon=weapon, targets=[fight.ogre], dice=dice)
    return fight.receipt


def test_a_spare_die_drops_the_lowest_of_its_own_weapon_alone(fight):
    maul = take_up(fight, "Hefty: On a hit, roll one more damage die and drop the lowest.")
    assert "deals 15 physical with Maul. 2d10+1: 9 + 5 + 1 (a 2 is discarded)" in swing(
        fight, maul, "9 7 9 2 5"
    )
    assert "2d8+3: 1 + 1 + 3." in swing(fight, "w1", "9 7 1 1")


def test_a_highest_face_adds_a_die(fight):
    maul = take_up(fight, "Cruel: When you roll the highest value on a damage die, roll another damage die.")
    fight.do("swing", who=fight.ann, weapon=maul, targets=[fight.ogre], dice="9 7 10 2 4")
    assert "deals 17 physical" in fight.receipt


@pytest.mark.parametrize(("dice", "dealt"), [("9 7 1 1", 5), ("7 9 1 1 6", 11)])
def test_dice_for_fear_are_added_only_with_fear(fight, dice, dealt):
    text = "When you succeed with Fear on an attack, deal an additional 1d6 damage."
    fight.do("add_feature", who=fight.ann, feature={"name": "Dread", "text": text})
    assert not fight.sheet(fight.ann).features[0].move.playable
    assert f"deals {dealt} physical" in swing(fight, "w1", dice)


def test_a_paired_weapon_adds_to_the_other_if_that_is_for_melee(fight):
    maul = take_up(fight, "", range="Melee")
    text = "Twin: +2 to primary weapon damage to targets within Melee range"
    knife = take_up(fight, text, name="Knife", range="Melee")
    for weapon, dealt in ((maul, 5), (knife, 3), ("w1", 5)):
        assert f"deals {dealt} physical" in swing(fight, weapon, "9 7 1 1")


def test_more_proficiency_is_more_of_the_weapons_dice(fight):
    text = "Mark a Stress to make an attack against a target. "
    text += "On a success, gain a +2 bonus to your Proficiency for this attack."
    fight.do("add_feature", who=fight.ann, feature={"name": "Lunge", "text": text})
    lunge = fight.sheet(fight.ann).features[0].id
    fight.do("use", who=fight.ann, feature=lunge, targets=[fight.ogre], dice="9 7 1 1 1 1")
    assert "4d8+3: 1 + 1 + 1 + 1 + 3" in fight.receipt


def test_a_spell_whose_damage_is_unread_takes_typed_dice(fight):
    spell = fight.give(fight.ann, "Surge", roll="attack", trait="spellcast")
    fight.do("use", who=fight.ann, feature=spell, targets=[fight.ogre], extra="2d10", dice="9 7 4 5")
    assert "deals 9 magic" in fight.receipt
