"""What a foe's text has Scathe work out or count, from the wording to the table."""

import pytest

from combat.rules.refusal import Refusal
from combat.rules.thresholds.grammar.sentences import read
from combat.rules.thresholds.playing.loading import loaded
from tests.support.fight import Fight

SHRUG = "When the Ogre takes physical damage, you can spend a Fear to take half damage."
CALL = "Mark a Stress to spotlight 1d4 allies. Their attacks deal half damage."
RITE = (
    "Countdown (4). When the Ogre first takes the spotlight, start the countdown. {} "
    "When it triggers, you gain 1d4 Fear."
)
BY_WOUNDS = "It ticks down for each HP the Ogre marks."


class Written(Fight):
    def write(self, text, name="Trick", who=None):
        who = who or self.ogre
        self.do("add_feature", who=who, feature={"name": name, "text": text})
        return {"who": who, "feature": self.sheet(who).features[-1].id}

    @property
    def marked(self):
        return self.sheet(self.ogre).hp_marked

    @property
    def counts(self):
        return [countdown.left for countdown in self.table.of_kind("countdown")]


@pytest.fixture
def fight():
    return Written()


def test_half_damage_is_offered_after_the_hit_and_gives_back_what_it_spares(fight):
    shrug = fight.write(SHRUG)
    fight.write("When the Ogre takes Severe damage, you gain a Fear.", "Roar")
    fight.do("hit", fight.player("Ann"), targets=[fight.ogre], amount=17, by=fight.ann)
    assert (fight.marked, fight.offered) == (3, ["Trick", "Roar"])
    assert fight.one("offers").open[0].why == "marked 3 HP; it could be 2"
    fight.do("use", **shrug)
    assert (fight.marked, fight.fear, fight.offered) == (2, 2, [])
    assert fight.told == "Ogre uses Trick. Ogre takes a Major hit instead."
    with pytest.raises(Refusal, match="no hit to answer"):
        fight.do("use", **shrug)


@pytest.mark.parametrize("hit", [{"amount": 7}, {"amount": 40}, {"amount": 17, "types": ["magic"]}])
def test_it_is_not_offered_where_it_would_spare_nothing(fight, hit):
    fight.write(SHRUG)
    fight.do("hit", targets=[fight.ogre], amount=17)
    fight.do("hit", targets=[fight.ogre], **hit)
    assert fight.offered == []


def test_it_can_keep_a_foe_standing(fight):
    shrug = fight.write(SHRUG)
    fight.write("When the Ogre is defeated, you gain a Fear.", "Last word")
    fight.do("mark", targets=[fight.ogre], track="hp", amount=6)
    fight.do("hit", targets=[fight.ogre], amount=9)
    assert (fight[fight.ogre].status, fight.offered) == ("defeated", ["Trick", "Last word"])
    fight.do("use", **shrug)
    assert (fight.marked, fight.offered) == (7, [])
    assert "still standing" in fight.told


def test_a_hit_that_was_healed_since_is_not_given_back_twice(fight):
    shrug = fight.write(SHRUG)
    fight.do("hit", targets=[fight.ogre], amount=17)
    fight.do("clear", targets=[fight.ogre], amount=1)
    with pytest.raises(Refusal, match="no hit to answer"):
        fight.do("use", **shrug)


@pytest.mark.parametrize(("die", "marked"), [(1, 3), (3, 2)])
def test_a_die_off_the_damage_is_rolled_when_paid_for_and_joins_a_free_reduction(fight, die, marked):
    fight.write("When the Ogre takes damage, reduce it by 2.", "Hide")
    duck = fight.write("When the Ogre takes damage from afar, you can mark a Stress to reduce it by 1d6.")
    fight.do("hit", targets=[fight.ogre], amount=19)
    assert fight.one("offers").open[0].why == "marked 3 HP; it could be 2 to 3"
    fight.do("use", **duck, dice=[die])
    assert (fight.marked, fight.sheet(fight.ogre).stress_marked) == (marked, 1)


