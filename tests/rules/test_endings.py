"""Conditions that end by themselves, at an event or by a roll to break free."""

import pytest

from combat.rules.refusal import Refusal
from combat.rules.thresholds.grammar.sentences import read
from tests.support.fight import Fight

BURRS = (
    "When the Thicket succeeds on an attack, give the target a burr token. If a target has any burr tokens, "
    "they are Restrained. If a target has 2 or more burr tokens, they are also Vulnerable. All burr tokens "
    "can be removed by succeeding on a Finesse Roll (10 + the number of burr tokens)."
)


@pytest.fixture
def fight():
    return Fight()


def afflict(fight, until, who=None, by=None, condition="Restrained"):
    by, who = by or fight.ogre, who or fight.ann
    text = f"The target is {condition} {until}."
    fight.do("use", who=by, feature=fight.learn(text, f"Grip {fight.seq}", by), targets=[who])
    return fight.seq


def break_free(fight, frees, dice, trait="agility", **args):
    fight.do("roll", fight.player("Ann"), who=fight.ann, trait=trait, frees=frees, dice=dice, **args)


@pytest.mark.parametrize(
    ("until", "words"),
    [
        ("until they next act", "until the next action"),
        ("until their next rest or they clear a Stress", "until Stress is cleared, or a rest"),
        ("until the Ogre takes Severe damage", "until the attacker takes Severe damage"),
        ("until they break free with a successful Agility Roll (13)", "until a successful Agility roll (13)"),
        ("until they succeed on a Finesse or Strength Roll", "until a successful Finesse or Strength roll"),
        ("until the scene ends or the tide turns", "until the scene ends"),
        ("until a PC succeeds on an Instinct Roll (14)", ""),
        ("until they clear a HP and leave the water", ""),
        ("until they roll with Hope twice", ""),
        ("until they clear 2 HP", ""),
        ("and cannot speak until they next act", ""),
    ],
)
def test_an_ending_is_read_only_if_it_is_enough_by_itself(until, words):
    impact = read(f"The target is Restrained {until}.", foe=True).move.target
    assert (impact.conditions, str(impact.until)) == (("Restrained",), words)


def roll(dice):
    return lambda fight: fight.do("roll", who=fight.ann, dice=dice)


def swing(dice):
    return lambda fight: fight.do("swing", who=fight.ann, targets=[fight.ogre], dice=dice)


def hurt_the_ogre(amount):
    return lambda fight: fight.do("hit", targets=[fight.ogre], amount=amount)


def clear(track):
    return lambda fight: fight.do("clear", targets=[fight.ann], track=track)


def react(fight):
    fight.do("roll", who=fight.ann, reaction=True, dice="9 2")


def fell_the_ogre(fight):
    fight.do("mark", targets=[fight.ogre], track="hp", amount=8)


def rest(fight):
    fight.do("rest", kind="short")
    fight.do("finish_rest")


def end_scene(fight):
    fight.do("end_scene")


@pytest.mark.parametrize(
    ("until", "not_by", "by"),
    [
        ("until they next act", react, roll("1 2")),
        ("until their next roll with Hope", roll("1 2"), roll("2 1")),
        ("until their next successful attack", swing("2 1"), swing("11 12")),
        ("until they clear a HP", clear("stress"), clear("hp")),
        ("until they clear a Stress", end_scene, clear("stress")),
        ("until they take damage", react, lambda fight: fight.do("hit", targets=[fight.ann], amount=1)),
        ("until the scene ends", roll("2 1"), end_scene),
        ("until their next rest", end_scene, rest),
        ("until the Ogre takes Major damage", hurt_the_ogre(7), hurt_the_ogre(15)),
        ("until the Ogre takes Severe damage", hurt_the_ogre(14), hurt_the_ogre(15)),
        ("until the Ogre takes Severe damage", hurt_the_ogre(14), fell_the_ogre),
        ("until the Ogre is defeated", hurt_the_ogre(15), fell_the_ogre),
        ("until they succeed on an Agility Roll", roll("12 11"), end_scene),
    ],
)
@pytest.mark.parametrize("condition", ["Restrained", "Chilled"])
def test_a_condition_ends_at_its_own_event(fight, until, not_by, by, condition):
    fight.do("mark", targets=[fight.ann], track="hp")
    fight.do("stress", targets=[fight.ann])
    afflict(fight, until, condition=condition)
    not_by(fight)
    assert fight.sheet(fight.ann).conditions == (condition,)
    by(fight)
    assert (fight.sheet(fight.ann).conditions, fight.sheet(fight.ann).lasting) == ((), ())
    assert f"Ann is no longer {condition}." in fight.told


def test_a_foe_is_freed_by_its_next_move_and_woken_only_by_a_later_hit(fight):
    afflict(fight, "until they next act", fight.ogre, fight.ann)
    lull = "Make a Spellcast Roll against a target. On a success, they take 3 magic damage and become Asleep"
    spell = fight.learn(f"{lull} until they take damage.")
    fight.do("use", who=fight.ann, feature=spell, targets=[fight.ogre], dice="12 11")
    assert fight.sheet(fight.ogre).conditions == ("Restrained", "Asleep")
    fight.do("strike", by=fight.ogre, targets=[fight.bo], dice="1")
    assert fight.sheet(fight.ogre).conditions == ("Asleep",)
    fight.do("hit", targets=[fight.ogre], amount=1)
    assert fight.sheet(fight.ogre).conditions == ()


