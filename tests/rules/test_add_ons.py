"""What a hero adds to a roll before making it, and the moves whose dice or targets are theirs to choose."""

import pytest

from combat.rules.refusal import Refusal
from combat.rules.thresholds.wording import buttons
from tests.support.fight import Fight

GORE = "When you succeed on an attack, you can spend a Hope to gore, dealing an extra 1d6 damage."
RASH = "Mark a Stress to gain advantage on an attack."
SWEEP = (
    "When you make a successful attack, you can spend a Hope to use the attack against all other targets "
    "in reach. Further targets take half damage."
)
SPARK = "Make a Spellcast Roll against a target. On a success, deal 1d10 magic damage."
EITHER = "Spend a Hope to gain a +2 bonus to the roll or a +3 bonus to its damage."
HIT, MISS = "9 7", "2 1"


@pytest.fixture(params=["thresholds", "pressure"])
def fight(request):
    return Fight(request.param)


def use(fight, dice, *targets, **args):
    fight.do("use", fight.player("Ann"), who=fight.ann, targets=targets or [fight.ogre], dice=dice, **args)
    return fight.receipt


def spent(fight):
    sheet = fight.sheet(fight.ann)
    return sheet.hope, sheet.stress_marked


def test_several_ride_on_one_attack_and_each_is_paid_in_its_time(fight):
    adding = [fight.learn(GORE), fight.learn(RASH)]
    assert "a miss" in use(fight, f"{MISS} 1", adding=adding)
    assert spent(fight) == (3, 1)
    assert "+ 4 advantage" in use(fight, f"{HIT} 4 1 2 6", adding=adding)
    assert "deals 12 physical with Bow. 2d8+1d6+3" in fight.receipt
    assert spent(fight) == (3, 2)


def test_one_rides_on_a_spell(fight):
    assert "deals 9 magic" in use(fight, f"{HIT} 5 4", feature=fight.learn(SPARK), adding=[fight.learn(GORE)])


def test_advantage_that_is_paid_for_cancels_disadvantage(fight):
    assert "advantage" not in use(fight, MISS, adding=[fight.learn(RASH)], edge="disadvantage")


def test_what_cannot_all_be_paid_is_refused_before_the_roll(fight):
    adding = [fight.learn(GORE), fight.learn(GORE, "Butt")]
    with pytest.raises(Refusal, match="cannot be paid in full"):
        use(fight, MISS, adding=adding, experiences=["Poacher"])
    with pytest.raises(Refusal, match="no longer be added"):
        use(fight, MISS, adding=["gone"])


def test_a_use_is_kept_on_a_miss(fight):
    text = "Once per rest, when you succeed on an attack, you can clear 2 Stress or a Hit Point."
    breath = fight.learn(text)
    fight.do("stress", targets=[fight.ann], amount=3)
    use(fight, MISS, feature=breath)
    use(fight, MISS, adding=[f"{breath}/stress"])
    use(fight, HIT, adding=[f"{breath}/stress"])
    assert spent(fight)[1] == 1
    assert buttons.aim(fight.sheet(fight.ann), "", "").chips == []


@pytest.mark.parametrize(
    ("text", "way", "dice", "said"),
    [
        (
            EITHER,
            "/roll",
            "1 1",
            "rolls 20",
        ),
        (
            EITHER,
            "/damage",
            "1 1",
            "deals 8",
        ),
        (
            "As you make a damage roll, you can mark a Stress to gain a +1 bonus to your Proficiency.",
            "",
            "",
            "3d8+3",
        ),
        (
            "Aloft, do the following:\n- Soar.\n- Spend a Hope to deal an extra 1d4 damage on a hit.",
            "",
            "",
            "+1d4+3",
        ),
    ],
)
def test_wordings(fight, text, way, dice, said):
    assert said in use(fight, f"{HIT} {dice}", adding=[fight.learn(text) + way])


def test_a_held_die_goes_on_any_roll_or_on_damage(fight):
    cheer = fight.give(fight.ann, "Cheer", pool={"die": 6})
    fight.do("change_count", who=fight.ann, id=cheer, change=2)
    fight.do("roll", who=fight.ann, trait="agility", adding=["Cheer/roll"], dice="5 3 1")
    assert "rolls 11" in fight.receipt
    assert "deals 9 physical" in use(fight, f"{HIT} 1 1 4", adding=["Cheer/damage"])
    assert buttons.roll_chips(fight.sheet(fight.ann)) == []


