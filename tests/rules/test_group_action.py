"""Helpers make reaction rolls, and each moves the leader's roll by one."""

import pytest

from combat.rules.refusal import Refusal
from tests.support.fight import Fight


@pytest.fixture
def fight():
    fight = Fight()
    fight.cy = fight.add("Cy", fight.sheet(fight.bo))
    fight.do("group_action", who=fight.ann, helpers=[fight.ann, fight.bo, fight.cy], difficulty=12)
    return fight


@pytest.mark.parametrize(
    ("bo", "cy", "outcome"),
    [("7 3", "1 1", "13: a success"), ("7 3", "7 2", "11: a failure"), ("1 2", "7 2", "9: a failure")],
)
def test_each_success_adds_one_and_each_failure_takes_one(fight, bo, cy, outcome):
    fight.react(fight.bo, trait="agility", dice=bo)
    fight.react(fight.cy, trait="agility", dice=cy)
    assert (fight.sheet(fight.bo).hope, fight.fear) == (2, 3)
    fight.do("roll", fight.player("Ann"), who=fight.ann, trait="agility", dice="5 4")
    assert f"rolls {outcome}, with Hope" in fight.told
    fight.do("roll", who=fight.ann, trait="agility", dice="5 4")
    assert "rolls 11 with Hope" in fight.told


def test_the_leader_waits_for_every_helper_who_still_stands(fight):
    fight.react(fight.bo, outcome="pass")
    with pytest.raises(Refusal, match="still waits for Cy"):
        fight.do("swing", who=fight.ann, targets=[fight.ogre])
    fight.do("mark", targets=[fight.cy], track="hp", amount=6)
    fight.do("swing", who=fight.ann, targets=[fight.ogre], dice="6 4 1 1")
    assert "rolls 13: a hit" in fight.told


def test_it_needs_a_helper_and_ends_with_the_scene(fight):
    with pytest.raises(Refusal, match="others to help"):
        fight.do("group_action", who=fight.bo, helpers=[fight.bo], difficulty=12)
    with pytest.raises(Refusal, match="already leading"):
        fight.do("group_action", who=fight.ann, helpers=[fight.bo], difficulty=12)
    fight.do("end_scene")
    fight.react(fight.bo, outcome="pass")
    assert fight.sheet(fight.ann).leading is None
