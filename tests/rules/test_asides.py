"""What a feature's move leaves out can be played apart, and other wording that a night's play met."""

import pytest

from combat.rules.countdowns import Countdown
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.move import Cost, Damage, Impact, Move
from combat.rules.thresholds.grammar.asides import asides
from tests.support.fight import Fight

BURN = Move(damage=Damage(dice="1d4", types=("magic",)))
TRAP = """Mark a Stress to strew the floor with nails. Until they are swept up, a creature who crosses
must make an Agility Reaction Roll. On a failure, they take 2d4+1 physical damage. On a success, they take
half damage."""
WHIM = """Spend a Fear and roll a d2. The Imp plays the corresponding trick:
1. Hot Foot. Make an attack against a target. On a success, deal 1d6 magic damage.
2. Bad Joke. All targets must succeed on a Presence Reaction Roll or mark 2 Stress."""


@pytest.fixture
def fight():
    return Fight()


@pytest.mark.parametrize(
    ("later", "moves"),
    [
        ("While alight, they take 1d4 magic damage if they act.", [BURN]),
        ("If they are wet, they take an extra 1d6 magic damage.", []),
        ("If it rains, they don't take 1d4 magic damage.", []),
        ("", []),
    ],
)
def test_only_what_stands_alone_is_an_aside(later, moves):
    text = f"Make an attack. On a success, deal 4 magic damage. {later}"
    assert [move for _, move in asides(text, foe=True)] == moves


def test_a_trap_is_paid_for_once_and_sprung_for_nothing(fight):
    trap = fight.learn(TRAP, "Nails", fight.ogre)
    fight.do("use", who=fight.ogre, feature=trap)
    fight.do("use", who=fight.ogre, feature=f"{trap}+1", targets=[fight.ann], dice="4 4")
    fight.react(fight.ann, dice="12 11")
    assert (fight.sheet(fight.ann).hp_marked, fight.sheet(fight.ogre).stress_marked) == (2, 1)
    with pytest.raises(Refusal, match="no longer has that feature"):
        fight.do("use", who=fight.ogre, feature=f"{trap}+2", targets=[fight.ann])


def test_each_item_of_a_list_has_its_title_and_a_die_chooses(fight):
    whim = fight.learn(WHIM, "Whim", fight.ogre)
    assert [one.name for one in fight.sheet(fight.ogre).features[-1].asides] == ["Hot Foot", "Bad Joke"]
    fight.do("use", who=fight.ogre, feature=whim, dice="2")
    assert "is to play Bad Joke. d2: 2." in fight.receipt
    assert "Bad Joke" not in fight.told
    fight.do("use", who=fight.ogre, feature=f"{whim}+1", targets=[fight.ann], dice="15 6")
    assert ("uses Hot Foot" in fight.told, fight.sheet(fight.ann).hp_marked, fight.fear) == (True, 2, 2)


def test_a_heros_further_price_is_paid_when_it_is_chosen(fight):
    text = "Make a Spellcast Roll against a target. On a success, deal 3 magic damage."
    shove = fight.learn(f"{text} Additionally, you can spend a Hope to make them Vulnerable.")
    (aside,) = fight.sheet(fight.ann).features[-1].asides
    assert aside.move == Move(cost=Cost(hope=1), target=Impact(conditions=("Vulnerable",)))
    fight.do("use", fight.player("Ann"), who=fight.ann, feature=f"{shove}+1", targets=[fight.ogre])
    assert (fight.sheet(fight.ann).hope, fight.sheet(fight.ogre).conditions) == (1, ("Vulnerable",))


def test_a_countdown_in_passing_can_be_started_and_goes_with_the_scene(fight):
    text = "The target must mark a Stress, and their feet sink, starting a Mire Countdown (3)."
    fight.do("use", who=fight.ogre, feature=fight.learn(text, "Sink", fight.ogre) + "+1")
    assert [(one.name, one.left) for one in fight.table.all(Countdown)] == [("Mire", 3)]
    fight.do("end_scene")
    assert not fight.table.all(Countdown)


