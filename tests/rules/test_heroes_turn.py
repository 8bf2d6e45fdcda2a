"""The heroes' side of a fight: attacks, rolls, Help, features, companions and rests."""

from itertools import product

import pytest

from combat.rules.refusal import Refusal
from tests.support.fight import Fight


@pytest.fixture(params=["thresholds", "pressure"])
def fight(request):
    return Fight(request.param)


def swing(fight, **args):
    return fight.do("swing", fight.player("Ann"), **{"who": fight.ann, "targets": [fight.ogre]} | args)


def test_an_attack_tells_the_table_its_dice_and_no_number_of_the_foes(fight):
    turn = swing(fight, dice="9 7 8 6")
    assert turn.lines[0].dice == (9, 7)
    assert fight.told == (
        "Ann rolls 18: a hit, with Hope. Hope 9 + Fear 7 + 2 Agility. Ann gains 1 Hope, and holds 3. "
        "Ann deals 17 physical with Bow. 2d8+3: 8 + 6 + 3. Ogre takes a Severe hit."
    )


def test_one_roll_meets_each_target_and_the_extra_die_only_the_vulnerable(fight):
    imp, wall = fight.foe("Imp", conditions=("Vulnerable",)), fight.foe("Wall", difficulty=12)
    swing(fight, targets=[fight.ogre, imp, wall], extra="1d6", dice="6 4 1 1 1 3")
    assert [fight.sheet(key).hp_marked for key in (fight.ogre, imp, wall)] == [0, 2, 2]


def test_only_the_best_help_counts_once_and_never_for_a_reaction(fight):
    cy = fight.add("Cy", fight.sheet(fight.bo))
    for helper, die in ((fight.bo, 2), (cy, 5)):
        fight.do("help_ally", fight.player(helper), who=helper, ally=fight.ann, dice=[die])
    with pytest.raises(Refusal, match="already helping"):
        fight.do("help_ally", who=cy, ally=fight.ann)
    assert fight.sheet(cy).hope == 1
    for reaction, total in ((True, 7), (False, 12), (False, 7)):
        fight.do("roll", who=fight.ann, trait="agility", reaction=reaction, dice="3 2")
        assert f"rolls {total}" in fight.receipt


def test_a_spell_is_aimed_like_a_weapon_and_its_dice_scale(fight):
    damage = {"dice": "d8+2", "scale": "proficiency"}
    bolt = fight.give(fight.ann, "Bolt", cost={"hope": 1}, roll="attack", trait="spellcast", damage=damage)
    fight.do("use", fight.player("Ann"), who=fight.ann, feature=bolt, targets=[fight.ogre], dice="4 6 3 3")
    assert "deals 8 magic." in fight.receipt
    assert (fight.sheet(fight.ann).hope, fight.sheet(fight.ogre).hp_marked, fight.fear) == (1, 2, 4)


def test_a_foe_resists_a_spell_against_the_roll_that_cast_it(fight):
    arc = fight.give(fight.ann, "Arc", roll="attack", trait="spellcast", damage={"dice": "9"}, reaction={})
    for d20, marked in ((16, 0), (15, 2)):
        fight.do("use", who=fight.ann, feature=arc, targets=[fight.ogre], dice=[9, 4, d20])
        assert fight.sheet(fight.ogre).hp_marked == marked


def test_a_feature_heals_an_ally_but_never_hurts_one(fight):
    mend = fight.give(fight.ann, "Mend", target={"clear_hp": "2", "clear_stress": "2", "either": True})
    fight.do("set_by_hand", who=fight.bo, hp_marked=3, stress_marked=3)
    args = {"who": fight.ann, "feature": mend, "targets": [fight.bo]}
    fight.do("use", fight.player("Ann"), **args, clear="stress")
    assert (fight.sheet(fight.bo).hp_marked, fight.sheet(fight.bo).stress_marked) == (3, 1)
    for harm in ({"amount": 5}, {"target_stress": 1}, {"roll": "reaction", "difficulty": 9}):
        with pytest.raises(Refusal, match="Only the GM or their player acts for Bo"):
            fight.do("use", fight.player("Ann"), **args, **harm)
    with pytest.raises(Refusal, match="Only the GM acts for Ogre"):
        fight.do("use", fight.player("Ann"), **args | {"targets": [fight.ogre]})
    with pytest.raises(Refusal, match="Only the GM spends Fear"):
        fight.do("use", fight.player("Ann"), **args, fear=1)


