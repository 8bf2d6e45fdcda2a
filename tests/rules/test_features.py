"""Each of the six mechanisms, and the other ways to take a hit."""

import pytest

from combat.rules.refusal import Refusal
from combat.rules.thresholds.harm.choices import choices
from tests.support.game import Game


class Party(Game):
    """Two heroes with thresholds of 7/14 and three slots."""

    def __init__(self, *patterns, **feature):
        super().__init__()
        for name in "ab":
            self.do("add_character", name=name, armor={"major": 6, "severe": 13, "score": 3})
        self.a, self.b = self["a"].key, self["b"].key
        for pattern in patterns:
            self.do("add_feature", who=self.a, pattern=pattern)
        if feature:
            self.do("add_feature", who=self.a, feature={"name": "Knack", **feature})

    @property
    def sheet(self):
        return self["a"].sheet

    @property
    def offers(self):
        return [offer.feature.name for offer in choices(self.sheet, False).offers]

    def hit(self, amount, *types, **args):
        self.do("hit", targets=[self.a], amount=amount, types=types or ["physical"], **args)

    def reply(self, command="answer", **args):
        self.do(command, who=self.a, prompt=self.sheet.waiting[0].seq, **args)

    def use(self, **args):
        self.reply("answer_with", feature=self.sheet.features[-1].id, **args)

    def set(self, **numbers):
        self.do("set_by_hand", who=self.a, **numbers)

    def rest(self, kind):
        self.do("rest", kind=kind)
        self.do("finish_rest")


def test_the_receipt_shows_the_arithmetic():
    party = Party()
    party.do("edit", who=party.a, resist=["magic"])
    party.hit(13, "magic")
    party.reply(slots=1)
    assert party.receipt == "a marks 1 HP. 13 magic, resisted to 7: Major (7/14). Armor Slot: Minor."


@pytest.mark.parametrize(
    ("foe", "amount", "receipt"),
    [
        ({"hp": 5}, 9, "marks 2 HP. 9 physical: Major (7/14)."),
        ({"hp": 1}, 20, "marks 1 HP. 20 physical: Severe (7/14). That is 2 more than was left."),
        ({"count": 5, "minion": 4}, 9, "loses 3. 9 physical: Minion (4)."),
    ],
)
def test_a_receipt_says_what_was_marked_once(foe, amount, receipt):
    game = Game()
    game.do("add_foe", name="x", major=7, severe=14, **foe)
    game.do("hit", targets=[game["x"].key], amount=amount)
    assert game.turn.lines[0].text == receipt


@pytest.mark.parametrize(
    ("effect", "fact", "expected"),
    [("thresholds", "thresholds", (9, 16)), ("evasion", "evasion", 12), ("armor_score", "armor_score", 5)],
)
def test_a_feature_changes_a_stat(effect, fact, expected):
    assert getattr(Party(effect=effect, amount=2).sheet, fact) == expected


def test_reinforced_holds_only_while_every_slot_is_marked():
    party = Party("Reinforced")
    party.set(slots_marked=3)
    assert party.sheet.thresholds == (9, 16)
    party.do("clear", targets=[party.a], track="slots")
    assert party.sheet.thresholds == (7, 14)


def test_a_temporary_feature_ends_with_its_rest():
    party = Party(effect="evasion", until="long")
    party.rest("short")
    assert party.sheet.evasion == 11
    party.rest("long")
    assert party.sheet.features == ()


def test_a_stat_with_a_price_holds_from_its_use_until_a_rest():
    party = Party(effect="evasion", amount=2, hope=1)
    assert party.sheet.evasion == 10
    party.do("use_feature", who=party.a, id=party.sheet.features[0].id)
    assert (party.sheet.evasion, party.sheet.hope) == (12, 1)
    party.rest("short")
    assert party.sheet.evasion == 10


def test_warded_subtracts_the_armor_score_from_magic_alone():
    party = Party("Warded")
    party.hit(9, "magic", direct=True)
    assert party.sheet.hp_marked == 1
    party.hit(9, "magic", "physical", direct=True)
    assert party.sheet.hp_marked == 3


def test_a_die_is_offered_and_subtracted():
    party = Party(effect="subtract_die", amount=8)
    party.hit(15, direct=True)
    party.use(dice="2")
    assert (party.sheet.hp_marked, party.sheet.prompt) == (2, "")


def test_fortified_stops_two_and_no_slot_is_wasted():
    party = Party("Fortified", "Iron Will")
    party.hit(7)
    assert [(o.slots, o.hp) for o in choices(party.sheet, False).outcomes] == [(0, 2), (1, 0)]


def test_slots_for_one_type_say_why_they_were_not_offered():
    party = Party("Magic")
    party.hit(7)
    assert "Magic: no slots against this." in party.receipt


