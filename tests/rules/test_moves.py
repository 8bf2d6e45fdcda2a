"""A foe's move: what it costs, rolls, deals, summons and starts, and the keypad's changes to it."""

import pytest

from combat.rules.library import SavedFoe, save
from combat.rules.refusal import Refusal
from combat.rules.thresholds.playing.loading import loaded
from combat.rules.thresholds.sheets import Foe
from combat.screens import visibility
from tests.support.fight import MAUL, SLIDE, Fight
from tests.support.game import Game

MOVES = [
    SLIDE,
    {
        "cost": {"stress": 1},
        "roll": "attack",
        "damage": {"dice": "2d6", "direct": True},
        "target": {"stress": "1"},
    },
    MAUL,
    {"rider": True, "edge": "advantage", "damage": {"standard": True, "dice": "4"}},
    {"target": {"lose_hope": "1d4", "fear": 1}, "user": {"fear": 1}},
]


@pytest.fixture
def fight():
    return Fight()


@pytest.mark.parametrize("move", MOVES)
def test_a_move_sent_back_as_the_keypad_loaded_it_plays_as_it_was_read(move):
    fights = Fight(), Fight()
    for fight, from_keypad in zip(fights, (False, True), strict=True):
        feature, sheet = fight.give(fight.ogre, "Move", **move), fight.sheet(fight.ogre)
        parts = loaded(sheet, sheet.features[0]) if from_keypad else {}
        faces = "18" if move.get("roll") else ""
        fight.do("use", who=fight.ogre, feature=feature, targets=[fight.ann, fight.bo], dice=faces, **parts)
    assert fights[0].table.records == fights[1].table.records
    assert fights[0].receipt == fights[1].receipt


def test_every_part_can_be_changed(fight):
    changes = {"fear": 0, "stress": 2, "trait": "presence", "difficulty": 17, "half": False, "amount": 7}
    changes |= {"types": ["physical"], "direct": True, "target_stress": 2, "conditions": ["Muddy"]}
    fight.do(
        "use",
        who=fight.ogre,
        feature=fight.give(fight.ogre, "Slide", **SLIDE),
        targets=[fight.ann],
        **changes,
    )
    (hit,) = fight.sheet(fight.ann).waiting
    assert (fight.fear, fight.sheet(fight.ogre).stress_marked) == (3, 2)
    assert (hit.damage, hit.types, hit.direct) == (7, ("physical",), True)
    assert (hit.ask.trait, hit.ask.difficulty, hit.ask.half) == ("presence", 17, False)
    fight.react(fight.ann, outcome="fail")
    sheet = fight.sheet(fight.ann)
    assert (sheet.hp_marked, sheet.stress_marked, sheet.conditions) == (2, 2, ("Muddy",))


def test_a_reaction_roll_turned_into_an_attack_keeps_its_effect(fight):
    slide = fight.give(fight.ogre, "Slide", **SLIDE)
    fight.do("use", who=fight.ogre, feature=slide, targets=[fight.ann], roll="attack", dice="8 1 1")
    assert (fight.sheet(fight.ann).hp_marked, fight.sheet(fight.ann).conditions) == (2, ("Restrained",))


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ({"roll": "reaction", "amount": 4}, "Give the reaction roll a Difficulty"),
        ({}, "Give the move something to do"),
        ({"amount": "2d"}, "is not a number"),
        ({"amount": -3}, "cannot be negative"),
        ({"amount": 4, "fear": 4}, "costs 4 Fear, and the GM holds only 3"),
        ({"amount": 4, "targets": []}, "Choose who first"),
        ({"amount": 4, "who": "place"}, "No place is in play"),
    ],
)
def test_a_move_that_cannot_be_played_says_why(fight, args, reason):
    with pytest.raises(Refusal, match=reason):
        fight.do("use", **{"targets": [fight.ann]} | args)


def test_an_unread_feature_is_left_to_the_gm(fight):
    with pytest.raises(Refusal, match="nothing to play in Lurk: go by its text"):
        fight.do("use", who=fight.ogre, feature=fight.give(fight.ogre, "Lurk"))