def test_a_roll_that_does_something_needs_a_difficulty(fight):
    calm = fight.give(fight.ann, "Calm", roll="action", trait="presence", user={"gain_hope": "2"})
    with pytest.raises(Refusal, match="Difficulty"):
        fight.do("use", who=fight.ann, feature=calm)
    for difficulty, hope in ((12, 2), (11, 4)):
        fight.do("use", who=fight.ann, feature=calm, difficulty=difficulty, dice="5 6")
        assert fight.sheet(fight.ann).hope == hope


def test_a_players_move_does_not_find_a_secret_countdown_of_its_name(fight):
    fight.do("countdown", name="Rite", start=7, secret=True)
    rite = fight.give(fight.ann, "Rite", countdown={"start": "2", "delays": True}, user={"gain_hope": "1"})
    fight.do("use", fight.player("Ann"), who=fight.ann, feature=rite)
    assert [countdown.left for countdown in fight.table.of_kind("countdown")] == [7, 2]


def test_a_rider_joins_the_weapons_attack(fight):
    tusks = fight.give(
        fight.ann, "Tusks", rider=True, cost={"hope": 1}, damage={"standard": True, "dice": "1d6"}
    )
    fight.do("use", who=fight.ann, feature=tusks, targets=[fight.ogre], dice="7 8 1 1 6")
    assert "deals 11 physical with Bow. 2d8+1d6+3" in fight.receipt


def test_a_blaze_of_glory_is_one_critical_attack_and_then_death(fight):
    prompt = fight.do("mark", targets=[fight.ann], track="hp", amount=6).seq
    with pytest.raises(Refusal, match="making a death move"):
        swing(fight)
    fight.do("death_move", who=fight.ann, prompt=prompt, move="blaze")
    swing(fight, dice="1 1")
    assert "deals 21 physical" in fight.receipt
    assert (fight.sheet(fight.ogre).hp_marked, fight[fight.ann].status) == (3, "dead")


@pytest.mark.parametrize("command", ["roll", "swing"])
@pytest.mark.parametrize("faces", ["6 5 99", "6 5 1 9", "6 5 1 1 99", "6 5"])
def test_whether_a_roll_is_refused_never_depends_on_the_difficulty(command, faces):
    answers = set()
    for difficulty in (2, 30):
        fight = Fight()
        fight.do("edit_foe", who=fight.ogre, difficulty=difficulty)
        fight.do("countdown", name="Tide", start="1d1", loop=True, secret=True)
        args = {"against": fight.ogre, "damage": "2d8"} if command == "roll" else {"targets": [fight.ogre]}
        try:
            answers.add(fight.do(command, fight.player("Ann"), who=fight.ann, dice=faces, **args).secret)
        except Refusal as refusal:
            answers.add(refusal.reason)
    assert answers in ({True}, {"A d8 cannot show 99."}, {"A d8 cannot show 9."})


def test_weapons_are_added_changed_stowed_and_dropped(fight):
    fight.do("add_weapon", who=fight.ann, weapon={"name": "Knife", "damage": "d6+1", "bonus": 1})
    new = fight.sheet(fight.ann).weapons[-1].id
    fight.do("edit_weapon", who=fight.ann, id=new, weapon={"trait": "agility"})
    fight.do("edit_weapon", who=fight.ann, id="w1", weapon={"stowed": True})
    knife = {"weapon": new, "name": "Knife", "bonus": 3, "damage": "2d6+1"}
    assert fight.sheet(fight.ann).facts()["attacks"] == [knife]
    with pytest.raises(Refusal, match="is not a number") as refused:
        fight.do("edit_weapon", who=fight.ann, id=new, weapon={"damage": "sharp"})
    assert refused.value.field == "weapon.damage"
    fight.do("drop_weapon", who=fight.ann, id=new)
    swing(fight, dice="9 8 4 4")
    assert "deals 8 physical with Unarmed. 2d4" in fight.receipt


def test_traits_change_one_by_one_and_a_new_tier_raises_proficiency(fight):
    fight.do("edit", who=fight.ann, traits={"presence": "-1", "agility": 2}, level=6)
    assert fight.receipt.endswith("Ann now has Presence -1.")
    assert (fight.sheet(fight.ann).trait("agility"), fight.sheet(fight.ann).trait("presence")) == (2, -1)
    for proficiency in (2, 3):
        fight.do("level_up", who=fight.ann)
        assert fight.sheet(fight.ann).proficiency == proficiency