def test_a_readied_experience_and_advantage_count_in_one_reaction_roll(fight):
    blast = {"targets": [fight.ogre], "roll": "reaction", "difficulty": 12, "amount": 5}
    fight.do("brace", who=fight.ogre, reaction="ambusher", edge="advantage")
    assert (fight.fear, fight.told) == (2, "")
    fight.do("use", **blast, dice="2 9")
    assert "9 (better of 2, 9) + 3 Ambusher = 12 against 12" in fight.receipt
    assert (fight.marked, fight.told) == (0, "Ogre reacts: a success.")
    fight.do("use", **blast, dice="9")
    fight.do("use", **blast, edge="disadvantage", dice="19 3")
    assert fight.marked == 2


def test_a_readied_experience_raises_the_difficulty_of_one_roll_or_is_taken_back(fight):
    fight.do("brace", who=fight.ogre, difficulty="Ambusher")
    fight.do("brace", who=fight.ogre, difficulty="")
    assert fight.fear == 3
    fight.do("brace", who=fight.ogre, difficulty="Ambusher")
    for marked in (0, 1):
        fight.do("swing", who=fight.ann, targets=[fight.ogre], dice="8 5 1 1")
        assert fight.marked == marked
    with pytest.raises(Refusal, match="no Experience called Cook"):
        fight.do("brace", who=fight.ogre, reaction="Cook")


def test_a_countdown_starts_at_the_first_spotlight_ticks_by_wounds_and_gains_dice_of_fear(fight):
    rite = fight.write(RITE.format(BY_WOUNDS))
    fight.do("strike", by=fight.ogre, targets=[fight.ann], dice="1")
    fight.do("roll", who=fight.ann, dice="9 2")
    assert fight.counts == [4]
    fight.do("hide_countdown", countdown=next(iter(fight.table.of_kind("countdown"))).key)
    fight.do("hit", fight.player("Ann"), targets=[fight.ogre], amount=15)
    assert (fight.counts, "Trick" in fight.told) == ([1], False)
    fight.do("mark", targets=[fight.ogre], track="hp", amount=2)
    assert fight.offered == ["Trick"]
    fight.do("use", **rite, dice="3")
    fight.do("spotlight", who=fight.ogre)
    assert (fight.fear, fight.counts) == (6, [])


def test_a_softened_hit_gives_its_ticks_back(fight):
    shrug = fight.write(SHRUG, "Shrug")
    fight.do("use", **fight.write(RITE.format(BY_WOUNDS)))
    fight.do("hit", targets=[fight.ogre], amount=17)
    fight.do("use", **shrug)
    assert fight.counts == [2]


@pytest.mark.parametrize(
    ("event", "left"),
    [
        ("a PC rolls with Fear", [3, 3, 3]),
        ("a PC makes an attack roll", [4, 3, 2]),
        ("the Ogre is attacked", [4, 4, 3]),
    ],
)
def test_a_countdown_ticks_by_what_its_text_names(fight, event, left):
    fight.do("use", **fight.write(RITE.format(f"It ticks down when {event}.")))
    seen = []
    for command, args in (
        ("roll", {"dice": "1 2"}),
        ("swing", {"targets": [fight.foe("Imp")], "dice": "2 1"}),
        ("swing", {"targets": [fight.ogre], "dice": "2 1"}),
    ):
        fight.do(command, fight.player("Ann"), who=fight.ann, **args)
        seen += fight.counts
    assert seen == left


def test_called_allies_are_counted_and_deal_half_damage(fight):
    imps = [fight.foe(f"Imp {n}", damage="9") for n in range(3)]
    fight.do("use", **fight.write(CALL), dice="2")
    assert "spotlights 2 allies, at half damage" in fight.receipt
    dealt = []
    for imp in (imps[0], *imps):
        fight.do("clear", targets=[fight.ann], amount=6)
        fight.do("strike", by=imp, targets=[fight.ann], dice="15")
        dealt.append("Half damage: 5." in fight.receipt and "5 physical" in fight.receipt)
    assert dealt == [True, False, True, False]