def test_a_painful_slot_hurts_even_when_forced():
    party = Party("Painful")
    party.hit(7, forced_slot=True)
    party.reply(slots=1)
    assert (party.sheet.stress_marked, party.sheet.slots_marked) == (2, 2)


@pytest.mark.parametrize(("die", "marked"), [(6, 2), (5, 3)])
def test_resilient_keeps_the_last_slot_on_a_six(die, marked):
    party = Party("Resilient")
    party.set(slots_marked=2)
    party.hit(7)
    party.reply(slots=1, dice=[die])
    assert (party.sheet.slots_marked, party.sheet.hp_marked) == (marked, 1)


def test_a_step_down_is_paid_for_and_armor_may_follow():
    party = Party("Get Back Up")
    party.hit(14)
    party.use()
    party.reply(slots=1)
    assert (party.sheet.hp_marked, party.sheet.stress_marked) == (1, 1)


def test_a_step_down_is_not_offered_at_another_severity_or_without_its_price():
    party = Party("Get Back Up")
    party.hit(7)
    assert party.offers == []
    party.reply(slots=0)
    party.set(stress_marked=6)
    party.hit(14)
    assert party.offers == []


def test_a_free_step_down_works_by_itself():
    party = Party(effect="step_down")
    party.hit(3)
    assert (party.sheet.hp_marked, party.sheet.prompt) == (0, "")


def test_impenetrable_saves_the_last_hp_once_a_rest():
    party = Party("Impenetrable")
    party.hit(14)
    assert party.offers == []
    party.reply(slots=0)
    party.hit(14, direct=True)
    party.use()
    assert (party.sheet.hp_left, party.sheet.stress_marked, party.sheet.features[0].spent) == (1, 1, True)
    party.rest("long")
    assert not party.sheet.features[0].spent


def test_uses_per_long_rest_outlast_a_short_one():
    party = Party(uses=1, per="long")
    party.do("use_feature", who=party.a, id=party.sheet.features[0].id)
    party.rest("short")
    with pytest.raises(Refusal, match="used up until a long rest"):
        party.do("use_feature", who=party.a, id=party.sheet.features[0].id)


def test_a_reminder_shows_on_prompts_that_it_fits():
    party = Party(text="Sparks fly.", against="magic")
    party.hit(3, "magic")
    assert [feature.text for feature in choices(party.sheet, False).reminders] == ["Sparks fly."]
    party.reply(slots=0)
    party.hit(3)
    assert choices(party.sheet, False).reminders == []


def test_a_feature_on_armor_works_only_while_it_is_worn():
    party = Party()
    party.do("add_feature", who=party.a, pattern="Heavy", piece=party.sheet.worn)
    assert party.sheet.evasion == 9
    party.do("wear", who=party.a)
    assert party.sheet.evasion == 10


def test_subtracting_a_number_can_leave_no_choice():
    party = Party()
    party.hit(5)
    party.reply("soften", amount=5)
    assert (party.sheet.prompt, party.sheet.hp_marked) == ("", 0)


def test_an_ally_takes_a_hit_only_if_willing():
    party = Party()
    party.hit(14)
    prompt = party.sheet.waiting[0].seq
    with pytest.raises(Refusal, match="not asking"):
        party.do("take_over", who=party.b, ally=party.a, prompt=prompt)
    party.reply("hand_over", to=party.b)
    with pytest.raises(Refusal, match="Only the GM or their player"):
        party.do("take_over", party.player("a"), who=party.b, ally=party.a, prompt=prompt)
    party.do("take_over", party.player("b"), who=party.b, ally=party.a, prompt=prompt)
    assert (party.sheet.prompt, party["b"].sheet.waiting[0].damage) == ("", 14)


def test_answering_lets_an_asked_ally_off():
    party = Party()
    party.hit(14)
    party.reply("hand_over", to=party.b)
    party.reply(slots=1)
    assert party["b"].sheet.asked_by == ()


def test_changing_armor_repairs_nothing():
    party = Party()
    first = party.sheet.worn
    party.do("edit", who=party.a, armor_bonus=1)
    party.set(slots_marked=4)
    party.do("add_armor", who=party.a, armor={"major": 8, "severe": 17, "score": 4})
    assert (party.sheet.slots_free, party.sheet.armor_score) == (4, 5)
    party.do("wear", who=party.a, piece=first)
    assert party.sheet.slots_free == 0


def test_levelling_up_changes_a_waiting_hit():
    party = Party()
    party.hit(14)
    party.do("level_up", who=party.a, hp=True)
    party.reply(slots=0)
    assert (party.sheet.hp, party.sheet.hp_marked) == (7, 2)
