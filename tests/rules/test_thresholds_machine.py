"""Whatever is played in Thresholds or Pressure, these hold."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.json import encode
from msgspec.structs import replace

from combat.rules.thresholds.choices import choices
from combat.rules.thresholds.features import PATTERNS
from combat.rules.thresholds.sheets import Hero
from tests.support.game import Game
from tests.support.monkey import Monkey


class Thresholds(RuleBasedStateMachine):
    rulebook = "thresholds"

    def __init__(self):
        super().__init__()
        self.game = Game(self.rulebook, sample=True)

    def heroes(self, prompt=None):
        party = self.game.turn.party(Hero)
        return [c for c in party if c.status == "conscious" and prompt in (None, c.sheet.prompt)]

    @rule(seed=st.integers())
    def anything(self, seed):
        Monkey(Random(seed)).play(self.game)

    @precondition(heroes)
    @rule(
        pattern=st.sampled_from(list(PATTERNS)),
        amount=st.integers(0, 30),
        forced=st.booleans(),
        magic=st.booleans(),
    )
    def gain_a_feature_and_be_hit(self, pattern, amount, forced, magic):
        key = self.heroes()[0].key
        self.game.do("add_feature", who=key, pattern=pattern)
        if self.game[key].status == "conscious":
            self.game.do(
                "hit",
                targets=[key],
                amount=amount,
                forced_slot=forced,
                types=["magic" if magic else "physical"],
            )

    @precondition(lambda self: self.heroes("armor"))
    @rule(data=st.data())
    def an_option_does_what_it_says(self, data):
        hero = self.heroes("armor")[0]
        options = choices(hero.sheet, self.game.turn.options.massive_damage)
        prompt, outcomes = hero.sheet.waiting[0].seq, options.outcomes
        if options.offers and data.draw(st.booleans()):
            offer = data.draw(st.sampled_from(options.offers))
            die = [offer.feature.amount]
            self.game.do("answer_with", who=hero.key, prompt=prompt, feature=offer.feature.id, dice=die)
            outcomes = offer.outcomes
        promised = data.draw(st.sampled_from(outcomes))
        if any(hit.seq == prompt for hit in self.game[hero.key].sheet.waiting):
            self.game.do("answer", who=hero.key, prompt=prompt, slots=promised.slots, dice=[1])
        assert promised.receipt in self.game.receipt
        if len(hero.sheet.waiting) == 1:
            sheet = self.game[hero.key].sheet
            assert sheet == replace(promised.sheet, waiting=(), standing=sheet.standing, fell=sheet.fell)

    @invariant()
    def tracks_stay_in_bounds(self):
        for character in self.game.table.characters:
            sheet = character.sheet
            assert 0 <= sheet.hp_marked <= sheet.hp
            assert 0 <= sheet.stress_marked <= sheet.stress
            assert sheet.status != "conscious" or sheet.hp_left
            if isinstance(sheet, Hero):
                assert 0 <= sheet.slots_marked <= sheet.armor_score <= 12
                assert 0 <= sheet.hope <= sheet.hope_max
                assert sheet.status == "conscious" or not sheet.waiting
        assert 0 <= self.game.table.get("fear").held <= 12

    @invariant()
    def state_survives_storage(self):
        for key, record in self.game.turn.changes.items():
            assert self.game.book.decode(key, encode(record)) == record


class Pressure(Thresholds):
    rulebook = "pressure"


TestThresholds, TestPressure = Thresholds.TestCase, Pressure.TestCase
TestThresholds.settings = TestPressure.settings = settings(max_examples=25, stateful_step_count=30)