def test_a_reaction_is_no_answer_to_a_call(fight):
    imp = fight.foe("Imp", damage="10")
    snap = fight.give(imp, "Snap", "reaction", roll="attack", damage={"standard": True})
    fight.do("use", **fight.write(CALL), dice="1")
    fight.do("use", who=imp, feature=snap, targets=[fight.ann], dice="15")
    assert (fight.sheet(fight.ann).hp_marked, fight.one("spotlight").rally.came) == (3, ())


def test_a_call_ends_by_hand_or_with_the_turn_and_the_gm_may_insist_on_full_damage(fight):
    imp, call = fight.foe("Imp", damage="10"), fight.write(CALL)
    fight.do("use", **call, allies=3)
    fight.do("use", who=imp, targets=[fight.ann], share="full", dice="15")
    assert (fight.sheet(fight.ann).hp_marked, str(fight.one("spotlight").rally)) == (
        3,
        "2 more allies, at half damage",
    )
    fight.do("end_rally")
    with pytest.raises(Refusal, match="No allies are waiting"):
        fight.do("end_rally")
    fight.do("use", **call)
    fight.do("roll", who=fight.bo)
    assert not fight.one("spotlight").rally


def test_a_slow_foe_gets_ready_and_acting_uses_that_up(fight):
    fight.write("When you spotlight the Ogre and it doesn't have a token on its stat block, it can't move.")
    fight.do("spotlight", who=fight.ogre)
    assert (fight.sheet(fight.ogre).slowness.active, fight.told) == (True, "Ogre gets ready to act.")
    fight.do("roll", who=fight.ann)
    fight.do("strike", by=fight.ogre, targets=[fight.ann], dice="1")
    assert not fight.sheet(fight.ogre).slowness.active


@pytest.mark.parametrize(
    ("text", "dice", "dealt"),
    [
        ("The Ogre deals double damage to sleepers.", "20 3", "26 physical"),
        ("Mark a Stress to gain a bonus to the damage roll equal to its marked HP.", "15 3", "7 physical"),
    ],
)
def test_damage_is_doubled_or_measured(fight, text, dice, dealt):
    fight.do("mark", targets=[fight.ogre], track="hp", amount=2)
    fight.do("use", **fight.write(text), targets=[fight.ann], dice=dice)
    assert dealt in fight.receipt


def test_half_of_a_hit_is_dealt_back(fight):
    echo = fight.write("When the Ogre is hit, deal damage to the attacker equal to half the damage dealt.")
    fight.do("hit", targets=[fight.ogre], amount=13, by=fight.ann)
    fight.do("use", **echo, targets=[fight.ann])
    assert "7 physical" in fight.receipt


@pytest.mark.parametrize(("die", "marked"), [(4, 8), (5, 0)])
def test_a_die_decides_whether_it_happens(fight, die, marked):
    mend = fight.write("When the Ogre dies, roll a d6. On a 5 or higher, it rises with no marked HP.")
    fight.do("mark", targets=[fight.ogre], track="hp", amount=8)
    assert fight.offered == ["Trick"]
    fight.do("use", **mend, dice=[die])
    assert (fight.marked, fight.offered) == (marked, [])


def test_an_attack_need_only_meet_half_evasion(fight):
    fight.write("Whenever the Ogre attacks, the target's Evasion is halved.")
    for die, marked in ((2, 0), (3, 1)):
        fight.do("strike", by=fight.ogre, targets=[fight.ann], dice=[die, 1])
        assert fight.sheet(fight.ann).hp_marked == marked
        assert "against 5, half of 10" in fight.receipt


