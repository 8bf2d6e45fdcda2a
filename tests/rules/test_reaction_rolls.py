"""Reaction rolls: who is asked, in what order, and what a player may know."""

import pytest

from combat.rules.refusal import Refusal
from combat.screens import visibility
from tests.support.fight import MAUL, SLIDE, Fight


@pytest.fixture
def fight():
    return Fight()


def test_a_reaction_roll_waits_in_order_with_hits_and_is_made_once(fight):
    fight.do("add_armor", who=fight.ann, armor={"major": 3, "severe": 9, "score": 3})
    first = fight.do("hit", targets=[fight.ann], amount=9).seq
    asked = fight.do("use", targets=[fight.ann], roll="reaction", difficulty=12, amount=20, half=True).seq
    with pytest.raises(Refusal, match="no longer waiting"):
        fight.do("react", who=fight.ann, prompt=asked)
    fight.do("answer", who=fight.ann, prompt=first, slots=0)
    with pytest.raises(Refusal, match="makes the reaction roll first"):
        fight.do("answer", who=fight.ann, prompt=asked, slots=0)
    assert fight.react(fight.ann, outcome="pass").cause == asked
    assert (fight.sheet(fight.ann).prompt, fight.sheet(fight.ann).waiting[0].damage) == ("armor", 10)
    with pytest.raises(Refusal, match="no longer waiting"):
        fight.do("react", who=fight.ann, prompt=asked)


def test_an_experience_and_advantage_add_to_a_reaction_roll(fight):
    fight.do("use", targets=[fight.ann], roll="reaction", trait="agility", difficulty=12, amount=20)
    fight.react(fight.ann, experiences=["Poacher"], edge="advantage", dice="2 3 3")
    assert "rolls 12: a success" in fight.receipt
    assert (fight.sheet(fight.ann).hope, fight.sheet(fight.ann).hp_marked, fight.fear) == (1, 0, 3)


def test_the_gm_rolls_for_all(fight):
    fight.do("use", targets=[fight.ann, fight.bo], roll="reaction", difficulty=12, amount=5)
    fight.do("react_all", dice="1 2 9 8")
    assert [fight.sheet(key).hp_marked for key in (fight.ann, fight.bo)] == [2, 0]
    with pytest.raises(Refusal, match="No reaction roll is waiting"):
        fight.do("react_all")


def test_only_those_hit_make_the_reaction_roll_that_follows_an_attack(fight):
    fight.do("edit", who=fight.bo, evasion=20)
    maul = fight.give(fight.ogre, "Maul", **MAUL)
    fight.do("use", who=fight.ogre, feature=maul, targets=[fight.ann, fight.bo], dice="12 3")
    assert [fight.sheet(key).prompt for key in (fight.ann, fight.bo)] == ["reaction", ""]
    fight.react(fight.ann, outcome="critical")
    assert fight.sheet(fight.ann).hp_marked == 2


def test_a_foe_reacts_at_once_with_a_d20(fight):
    other = fight.foe("Imp")
    fight.do(
        "use", targets=[fight.ogre, other], roll="reaction", difficulty=12, amount=16, half=True, dice="11 12"
    )
    assert [fight.sheet(key).hp_marked for key in (fight.ogre, other)] == [3, 2]


def test_a_player_is_not_sent_the_damage_or_a_secret_difficulty(fight):
    fight.do("use", who=fight.ogre, feature=fight.give(fight.ogre, "Slide", **SLIDE), targets=[fight.ann])
    viewer = visibility.Viewer("player", "seat", frozenset([fight.ann]))
    (hit,) = visibility.record(fight[fight.ann], viewer, fight.table).sheet.waiting
    assert (hit.damage, hit.ask.difficulty, hit.ask.name) == (0, 0, "Slide")
    assert not hit.ask.failure
    assert fight.told == "Ogre uses Slide. Ann must make an Agility reaction roll."


def test_a_reaction_roll_does_not_name_a_hidden_foes_move(fight):
    lurker = fight.foe("Lurker", hidden=True)
    spit = fight.give(lurker, "Lurker's Spit", reaction={"trait": "agility"}, damage={"dice": "6"})
    fight.do("use", who=lurker, feature=spit, targets=[fight.ann])
    assert "Lurker" not in fight.told + repr(fight.sheet(fight.ann).veiled())
    fight.react(fight.ann)
    assert "rolls" in fight.told
    assert "Lurker" not in fight.told