def test_further_targets_take_half_once_the_first_is_hit(fight):
    sweep, knight = fight.learn(SWEEP), fight.foe("Knight", difficulty=19)
    imp = fight.foe("Imp", difficulty=5)
    use(fight, HIT, fight.ogre, knight, first=knight, adding=[sweep])
    assert "Ogre" not in fight.told
    assert spent(fight) == (3, 0)
    assert "deals 15 physical with Bow, and 8 to the others" in use(
        fight, f"{HIT} 6 6", imp, knight, fight.ogre, first=fight.ogre, adding=[sweep]
    )
    assert [fight.sheet(key).hp_marked for key in (fight.ogre, imp, knight)] == [3, 2, 0]
    assert spent(fight) == (3, 0)
    with pytest.raises(Refusal, match="further targets"):
        use(fight, HIT, adding=[sweep])


def test_those_caught_in_a_blast_only_react(fight):
    text = "Make a Spellcast Roll against a target. On a success, the target and any creatures within Close "
    text += "range of them must make a Reaction Roll (12). Targets who fail take 1d6 magic damage."
    knight = fight.foe("Knight", difficulty=30)
    use(fight, f"{HIT} 3", fight.ogre, knight, feature=fight.learn(text))
    assert "Knight reacts" in fight.receipt


def test_a_spell_is_resisted_against_its_own_roll(fight):
    text = "Make a Spellcast Roll at all targets. Targets you succeed against must make a reaction roll "
    text += "with a Difficulty equal to your Spellcast Roll. Targets who fail take 2d6 magic damage."
    assert "against 19" in use(fight, HIT, feature=fight.learn(text))
    assert "2d6" in fight.receipt


def test_tokens_buy_dice_and_stress_buys_tokens(fight):
    text = (
        "After a long rest, place 3 tokens here. Make a Spellcast Roll against a target and spend any number "
    )
    text += "of tokens. Roll a number of d8s equal to the tokens spent and deal that much "
    surge = fight.learn(text + "magic damage. Mark a Stress to refill this card.")
    assert list(buttons.aim(fight.sheet(fight.ann), "", surge).times) == [1, 2, 3]
    assert "deals 9 magic. 2d8" in use(fight, f"{HIT} 4 5", feature=surge, times=2)
    with pytest.raises(Refusal, match="2 tokens"):
        use(fight, HIT, feature=surge, times=2)
    fight.do("renew_feature", who=fight.ann, id=surge)
    assert (fight.sheet(fight.ann).features[0].tokens, spent(fight)[1]) == (3, 1)
    with pytest.raises(Refusal, match="nothing to get back"):
        fight.do("renew_feature", who=fight.ann, id=surge)


def test_damage_for_each_stress_takes_its_modifier_each_time(fight):
    text = "Make a Spellcast Roll against all foes. Mark any number of Stress. "
    text += "They take 1d6+1 magic damage for each Stress."
    assert "3d6+3" in use(fight, HIT, feature=fight.learn(text), times=3)
    assert spent(fight)[1] == 3


def test_low_dice_are_rolled_again_once(fight):
    fight.learn("When you roll damage, you can reroll any 1s and 2s.")
    assert "rolled again)" in use(fight, HIT, extra="1d2")
    assert "5 + 2 + 3." in use(fight, f"{HIT} 5 2")


def test_each_1_adds_a_die_whether_or_not_the_stress_is_paid(fight):
    text = (
        "When you roll a 1 on a damage die, you can roll a d12 and add it. Before you make an attack roll, "
    )
    frenzy = fight.learn(text + "you can mark a Stress to gain a +1 bonus to your Proficiency.")
    fight.do("use", who=fight.ann, targets=[fight.ogre], dice=f"{HIT} 1 3 11")
    assert "deals 18" in fight.receipt
    use(fight, MISS, adding=[frenzy])
    assert spent(fight)[1] == 1


@pytest.mark.parametrize(("roll", "dealt"), [("9 7 1 4", 5), ("7 9 1", 1)])
def test_dice_for_hope(fight, roll, dealt):
    spell = fight.learn(f"{SPARK} On a success with Hope, add a d4 to the damage.")
    assert f"deals {dealt} magic" in use(fight, roll, feature=spell)


