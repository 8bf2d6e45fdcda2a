"""A roll that did not succeed, changed afterwards by its maker's feature or an ally's."""

from random import Random

import pytest

from combat.rules.countdowns import Countdown
from combat.rules.refusal import Refusal
from combat.rules.thresholds.playing.misses import chances
from combat.screens import visibility
from tests.support.fight import Fight

LUCK = "After you or an ally makes an action roll, you can spend 2 Hope to reroll the Duality Dice."
NUDGE = "When an ally fails a roll, you can mark a Stress to reroll either their Hope or Fear Die."
SURE = "When you roll a 1 on your Hope Die, you may reroll it."


@pytest.fixture
def fight():
    return Fight()


def swing(fight, dice, **args):
    fight.do("use", fight.player("Ann"), who=fight.ann, targets=[fight.ogre], dice=dice, **args)


def take(fight, name, feature, way="both", **args):
    args = {"prompt": fight.one("miss").seq} | args
    fight.do("second_chance", fight.player(name), who=fight[name].key, feature=feature, way=way, **args)


def ways(fight, name, open_sheets=True):
    return [chance.words for chance in chances(fight[name], fight.one("miss"), open_sheets)]


def test_a_reroll_takes_back_the_fear_and_the_ticks_and_plays_the_hit(fight):
    luck = fight.learn(LUCK, who=fight.bo)
    gore = fight.give(
        fight.ann,
        "Gore",
        rider=True,
        cost={"hope": 1, "on_success": True},
        damage={"standard": True, "dice": "4"},
    )
    fight.do("countdown", name="Flood", start=3, kind="consequence", secret=True)
    swing(fight, "1 2", adding=[gore], experiences=["Poacher"])
    assert "Flood triggers" in fight.receipt
    assert visibility.record(fight.one("ticked"), visibility.PARTY, fight.table) is None
    take(fight, "Bo", luck, dice="6 3 2 2")
    assert "rolls 13: a hit, with Hope" in fight.receipt
    assert "deals 11 physical with Bow" in fight.receipt
    assert [fight.sheet(key).hope for key in (fight.ann, fight.bo)] == [1, 0]
    assert (fight.fear, [one.left for one in fight.table.all(Countdown)]) == (3, [3])
    assert fight.table.get("miss") is None


def test_one_die_is_rolled_again_and_a_miss_with_hope_gives_its_hope_back(fight):
    nudge = fight.learn(NUDGE, who=fight.bo)
    swing(fight, "2 1")
    assert ways(fight, "Bo") == ["Reroll the Hope Die · 1 Stress", "Reroll the Fear Die · 1 Stress"]
    assert ways(fight, "Bo", open_sheets=False) == ways(fight, "Ann") == []
    take(fight, "Bo", nudge, "fear", dice="4")
    assert "rolls 8: a miss, with Fear" in fight.receipt
    assert (fight.sheet(fight.ann).hope, fight.fear) == (2, 4)


def test_stored_dice_are_added_one_after_another(fight):
    fight.give(fight.ann, "Omens", pool={"die": 4, "rolled": True})
    fight.do("change_count", who=fight.ann, id="Omens", change=2, dice="1 3")
    swing(fight, "3 4")
    take(fight, "Ann", "Omens", "3")
    assert "rolls 12: a miss" in fight.receipt
    assert ways(fight, "Ann") == ["Add the 1"]
    take(fight, "Ann", "Omens", "1")
    assert "rolls 13: a hit, with Fear" in fight.receipt
    assert (fight.sheet(fight.ann).features[0].dice, fight.fear) == ((), 4)


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        (
            "When an Experience of yours falls short, you can mark a Stress to reroll.",
            {"experiences": ["Poacher"]},
        ),
        ("When you make a Finesse Roll, you can spend a Hope to reroll your Hope Die.", {"trait": "finesse"}),
    ],
)
def test_some_are_only_for_some_rolls(fight, text, roll):
    fight.learn(text)
    fight.do("roll", who=fight.ann, dice="2 1")
    assert fight.table.get("miss") is None
    fight.do("roll", who=fight.ann, dice="2 1", **roll)
    assert len(ways(fight, "Ann")) == 1