def test_breaking_free_meets_the_foes_difficulty_in_secret(fight):
    grip = afflict(fight, "until they break free with a successful Agility Roll")
    with pytest.raises(Refusal, match="takes a roll of Agility"):
        break_free(fight, grip, "12 11", "knowledge")
    break_free(fight, grip, "6 4", difficulty=2)
    assert ("rolls 12: a failure, with Hope" in fight.told, "13" in fight.told) == (True, False)
    assert fight.sheet(fight.ann).conditions == ("Restrained",)
    break_free(fight, grip, "4 7")
    assert (fight.sheet(fight.ann).conditions, fight.fear) == ((), 4)
    with pytest.raises(Refusal, match="no longer has that"):
        break_free(fight, grip, "4 7")


def test_a_reroll_can_break_free(fight):
    luck = fight.give(fight.ann, "Luck", retry={})
    grip = afflict(fight, "until they break free with a successful Agility Roll (15)")
    break_free(fight, grip, "1 2")
    fight.do("second_chance", who=fight.ann, prompt=fight.seq, feature=luck, way="both", dice="7 6")
    assert fight.sheet(fight.ann).conditions == ()


@pytest.mark.parametrize(
    ("until", "rerolls", "left"),
    [
        ("until their next roll with Hope", ["1 2"], ("Restrained",)),
        ("until their next roll with Hope", ["3 1"], ()),
        ("until their next roll with Hope", ["3 1", "1 2"], ("Restrained",)),
        ("until their next roll with Hope", ["1 2", "3 1"], ()),
        ("until they next act", ["1 2"], ()),
    ],
)
def test_only_the_roll_that_stands_ends_a_condition(fight, until, rerolls, left):
    luck = fight.give(fight.ann, "Luck", retry={})
    afflict(fight, until)
    lasting = fight.sheet(fight.ann).lasting
    fight.do("roll", who=fight.ann, difficulty=15, dice="2 1")
    for dice in rerolls:
        fight.do("second_chance", who=fight.ann, prompt=fight.seq, feature=luck, way="both", dice=dice)
    sheet = fight.sheet(fight.ann)
    assert (sheet.conditions, sheet.lasting) == (left, lasting if left else ())
    assert ("is Restrained again" in fight.told) == bool(left)


def test_with_its_source_gone_the_roll_needs_a_difficulty(fight):
    grip = afflict(fight, "until they break free with a successful Agility Roll")
    fight.do("remove", who=fight.ogre)
    with pytest.raises(Refusal, match="Ask the GM"):
        break_free(fight, grip, "6 4")
    break_free(fight, grip, "6 4", difficulty=12)
    assert fight.sheet(fight.ann).conditions == ()


def test_a_condition_from_two_moves_lasts_until_both_end(fight):
    afflict(fight, "until they next act")
    afflict(fight, "until they clear a HP", by=fight.foe("Troll"))
    roll("1 2")(fight)
    assert fight.sheet(fight.ann).ending_of("Restrained") == "until HP is cleared"


@pytest.mark.parametrize("first", [True, False])
def test_a_condition_that_is_also_given_with_no_end_has_none(fight, first):
    for until in ("until they next act", "for now")[:: 1 if first else -1]:
        afflict(fight, until)
    roll("1 2")(fight)
    assert fight.sheet(fight.ann).conditions == ("Restrained",)


def test_a_condition_that_is_tapped_off_leaves_no_ending_behind(fight):
    afflict(fight, "until they next act")
    for on in (False, True):
        fight.do("condition", who=fight.ann, name="restrained", on=on)
    roll("1 2")(fight)
    assert fight.sheet(fight.ann).conditions == ("Restrained",)


def test_tokens_mount_with_each_hit_and_go_together(fight):
    fight.learn(BURRS, "Burrs", fight.ogre)
    seen = []
    for _ in range(3):
        fight.do("strike", by=fight.ogre, targets=[fight.ann], dice="19 19 1"[3 * (len(seen) < 2) :])
        (held,) = fight.sheet(fight.ann).lasting
        seen.append((held.token_badge, held.ending.difficulty, fight.sheet(fight.ann).conditions))
    both = ("Restrained", "Vulnerable")
    assert seen == [("Burr 1", 11, ("Restrained",)), ("Burr 2", 12, both), ("Burr 3", 13, both)]
    break_free(fight, held.since, "7 5", "finesse")
    assert fight.sheet(fight.ann).conditions == both
    break_free(fight, held.since, "7 6", "finesse")
    assert (fight.sheet(fight.ann).conditions, "Ann is rid of Burr 3." in fight.told) == ((), True)


def test_an_ending_is_corrected_a_part_at_a_time(fight):
    feature = fight.learn("The target is Restrained until they next act.", "Grip", fight.ogre)
    fight.do("correct_move", who=fight.ogre, id=feature, target={"until": {"traits": ["strength"]}})
    summary = fight.sheet(fight.ogre).features[-1].summary
    assert summary == "Restrained until a successful Strength roll, or the next action"