def test_only_the_vulnerable_take_more(fight):
    spell, imp = (
        fight.learn(f"{SPARK} If a target is Vulnerable, they take an extra 1d8 damage."),
        fight.foe("Imp"),
    )
    fight.do("condition", who=imp, name="Vulnerable", on=True)
    use(fight, f"{HIT} 1 5 4", fight.ogre, imp, feature=spell)
    assert [fight.sheet(key).hp_marked for key in (fight.ogre, imp)] == [1, 2]


def test_a_healing_that_fails_still_heals_a_little(fight):
    text = (
        "Make a Spellcast Roll (12). On a success, mark a Stress to clear 3 Hit Points or 3 Stress on them. "
    )
    mend = fight.learn(text + "On a failure, mark a Stress to clear a Hit Point or a Stress on them.")
    fight.do("mark", targets=[fight.bo], track="hp", amount=5)
    for dice, marked in ((MISS, 4), (HIT, 1)):
        use(fight, dice, fight.bo, feature=mend, clear="hp")
        assert fight.sheet(fight.bo).hp_marked == marked
    assert spent(fight)[1] == 2


def test_one_quarry_at_a_time_marks_stress_when_wounded(fight):
    text = "Make an attack against a target. On a success, make the target your Quarry. "
    hunt, imp = fight.learn(text + "When you deal damage to them, they mark a Stress."), fight.foe("Imp")
    use(fight, f"{HIT} 1 1", feature=hunt)
    use(fight, f"{HIT} 1 1")
    use(fight, f"{HIT} 1 1", imp, feature=hunt)
    use(fight, f"{HIT} 1 1")
    ogre = fight.sheet(fight.ogre)
    assert (ogre.stress_marked, ogre.conditions, fight.sheet(imp).conditions) == (1, (), ("Quarry",))


@pytest.mark.parametrize(("dice", "hope"), [("1 2", 3), ("7 9 1 1", 2)])
def test_hope_for_a_failure_with_fear_comes_by_itself(fight, dice, hope):
    fight.learn("When you fail a roll with Fear, you gain 1 Hope.")
    use(fight, dice)
    assert spent(fight)[0] == hope


def test_proficiency_for_a_fight(fight):
    text = "Once per rest, pick a foe. Until you tire, you fell the target, or the fight ends, "
    text += "gain a +1 bonus to your Proficiency."
    fight.do("use", who=fight.ann, feature=fight.learn(text))
    assert "3d8+3" in use(fight, HIT)
    fight.do("end_scene", clear=False)
    assert "2d8+3" in use(fight, HIT)


def test_a_held_die_goes_on_a_reaction_roll(fight):
    cheer = fight.give(fight.ann, "Cheer", pool={"die": 6})
    fight.do("change_count", who=fight.ann, id=cheer, change=1)
    fight.do("use", targets=[fight.ann], roll="reaction", trait="agility", difficulty=12, amount=6)
    fight.react(fight.ann, adding=["Cheer/roll"], dice="6 3 1")
    assert "rolls 12: a success" in fight.receipt
    assert fight.sheet(fight.ann).features[0].tokens == 0


def test_a_form_that_hope_pays_for_marks_no_stress_and_is_stronger(fight):
    text = "Spend 2 Hope to transform into a beast without marking a Stress. Pick a trait to raise by +1."
    grow = fight.learn(text)
    stoat = fight.learn("Agility +1 | Evasion +1\nMelee Agility d6 phy", "Stoat")
    for feature in (grow, stoat):
        fight.do("use", who=fight.ann, feature=feature)
    assert (spent(fight), fight.sheet(fight.ann).trait("agility")) == ((0, 0), 4)
    fight.do("end_state", who=fight.ann, id=stoat)
    fight.do("use", who=fight.ann, feature=stoat)
    assert (spent(fight), fight.sheet(fight.ann).trait("agility")) == ((0, 1), 3)


def test_what_follows_a_spell_is_read_past_a_later_condition(fight):
    text = f"{SPARK[:-1]}, and the target is set on fire. "
    text += "The target must mark a Stress, and the next time that it acts, it flees."
    use(fight, HIT, feature=fight.learn(text))
    assert (fight.sheet(fight.ogre).conditions, fight.sheet(fight.ogre).stress_marked) == (("On Fire",), 1)


def test_an_add_on_can_be_set_by_hand(fight):
    knack = fight.learn("Something that no grammar reads.")
    fight.do("correct_move", who=fight.ann, id=knack, move={"bonus": "+ 3"}, cost={"hope": 1})
    assert "+ 3 Knack" in use(fight, MISS, adding=[knack])