def test_a_companion_fights_with_its_heros_numbers_and_hope(fight):
    fight.do("add_companion", who=fight.ann, name="Pip")
    pip = fight["Pip"].key
    fight.do("set_experience", who=pip, name="Nimble")
    fight.do("edit", who=fight.ann, proficiency=3)
    fight.do("swing", who=pip, targets=[fight.ogre], experiences=["Nimble"], dice="3 5 1 2 5")
    assert "rolls 13: a hit, with Fear" in fight.receipt
    assert (fight.sheet(fight.ann).hope, fight.sheet(fight.ogre).hp_marked) == (1, 2)


def test_a_companion_never_marks_hp_and_rests_with_its_hero(fight):
    fight.do("add_companion", who=fight.ann, name="Pip", stress=6)
    pip = fight["Pip"].key
    fight.do("mark", targets=[pip], track="hp", amount=3)
    fight.do("use", targets=[pip], roll="reaction", difficulty=30, amount=50, target_stress=3)
    fight.react(pip, outcome="fail")
    assert (fight.sheet(pip).hp_marked, fight.sheet(pip).stress_marked, fight.sheet(pip).prompt) == (0, 5, "")
    fight.do("rest", kind="short")
    with pytest.raises(Refusal, match="takes no moves"):
        fight.do("rest_move", who=pip, move="stress")
    fight.do("rest_move", who=fight.ann, move="stress", dice="1")
    assert fight.sheet(pip).stress_marked == 1
    fight.do("stress", targets=[pip], amount=9)
    assert (fight[pip].status, fight.sheet(pip).hp_marked) == ("out", 0)


def test_each_rest_move_leaves_its_result_on_the_sheet_until_the_rest_ends(fight):
    fight.do("set_by_hand", who=fight.bo, hp_marked=2)
    fight.do("rest", kind="short")
    with pytest.raises(Refusal, match="needs a long rest"):
        fight.do("rest_move", who=fight.ann, move="project")
    fight.do("rest_move", who=fight.ann, move="wounds", on=fight.bo, dice="3")
    sheet = fight.sheet(fight.ann)
    assert (sheet.rest_results, sheet.rest_moves_left) == (("Clears 2 HP for Bo. d4: 3 + tier 3.",), 1)
    fight.do("finish_rest")
    assert fight.sheet(fight.ann).rest_results == ()


@pytest.mark.parametrize(
    ("command", "args", "said"),
    [
        ("hope", {"change": 1}, "Ann already holds 6 Hope."),
        ("roll", {"dice": "9 2"}, "Ann already holds 6 Hope."),
        ("condition", {"name": "Hidden", "on": False}, "Ann is not Hidden."),
        ("fear", {"change": 4}, "The GM gains 1 Fear, and holds 12."),
        ("rest", {"kind": "long", "dice": "4"}, "The GM gains 1 Fear, and holds 12."),
        ("mark", {"track": "hp", "amount": 9}, "Ann marks 6 HP."),
        ("stress", {"amount": 9}, "Ann marks 1 HP and 6 Stress."),
        ("clear", {"amount": 9}, "Ann clears 0 HP."),
    ],
)
def test_a_receipt_says_what_really_changed(command, args, said):
    fight = Fight(fear=11)
    fight.do("hope", who=fight.ann, change=4)
    takes = fight.book.commands[command].arguments.__struct_fields__
    subject = {
        name: value for name, value in {"who": fight.ann, "targets": [fight.ann]}.items() if name in takes
    }
    fight.do(command, **subject, **args)
    assert said in fight.receipt


def test_the_fallen_cannot_attack(fight):
    for status, (command, args) in product(
        ("unconscious", "dead", "retired"),
        (
            ("swing", {"who": fight.ann, "targets": [fight.ogre]}),
            ("roll", {"who": fight.ann, "against": fight.ogre, "damage": 5}),
            ("hit", {"by": fight.ann, "targets": [fight.ogre], "amount": 5}),
        ),
    ):
        fight.do("set_by_hand", who=fight.ann, status=status)
        with pytest.raises(Refusal, match=f"(?i)Ann.*{status}"):
            fight.do(command, fight.player("Ann", "Bo"), **args)


def test_the_dead_cannot_call_up_a_companion_to_fight_for_them(fight):
    fight.do("declare_death", who=fight.ann)
    with pytest.raises(Refusal, match="is dead"):
        fight.do("add_companion", fight.player(fight.ann), who=fight.ann, name="Pip")
