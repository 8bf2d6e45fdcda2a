"""Two heroes roll, keep one roll, and deal one hit."""

import pytest

from combat.rules.countdowns import Countdown
from combat.rules.refusal import Refusal
from tests.support.fight import Fight


@pytest.fixture
def fight():
    fight = Fight()
    fight.do("hope", who=fight.ann, change=2)
    fight.do("tag_team", fight.player("Ann"), who=fight.ann, ally=fight.bo)
    return fight


def act(fight, name, dice, **args):
    args = {"targets": [fight.ogre]} | args
    fight.do("use", fight.player(name), who=fight[name].key, dice=dice, **args)


def finish(fight, command, name="Bo", **args):
    fight.do(command, fight.player(name), who=fight[name].key, prompt=fight.one("team").seq, **args)


def hopes(fight):
    return [fight.sheet(key).hope for key in (fight.ann, fight.bo)]


def test_the_better_roll_counts_for_both_and_their_damage_is_one_hit(fight):
    fight.do("countdown", name="Flood", start=3)
    act(fight, "Ann", "1 2")
    act(fight, "Bo", "7 3 2", edge="advantage")
    assert [roll.outcome for roll in fight.one("team").rolls] == ["5 with Fear", "14 with Hope"]
    assert (hopes(fight), fight.fear, fight.sheet(fight.ogre).hp_marked) == ([1, 2], 3, 0)
    finish(fight, "choose_roll", "Ann", of=fight.bo, dice="2 2 3 2")
    assert "Together they deal 15." in fight.told
    assert [line.taken for line in fight.turn.lines if line.taken] == [3]
    assert (hopes(fight), fight.fear) == ([2, 3], 3)
    assert [one.left for one in fight.table.all(Countdown)] == [2]
    assert fight.table.get("team") is None


def test_a_roll_with_fear_gives_a_fear_for_each(fight):
    act(fight, "Ann", "1 2")
    act(fight, "Bo", "1 3")
    finish(fight, "choose_roll", of=fight.ann)
    assert (hopes(fight), fight.fear, fight.sheet(fight.ogre).hp_marked) == ([1, 2], 5, 0)


def test_a_critical_adds_to_the_damage_of_both(fight):
    act(fight, "Ann", "2 2")
    act(fight, "Bo", "1 3")
    finish(fight, "choose_roll", of=fight.ann, dice="1 1 1 1")
    assert "Together they deal 42." in fight.told


def test_they_choose_the_type_and_each_move_keeps_its_effects(fight):
    ghost = fight.foe("Ghost", resist=("physical",))
    spell = {"damage": {"dice": "9", "types": ["magic"]}, "target": {"conditions": ["Restrained"]}}
    vines = fight.give(fight.bo, "Vines", roll="attack", trait="spellcast", **spell)
    act(fight, "Ann", "9 8", targets=[ghost])
    act(fight, "Bo", "1 2", feature=vines, targets=[ghost, fight.ogre])
    assert fight.one("team").types == ["physical", "magic"]
    finish(fight, "choose_roll", of=fight.ann, deals="magic", dice="2 2")
    assert [fight.sheet(key).hp_marked for key in (ghost, fight.ogre)] == [3, 2]
    assert fight.sheet(ghost).conditions == fight.sheet(fight.ogre).conditions == ("Restrained",)


def test_a_reaction_is_not_held_and_nobody_rolls_twice(fight):
    fight.do("roll", fight.player("Ann"), who=fight.ann, reaction=True)
    assert fight.one("team").rolls == ()
    act(fight, "Ann", "1 2")
    with pytest.raises(Refusal, match="has rolled for the tag team"):
        act(fight, "Ann", "9 8")
    with pytest.raises(Refusal, match="Both must roll"):
        finish(fight, "choose_roll", of=fight.ann)


def test_it_is_given_back_only_before_a_roll_and_comes_once_a_session(fight):
    finish(fight, "call_off_team")
    assert hopes(fight) == [4, 2]
    fight.do("tag_team", who=fight.ann, ally=fight.bo)
    act(fight, "Bo", "1 2")
    finish(fight, "call_off_team")
    assert hopes(fight) == [1, 2]
    with pytest.raises(Refusal, match="A tag team costs 3 Hope, and Bo holds only 2"):
        fight.do("tag_team", who=fight.bo, ally=fight.ann)
    fight.do("hope", who=fight.ann, change=2)
    with pytest.raises(Refusal, match="already begun a tag team this session"):
        fight.do("tag_team", who=fight.ann, ally=fight.bo)
    fight.do("start_session")
    fight.do("tag_team", who=fight.ann, ally=fight.bo)
    fight.do("end_scene")
    assert fight.table.get("team") is None


def test_only_its_own_players_finish_it(fight):
    cy = fight.add("Cy", fight.sheet(fight.bo))
    with pytest.raises(Refusal, match="over"):
        finish(fight, "call_off_team", "Cy")
    with pytest.raises(Refusal, match="already under way"):
        fight.do("tag_team", who=cy, ally=fight.bo)