def test_a_cost_on_success_is_paid_only_then_but_must_be_affordable(fight):
    cost = {"stress": 2, "on_success": True}
    grab = {"who": fight.ogre, "targets": [fight.ann]}
    grab["feature"] = fight.give(
        fight.ogre, "Grab", cost=cost, roll="attack", target={"conditions": ["Held"]}
    )
    for die, marked in ((2, 0), (15, 2)):
        fight.do("use", **grab, dice=[die])
        assert fight.sheet(fight.ogre).stress_marked == marked
    with pytest.raises(Refusal, match="cannot be paid"):
        fight.do("use", **grab, dice=[2])


def test_a_foes_experience_costs_a_fear(fight):
    fight.do("strike", by=fight.ogre, targets=[fight.ann], experiences=["Ambusher"], dice="5 1")
    assert (fight.fear, fight.sheet(fight.ann).hp_marked) == (2, 1)
    assert "Ambusher" not in fight.told


def test_advantage_and_disadvantage_cancel_one_for_one(fight):
    for name in ("Hidden", "Vulnerable"):
        fight.do("condition", who=fight.ann, name=name)
    fight.do("attack", targets=[fight.ann], amount=3, edge="advantage", dice="2 15")
    assert fight.sheet(fight.ann).hp_marked == 1


def test_a_critical_counts_only_where_its_die_does(fight):
    fight.do("condition", who=fight.ann, name="Vulnerable")
    fight.do("attack", targets=[fight.ann, fight.bo], amount="1d8", dice="12 20 2")
    assert [fight.sheet(key).hp_marked for key in (fight.ann, fight.bo)] == [3, 1]


def test_all_standing_minions_join_in_unless_the_gm_says_otherwise(fight):
    rats = fight.foe("Rats", hp=5, hp_marked=1, minion=3)
    fight.do(
        "use",
        who=rats,
        feature=fight.give(rats, "Swarm", damage={"dice": "2", "each": True}),
        targets=[fight.bo],
    )
    assert "Damage 2, times 4 = 8." in fight.receipt


def test_halving_and_dice_for_nobody(fight):
    fight.do("hit", targets=[fight.ann], amount=9, half=True)
    assert fight.sheet(fight.ann).hp_marked == 2
    assert not fight.do("roll_dice", amount="2d6+1", dice="3 4").changes
    assert fight.told == "2d6+1 comes to 8. 3 + 4 + 1."
    fight.do("roll_dice", amount="d6", secret=True)
    assert not fight.told


@pytest.mark.parametrize(
    ("saved", "written"),
    [
        ("Dire Wolf", "Dire Wolves"),
        ("Bog Harpy", "Harpies"),
        ("Reed Zombie", "reed zombies"),
        ("Boss", "Bosses"),
        ("Mud Conjurer", "Mud Conjurors"),
        ("Toll Flunkey", "Toll Flunkeys"),
        ("Reedling", "Reedling Minions"),
    ],
)
def test_a_summons_finds_its_foe_in_the_library(fight, saved, written):
    call = fight.give(fight.ogre, "Call", cost={"fear": 1}, summons=[{"name": written, "count": "1d4"}])
    with pytest.raises(Refusal, match=f"no foe called {written}"):
        fight.do("use", who=fight.ogre, feature=call)
    fight.run(lambda turn: save(turn, SavedFoe, saved, sheet=Foe()))
    fight.do("use", who=fight.ogre, feature=call, dice="2")
    assert [c.name for c in fight.table.characters][-2:] == [f"{saved} 1", f"{saved} 2"]
    assert fight.fear == 2


def test_a_move_starts_its_countdown_once_and_the_scene_takes_it_away(fight):
    rite = fight.give(fight.ogre, "Rite", countdown={"start": "1d6"}, uses=2)
    fight.do("countdown", name="Winter", start=9, kind="long_term")
    for die in (4, 6):
        fight.do("use", who=fight.ogre, feature=rite, dice=[die])
    assert {c.name: c.left for c in fight.table.of_kind("countdown")} == {"Winter": 9, "Rite": 4}
    with pytest.raises(Refusal, match="used up"):
        fight.do("use", who=fight.ogre, feature=rite)
    fight.do("end_scene", clear=False)
    fight.do("use", who=fight.ogre, feature=rite)
    fight.do("end_scene")
    assert [c.name for c in fight.table.of_kind("countdown")] == ["Winter"]