@pytest.mark.parametrize(
    ("text", "for_attack", "for_action"),
    [
        ("If you miss, you can mark a Stress to reroll your attack.", 1, 0),
        ("After you make an action roll to haggle, spend a Hope to reroll the Hope or Fear Die.", 0, 2),
    ],
)
def test_some_are_only_for_attacks_and_some_never(fight, text, for_attack, for_action):
    fight.learn(text)
    swing(fight, "2 1")
    assert len(ways(fight, "Ann")) == for_attack
    fight.do("roll", who=fight.ann, dice="2 1")
    assert len(ways(fight, "Ann")) == for_action


def test_giving_up_a_quarry_buys_a_reroll_against_it_alone(fight):
    hunt = fight.learn(
        "Spend 2 Hope and make an attack against a target. On a success, make the target your Quarry. "
        "When you deal damage to them, they mark a Stress. "
        "When you miss an attack against them, you can end this hunt to reroll your dice."
    )
    swing(fight, "5 9 1 1", feature=hunt)
    fight.do("use", who=fight.ann, targets=[fight.foe("Imp")], dice="1 2")
    assert ways(fight, "Ann") == []
    swing(fight, "1 2")
    assert (fight.sheet(fight.ann).hope, ways(fight, "Ann")) == (0, ["Reroll · ends Quarry"])
    take(fight, "Ann", hunt, dice="5 9 1 1")
    assert "a hit, with Fear" in fight.receipt
    assert (fight.sheet(fight.ogre).conditions, fight.sheet(fight.ogre).stress_marked) == ((), 0)


class Loaded(Random):
    def __init__(self, *faces):
        super().__init__()
        self.faces = iter(faces)

    def randint(self, low, high):
        return next(self.faces)


@pytest.mark.parametrize(
    ("faces", "typed", "sums"),
    [
        ((1, 5, 9), None, "Hope 9 (a 1 rolled again) + Fear 5"),
        ((1, 5, 1), None, "Hope 1 (a 1 rolled again) + Fear 5"),
        ((2, 1), None, "Hope 2 + Fear 1"),
        ((1, 1), None, "critical success. Hope 1 + Fear 1"),
        ((), "1 5", "Hope 1 + Fear 5"),
    ],
    ids=["a 1", "only once", "a 2", "a critical stands", "real dice"],
)
@pytest.mark.parametrize("reaction", [False, True])
def test_a_1_on_the_hope_die_is_rolled_again_by_itself(fight, faces, typed, sums, reaction):
    fight.learn(SURE)
    fight.chance = Loaded(*faces)
    fight.do("roll", who=fight.ann, reaction=reaction, **{"dice": typed} if typed else {})
    assert sums in fight.receipt


@pytest.mark.parametrize(("way", "faces", "hope"), [("hope", (1, 4), "4 (a 1"), ("fear", (3,), "1 +")])
def test_that_goes_for_a_reroll_of_the_hope_die_too(fight, way, faces, hope):
    fight.learn(SURE)
    nudge = fight.learn(NUDGE, who=fight.bo)
    swing(fight, "1 2")
    fight.chance = Loaded(*faces)
    take(fight, "Bo", nudge, way)
    assert f"Hope {hope}" in fight.receipt


@pytest.mark.parametrize("later", ["strike", "roll", "end_scene", "rest"])
def test_the_moment_passes(fight, later):
    luck = fight.learn(LUCK)
    swing(fight, "2 1")
    prompt = fight.seq
    args = {
        "strike": {"by": fight.ogre, "targets": [fight.bo]},
        "roll": {"who": fight.bo},
        "rest": {"kind": "short"},
    }
    fight.do(later, **args.get(later, {}))
    with pytest.raises(Refusal, match="too late"):
        take(fight, "Ann", luck, prompt=prompt)


def test_a_miss_stands_whatever_damage_was_typed(fight):
    fight.learn(LUCK)
    swing(fight, "2 1", extra=9999)
    assert "a miss" in fight.receipt
