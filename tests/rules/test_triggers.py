"""Foes' reactions: when they happen by themselves, and when they are offered."""

import pytest

from combat.rules.refusal import Refusal
from tests.support.fight import Fight


@pytest.fixture
def fight():
    return Fight()


@pytest.mark.parametrize(("dodgers", "gained"), [((), 2), (("Ann",), 2), (("Bo",), 2), (("Ann", "Bo"), 0)])
def test_an_attacker_gains_once_and_only_from_a_hit_that_stands(fight, dodgers, gained):
    heroes = {"Ann": fight.ann, "Bo": fight.bo}
    for who in heroes.values():
        fight.give(who, "Sidestep", mechanisms=[{"effect": "dodge", "amount": 3, "cost": {"hope": 1}}])
    parts = {"trigger": "hits", "automatic": True, "user": {"fear": 1}, "target": {"stress": "1"}}
    fight.give(fight.ogre, "Gloat", "reaction", **parts)
    sweep = fight.give(fight.ogre, "Sweep", roll="attack", damage={"dice": "6"}, user={"fear": 1})
    prompt = fight.do("use", who=fight.ogre, feature=sweep, targets=[*heroes.values()], dice="9").seq
    assert fight.fear == 3
    assert fight.sheet("Ann").veiled().waiting[0].success is None
    for name, who in heroes.items():
        dodges = name in dodgers
        command, args = ("answer_with", {"feature": "Sidestep"}) if dodges else ("answer", {"slots": 0})
        fight.do(command, fight.player(name), who=who, prompt=prompt, **args)
        assert fight.sheet(who).stress_marked == (0 if dodges else 1)
    assert fight.fear == 3 + gained


def test_an_attacker_gains_at_once_if_any_target_cannot_dodge(fight):
    fight.give(fight.ann, "Sidestep", mechanisms=[{"effect": "dodge", "amount": 3, "cost": {"hope": 1}}])
    fight.give(fight.ogre, "Gloat", "reaction", trigger="hits", automatic=True, user={"fear": 1})
    prompt = fight.do("strike", by=fight.ogre, targets=[fight.ann, fight.bo], dice="9 4").seq
    assert fight.fear == 4
    fight.do("answer", who=fight.ann, prompt=prompt, slots=0)
    assert fight.fear == 4


@pytest.mark.parametrize(
    ("trigger", "short_of_it", "enough"),
    [("is_hit", 0, 1), ("major", 7, 8), ("severe", 14, 15), ("marks_hp", 0, 1), ("two_hp", 7, 8)],
)
def test_a_wound_offers_its_reaction(fight, trigger, short_of_it, enough):
    fight.give(fight.ogre, "Lash", "reaction", trigger=trigger, cost={"stress": 1}, damage={"dice": "3"})
    fight.do("hit", targets=[fight.ogre], amount=short_of_it)
    assert fight.offered == []
    fight.do("hit", fight.player("Ann"), targets=[fight.ogre], amount=enough, by=fight.ann)
    assert [(offer.name, offer.target) for offer in fight.one("offers").open] == [("Lash", fight.ann)]
    assert "Lash" not in fight.told
    fight.do("pass_offer", who=fight.ogre, feature="Lash")
    assert (fight.offered, fight.told) == ([], "")
    with pytest.raises(Refusal, match="no longer on offer"):
        fight.do("pass_offer", who=fight.ogre, feature="Lash")


def test_a_defeated_foe_has_its_last_word_and_nothing_else(fight):
    burst = fight.give(fight.ogre, "Burst", "reaction", trigger="last_hp", damage={"dice": "5"})
    fight.do("mark", targets=[fight.ogre], track="hp", amount=8)
    assert fight.offered == ["Burst"]
    fight.do("use", who=fight.ogre, feature=burst, targets=[fight.ann])
    assert (fight.offered, fight.sheet(fight.ann).hp_marked) == ([], 2)
    with pytest.raises(Refusal, match="is defeated"):
        fight.do("strike", by=fight.ogre, targets=[fight.ann])


def test_a_roll_with_fear_offers_what_can_be_paid_until_the_next_roll(fight):
    fight.give(fight.ogre, "Jeer", "reaction", trigger="fear_roll", cost={"fear": 4}, target={"stress": "1"})
    fight.give(fight.ogre, "Dear", "reaction", trigger="fear_roll", cost={"fear": 5}, target={"stress": "1"})
    fight.give(fight.ogre, "Mock", "reaction", trigger="fear_failure", target={"stress": "1"})
    fight.do("roll", who=fight.ann, difficulty=5, dice="2 9")
    assert fight.offered == ["Jeer"]
    fight.do("roll", who=fight.ann, dice="9 2")
    assert fight.offered == []
    fight.do("roll", who=fight.ann, difficulty=20, dice="2 9")
    assert fight.offered == ["Jeer", "Dear", "Mock"]
    fight.do("remove", who=fight.ogre)
    assert fight.offered == []


def test_drawing_blood_counts_once_the_hero_has_answered(fight):
    fight.give(fight.ogre, "Thirst", "reaction", trigger="wounds", automatic=True, user={"fear": 1})
    fight.do("add_armor", who=fight.ann, armor={"major": 3, "severe": 9, "score": 3})
    for slots, fear in ((1, 3), (0, 4)):
        prompt = fight.do("strike", by=fight.ogre, targets=[fight.ann], dice="15 1").seq
        fight.do("answer", fight.player("Ann"), who=fight.ann, prompt=prompt, slots=slots)
        assert fight.fear == fear