def test_a_move_that_waits_on_its_countdown_is_paid_for_once_and_offered_at_zero(fight):
    clock = {"start": "1", "delays": True}
    song = fight.give(fight.ogre, "Song", cost={"fear": 1}, uses=1, countdown=clock, target={"stress": "2"})
    fight.do("use", who=fight.ogre, feature=song)
    with pytest.raises(Refusal, match="still counting down"):
        fight.do("use", who=fight.ogre, feature=song, targets=[fight.ann])
    fight.do("roll", who=fight.ann, dice="9 2")
    assert fight.offered == ["Song"]
    fight.do("use", who=fight.ogre, feature=song, targets=[fight.ann])
    assert (fight.fear, fight.sheet(fight.ann).stress_marked, fight.offered) == (2, 2, [])


def test_twins_each_have_their_own_countdown(fight):
    twins = [fight.foe("Hag 1"), fight.foe("Hag 2")]
    for hag, start in zip(twins, "13", strict=True):
        fight.give(hag, "Song", countdown={"start": start, "delays": True}, target={"stress": "2"})
        fight.do("use", who=hag, feature="Song")
    fight.do("roll", who=fight.ann, dice="9 2")
    assert [(c.name, c.left) for c in fight.table.of_kind("countdown")] == [("Song 1", 0), ("Song 2", 2)]
    assert fight.offered == ["Song"]
    fight.do("end_scene")
    assert not fight.table.of_kind("countdown")


def test_a_band_of_minions_appears_with_its_number(fight):
    fight.do("add_foe", name="Gnats", minion=3, count=6)
    assert fight.told == "Gnats ×6 appear."


@pytest.mark.parametrize(("dodges", "conditions"), [(True, ()), (False, ("Restrained",))])
def test_an_attack_that_is_dodged_after_all_leaves_no_condition(fight, dodges, conditions):
    fight.give(fight.ann, "Sidestep", mechanisms=[{"effect": "dodge", "amount": 3, "cost": {"stress": 1}}])
    grab = fight.give(
        fight.ogre, "Grab", roll="attack", damage={"dice": "6"}, target={"conditions": ["Restrained"]}
    )
    prompt = fight.do("use", who=fight.ogre, feature=grab, targets=[fight.ann], dice="9").seq
    command, args = ("answer_with", {"feature": "Sidestep"}) if dodges else ("answer", {"slots": 0})
    fight.do(command, who=fight.ann, prompt=prompt, **args)
    assert (fight.sheet(fight.ann).conditions, fight.sheet(fight.ann).waiting) == (conditions, ())


def test_a_spare_real_die_does_not_give_away_a_foes_defence(fight):
    fight.give(fight.ogre, "Hide", "passive", mechanisms=[{"effect": "subtract_die", "amount": 4}])
    fight.do("hit", fight.player("Ann"), targets=[fight.ogre], amount=12, dice="99")
    assert fight.sheet(fight.ogre).hp_marked == 2


def test_the_sample_campaign_shows_every_part_of_a_move():
    game = Game(sample=True)
    sheets = [*(c.sheet for c in game.table.characters), game.table.get("place").sheet]
    moves = [feature.move for sheet in sheets for feature in sheet.features]
    assert all(moves)
    for part in ("reaction", "summons", "countdown", "trigger", "automatic", "relentless", "state", "rider"):
        assert any(getattr(move, part) for move in moves), part
    assert any(move.damage.each and move.roll for move in moves)


def test_players_see_and_apply_a_foes_conditions_and_count_its_minions(fight):
    rats = fight.foe("Rats", hp=5, hp_marked=2, minion=3)
    fight.do("condition", fight.player("Ann"), who=rats, name="restrained")
    glimpse = visibility.record(fight[rats], visibility.PARTY, fight.table)
    assert (glimpse.conditions, glimpse.count, fight.told) == (("Restrained",), 3, "Rats is Restrained.")