def test_a_countdown_starts_at_the_first_wound_and_only_then(fight):
    text = "Countdown (4). When the Ogre takes damage for the first time, start the countdown."
    fight.learn(f"{text} When it triggers, all targets must mark a Stress.", "Rage", fight.ogre)
    fight.do("hit", targets=[fight.ogre], amount=1)
    (rage,) = fight.table.all(Countdown)
    fight.do("end_countdown", countdown=rage.key)
    fight.do("hit", targets=[fight.ogre], amount=1)
    assert (rage.left, [*fight.table.all(Countdown)]) == (4, [])


def test_what_a_wound_always_brings_needs_no_tap(fight):
    fight.learn("Targets who mark HP from the Ogre's attacks must also mark a Stress.", "Filth", fight.ogre)
    fight.do("strike", by=fight.ogre, targets=[fight.ann], dice="15 1")
    assert (fight.sheet(fight.ann).stress_marked, fight.offered) == (1, [])


def test_a_bonus_in_melee_goes_by_the_weapon(fight):
    fight.learn("When you hit with a Melee weapon, gain a bonus to your damage roll equal to your Agility.")
    fight.do("add_weapon", who=fight.ann, weapon={"name": "Axe", "damage": "d8+3", "range": "Melee"})
    sheet = fight.sheet(fight.ann)
    assert [sheet.weapon_damage(weapon) for weapon in sheet.arms] == ["2d8+3", "2d8+3+2"]


def test_a_weapons_other_statistics_keep_its_type(fight):
    fight.do("edit_weapon", who=fight.ann, id=fight.sheet(fight.ann).arms[0].id, weapon={"types": ["magic"]})
    other = fight.learn("This weapon can also be used with these stats: Knowledge, Melee, d6+1.")
    fight.do("use", who=fight.ann, feature=other, targets=[fight.ogre], dice="6 4 5 6")
    assert "rolls 13: a hit" in fight.receipt
    assert "deals 12 magic with Bow" in fight.receipt


def test_an_attack_that_names_no_type_takes_nothing_from_the_weapon(fight):
    magic = {"types": ["magic"], "bonus": 1}
    fight.do("edit_weapon", who=fight.ann, id=fight.sheet(fight.ann).arms[0].id, weapon=magic)
    stomp = fight.give(fight.ann, "Stomp", roll="attack", trait="knowledge", damage={"dice": "9"})
    fight.do("use", who=fight.ann, feature=stomp, targets=[fight.ogre], dice="6 4")
    assert "rolls 13: a hit" in fight.receipt
    assert "deals 9 physical." in fight.receipt


def test_a_larger_hope_die_is_rolled_again_as_large(fight):
    luck = fight.learn("After you make an action roll, you can spend a Hope to reroll the Duality Dice.")
    fight.do("roll", who=fight.ann, hope_die=20, difficulty=30, dice="19 2")
    fight.do("second_chance", who=fight.ann, prompt=fight.seq, feature=luck, way="both", dice="20 10")
    assert "rolls 30: a success, with Hope" in fight.receipt
    with pytest.raises(Refusal, match="d12"):
        fight.do("roll", who=fight.ann, dice="19 2")


def test_a_receipt_opens_with_the_roll_and_has_its_price_in_the_sums(fight):
    fight.do("roll", who=fight.ann, experiences=["Poacher"], dice="1 2")
    assert fight.receipt.startswith("Ann rolls 5 with Fear. Hope 1 + Fear 2 + 2 Poacher (1 Hope).")
    assert fight.sheet(fight.ann).hope == 1


def test_a_name_may_end_its_own_sentence(fight):
    fight.do("use", who=fight.ogre, feature=fight.give(fight.ogre, "Boo!", user={"fear": 1}))
    assert fight.told.startswith("Ogre uses Boo! The GM")


@pytest.mark.parametrize(
    ("moves", "hidden", "underway"), [(2, False, ""), (1, False, "short"), (2, True, "short")]
)
def test_a_foe_ends_a_rest_in_which_all_moves_are_taken(fight, moves, hidden, underway):
    fight.do("rest", kind="short")
    for who in (fight.ann, fight.bo) * moves:
        fight.do("rest_move", who=who, move="stress")
    fight.foe("Wolf", hidden=hidden)
    assert fight.one("rest").underway == underway
