"""A roll that did not succeed, changed afterwards by its maker's feature or an ally's."""

import pytest

from combat.rules.countdowns import Countdown
from combat.rules.refusal import Refusal
from combat.rules.thresholds.playing.misses import chances
from combat.screens import visibility
from tests.support.fight import Fight

LUCK = "After you or an ally makes an action roll, you can spend 2 Hope to reroll the Duality Dice."
NUDGE = "When an ally fails a roll, you can mark a Stress to reroll either their Hope or Fear Die."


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
