"""Whatever is played in Thresholds or Pressure, these hold."""

from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.json import encode
from msgspec.structs import replace

from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.effects import DICE
from combat.rules.thresholds.data.patterns import PATTERNS
from combat.rules.thresholds.harm.choices import choices, rescues
from combat.rules.thresholds.sheets import Hero
from tests.support.game import Game
from tests.support.monkey import Monkey

ON_A_FEATURE = {
    "use_feature": {},
    "end_state": {},
    "change_count": {"change": 2},
    "spend_from": {"on": "hope"},
    "give_feature": {},
    "renew_feature": {},
    "correct_move": {"state": {"on": False}, "pool": {"count": 2}},
    "read_again": {},
    "drop_feature": {},
}
TACTICS = (
    "When it takes damage, you can mark a Stress to take half damage.",
    "When it takes damage, you can spend a Fear to reduce it by 2d6.",
    "Spotlight 1d4 allies. Their attacks deal half damage.",
    "Countdown (Loop 2). It ticks down for each HP it marks. When it triggers, you gain 1d4 Fear.",
)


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
            mechanism = offer.used.mechanism
            die = [mechanism.amount] * mechanism.dice if mechanism.effect in DICE else [6] * 9
            self.game.do("answer_with", who=hero.key, prompt=prompt, feature=offer.feature.id, dice=die)
            outcomes = offer.outcomes
        promised = data.draw(st.sampled_from(outcomes))
        if any(hit.seq == prompt for hit in self.game[hero.key].sheet.waiting):
            self.game.do("answer", who=hero.key, prompt=prompt, slots=promised.slots, dice=[1])
        assert promised.receipt in self.game.receipt
        if len(hero.sheet.waiting) == 1:
            sheet = self.game[hero.key].sheet
            assert sheet == replace(promised.sheet, waiting=(), standing=sheet.standing, fell=sheet.fell)

    @precondition(heroes)
    @rule(data=st.data())
    def anyone_makes_a_move(self, data):
        """Every feature at the table, on anyone, is either played for its price or refused."""
        table = self.game.table
        movers = [*table.characters, *table.of_kind("place")]
        moves = [(m, f) for m in movers for f in (None, *m.sheet.all_features) if not f or f.move.playable]
        mover, feature = data.draw(st.sampled_from(moves))
        standing = [c.key for c in table.characters if c.standing]
        targets = data.draw(st.lists(st.sampled_from(standing), min_size=1, max_size=3, unique=True))
        with suppress(Refusal):
            turn = self.game.do("use", who=mover.key, feature=feature.id if feature else "", targets=targets)
            cost = feature.move.cost if feature else None
            if cost and not cost.on_success and cost.fear and "gains" not in self.game.receipt:
                assert self.game.table.get("fear").held == table.get("fear").held - cost.fear
            waiting = [hit for hero in turn.party(Hero) for hit in hero.sheet.waiting if hit.seq == turn.seq]
            assert len({hit.damage for hit in waiting if hit.ask}) <= 1

    @rule(text=st.sampled_from(TACTICS), amount=st.integers(1, 40))
    def a_foe_gains_a_tactic_is_hit_and_answers(self, text, amount):
        """Whatever it takes up, it is never better off than before the hit."""
        for foe in [c for c in self.game.table.characters if c.foe and c.standing][:1]:
            with suppress(Refusal):
                self.game.do("add_feature", who=foe.key, feature={"name": text[:20], "text": text})
                self.game.do("hit", targets=[foe.key], amount=amount)
                for offer in getattr(self.game.table.get("offers"), "open", ()):
                    if offer.wound:
                        self.game.do("use", who=offer.who, feature=offer.feature)
            assert self.game[foe.key].sheet.hp_marked >= foe.sheet.hp_marked

    @precondition(heroes)
    @rule(amount=st.integers(0, 30), half=st.booleans())
    def ask_everyone_to_react(self, amount, half):
        keys = [hero.key for hero in self.heroes()]
        self.game.do("use", targets=keys, roll="reaction", difficulty=13, amount=amount, half=half)

    @precondition(lambda self: self.heroes("reaction"))
    @rule(dice=st.tuples(st.integers(1, 12), st.integers(1, 12)))
    def a_reaction_roll_moves_nothing_but_its_hit(self, dice):
        hero = self.heroes("reaction")[0]
        asked, before = hero.sheet.waiting[0], list(self.game.table.of_kind("countdown"))
        self.game.do("react", who=hero.key, prompt=asked.seq, dice=dice)
        sheet = self.game[hero.key].sheet
        assert asked not in sheet.waiting
        assert sheet.hope <= hero.sheet.hope
        assert list(self.game.table.of_kind("countdown")) == before
        if dice[0] == dice[1] and asked.ask.damage != "all" and len(hero.sheet.waiting) == 1:
            assert sheet == replace(hero.sheet, waiting=())

    @precondition(heroes)
    @rule(data=st.data(), command=st.sampled_from(list(ON_A_FEATURE)))
    def a_feature_is_handled(self, data, command):
        held = [(hero.key, f.id) for hero in self.heroes() for f in hero.sheet.all_features]
        if held:
            who, feature = data.draw(st.sampled_from(held))
            to = {"to": data.draw(st.sampled_from(self.heroes())).key} if command == "give_feature" else {}
            with suppress(Refusal):
                self.game.do(command, who=who, id=feature, **ON_A_FEATURE[command], **to)

    @precondition(lambda self: self.heroes("armor"))
    @rule(pattern=st.sampled_from(["I Am Your Shield", "Prayer Dice"]))
    def a_rescue_never_costs_the_rescued(self, pattern):
        victim, helper = self.heroes("armor")[0], self.heroes()[-1].key
        self.game.do("add_feature", who=helper, pattern=pattern)
        victim = self.game[victim.key]
        for offer in rescues(self.game[helper].sheet, victim.sheet, self.game.turn.options.massive_damage)[
            :1
        ]:
            hit = victim.sheet.waiting[0]
            self.game.do("rescue", who=helper, ally=victim.key, prompt=hit.seq, feature=offer.feature.id)
            assert hit not in self.game[victim.key].sheet.waiting
            assert self.game[victim.key].sheet.hope == victim.sheet.hope

    @invariant()
    def features_are_told_apart_and_hold_only_what_they_can(self):
        for character in self.game.table.characters:
            features = character.sheet.every_feature
            assert len({feature.id for feature in features}) == len(features)
            for feature in features:
                assert feature.used <= feature.move.uses
                assert feature.move.state or not feature.active
                assert feature.move.pool or not feature.held

    @invariant()
    def every_offer_names_a_feature_at_the_table(self):
        for offer in getattr(self.game.table.get("offers"), "open", ()):
            assert offer.feature in {feature.id for feature in self.game.table.get(offer.who).sheet.features}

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
                assert not sheet.companion_of or sheet.status not in ("death_move", "blaze", "unconscious")
        assert 0 <= self.game.table.get("fear").held <= 12

    @invariant()
    def what_a_sheet_has_kept_is_what_it_would_work_out(self):
        for sheet in (character.sheet for character in self.game.table.characters):
            for one in (sheet, sheet.unhurt):
                assert vars(one) == {name: getattr(replace(one), name) for name in vars(one)}

    @invariant()
    def state_survives_storage(self):
        for key, record in self.game.turn.changes.items():
            assert self.game.book.decode(key, encode(record)) == record


class Pressure(Thresholds):
    rulebook = "pressure"


TestThresholds, TestPressure = Thresholds.TestCase, Pressure.TestCase
TestThresholds.settings = TestPressure.settings = settings(max_examples=25, stateful_step_count=30)
