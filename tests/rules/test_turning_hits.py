"""Defences that do more than lessen a hit: they parry its dice, send it back, or mend the armor."""

import pytest

from combat.rules.thresholds.harm.choices import rescues
from tests.support.fight import Fight

BARBS = (
    "After a long rest, place 3 tokens here. When you take damage, you can spend any number of tokens to "
    "roll that many d6s. Their sum will reduce the hit. If the attacker is near, deal that much damage back."
)
MIRROR = (
    "When you take magic damage, you can spend any number of Hope to roll that many d6s. "
    "If any roll a 6, the attack is reflected at its maker."
)


@pytest.fixture(params=["thresholds", "pressure"])
def fight(request):
    return Fight(request.param)


def meet(fight, command, **args):
    fight.do(
        command, fight.player("Ann"), who=fight.ann, prompt=fight.sheet(fight.ann).waiting[0].seq, **args
    )


@pytest.mark.parametrize(("back", "marked"), [(True, 2), (False, 0)])
def test_what_the_tokens_stop_goes_back_as_one_hit(fight, back, marked):
    barbs = fight.learn(BARBS)
    fight.do("hit", targets=[fight.ann], amount=40, by=fight.ogre)
    for die in "453":
        meet(fight, "answer_with", feature=barbs, dice=die)
    meet(fight, "answer", slots=0, back=back)
    assert [fight.sheet(key).hp_marked for key in (fight.ann, fight.ogre)] == [3, marked]


def test_a_reflected_spell_hits_its_caster(fight):
    mirror = fight.learn(MIRROR)
    fight.do("hit", targets=[fight.ann], amount=15, types=["magic"], by=fight.ogre)
    for die in "26":
        meet(fight, "answer_with", feature=mirror, dice=die)
    assert [fight.sheet(key).hp_marked for key in (fight.ann, fight.ogre)] == [0, 3]


def test_a_parry_discards_each_die_that_it_matches(fight):
    text = "Turn: When you are attacked, roll this weapon's damage dice. Matching results are discarded."
    fight.do("add_weapon", who=fight.ann, weapon={"name": "Hook", "damage": "d6+1", "text": text})
    fight.do("attack", targets=[fight.ann, fight.bo], amount="3d8+1", dice="19 4 4 3 4 6")
    assert "parries 8" in fight.told
    assert "4 physical" in fight.receipt
    assert fight.sheet(fight.ann).hp_marked < fight.sheet(fight.bo).hp_marked == 3


@pytest.mark.parametrize(("slots", "marked"), [(0, 1), (1, 3)])
def test_a_wound_taken_without_armor_clears_a_slot(slots, marked):
    fight = Fight()
    fight.learn("When you mark 1 or more Hit Points without marking an Armor Slot, clear 1 Armor Slot.")
    fight.do("edit", who=fight.ann, armor_bonus=4)
    fight.do("mark", targets=[fight.ann], track="slots", amount=2)
    fight.do("hit", targets=[fight.ann], amount=12)
    meet(fight, "answer", slots=slots)
    assert fight.sheet(fight.ann).slots_marked == marked


def test_whoever_steps_in_is_warned_of_their_last_hp_and_suffers_all_that_the_attack_does(fight):
    fight.do("add_feature", who=fight.bo, pattern="I Am Your Shield")
    fight.do("mark", targets=[fight.bo], track="hp", amount=3)
    fight.do("use", who=fight.ogre, targets=[fight.ann], amount=20, conditions=["Restrained"], dice="19")
    (offer,) = rescues(fight.sheet(fight.bo), fight.sheet(fight.ann), massive=False)
    assert "3 HP, your last," in offer.outcome
    prompt = fight.seq
    fight.do("clear", targets=[fight.bo], track="hp", amount=3)
    fight.do("rescue", who=fight.bo, ally=fight.ann, prompt=prompt, feature=offer.feature.id)
    assert [fight.sheet(key).conditions for key in (fight.ann, fight.bo)] == [(), ("Restrained",)]