def test_what_holds_while_hidden_counts_only_then(fight):
    fight.write("While it is Hidden, the Ogre has advantage on attacks.")
    fight.do("condition", who=fight.ogre, name="Hidden")
    for better in (True, False):
        fight.do("strike", by=fight.ogre, targets=[fight.ann])
        assert ("better of" in fight.receipt) is better


def test_a_count_begins_full_and_its_loss_is_offered(fight):
    arm = fight.write("The Ogre starts with 4 arms. When the Ogre takes Severe damage, it loses an arm.")
    fight.do("hit", targets=[fight.ogre], amount=15)
    fight.do("use", **arm)
    assert fight.sheet(fight.ogre).features[0].tokens == 3
    assert fight.sheet(fight.ogre).restored().features[0].tokens == 4


@pytest.mark.parametrize(
    "text",
    [
        "If it rains, spotlight 2 allies for each puddle.",
        "Roll a d6. On a 3, the Ogre clears a Stress.",
        "Bound creatures take double damage from others.",
        "When a PC takes damage, they can spend a Hope to take half damage.",
        "Choose a target and spotlight all Ogres nearby.",
    ],
)
def test_what_is_in_doubt_is_left(text):
    assert not read(text, foe=True).move


def test_the_rarer_parts_load_and_can_be_changed(fight):
    parts = {
        "roll": "attack",
        "reaction": {"failure": {"stress": "1"}, "success": {"lose_hope": "1"}},
        "user": {"fear": 1, "clear_hp": "1d4"},
        "countdown": {"start": "3"},
    }
    move = {"who": fight.ogre, "feature": fight.give(fight.ogre, "Gnaw", **parts), "targets": [fight.ann]}
    sheet = fight.sheet(fight.ogre)
    shown = {"failed_stress": "1", "passed_hope": "1", "gain_fear": "1", "own_hp": "1d4", "countdown": "3"}
    assert shown.items() <= loaded(sheet, sheet.features[0]).items()
    fight.do(
        "use", **move, failed_stress=3, passed_hope=0, gain_fear="1d4", own_hp=0, countdown=6, dice="15 4"
    )
    ask = fight.sheet(fight.ann).waiting[0].ask
    assert (ask.failure.stress, bool(ask.success)) == ("3", False)
    assert (fight.fear, fight.counts) == (7, [6])
    with pytest.raises(Refusal, match="Only the GM changes"):
        fight.do("use", fight.player("Bo"), who=fight.bo, gain_fear=1)
    with pytest.raises(Refusal, match="names no foe"):
        fight.do("use", **move, summons=2)


def test_severe_damage_is_each_targets_own_threshold_and_is_paid_for_on_a_hit():
    fight = Fight()
    text = (
        "When the Ogre successfully attacks from behind, you can spend a Fear to deal Severe damage instead."
    )
    stab = {"who": fight.ogre, "feature": fight.learn(text, "Stab", fight.ogre), "targets": [fight.ann]}
    fight.do("use", dice="1", **stab)
    assert (fight.fear, fight.sheet(fight.ann).hp_marked) == (3, 0)
    fight.do("use", dice="15", amount="1d8+2", **stab)
    assert (fight.fear, fight.sheet(fight.ann).hp_marked) == (2, 3)
    fight.do("use", dice="15", amount="2", **stab)
    assert fight.sheet(fight.ann).hp_marked == 4


def test_severe_damage_that_is_free_is_in_every_attack_and_never_a_heros():
    fight = Fight()
    fight.learn("When the Ogre makes a successful attack, they deal Severe damage instead.", who=fight.ogre)
    fight.do("strike", by=fight.ogre, targets=[fight.ann], dice="15 1")
    poke = fight.give(fight.bo, "Poke", damage={"dice": "1", "severe": True})
    fight.do("use", who=fight.bo, feature=poke, targets=[fight.ogre])
    assert [fight.sheet(key).hp_marked for key in (fight.ann, fight.ogre)] == [3, 1]
