"""Whatever is played in Hell's Gate, or in the Spirit Realm of any rulebook, these hold."""

from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.json import encode

from combat.rules.refusal import Refusal
from combat.rules.spirit.records import Bond, Gate, Realm
from combat.rules.turn import GM
from tests.support.game import Game
from tests.support.monkey import Monkey

seats = st.integers(0, 5)
kinds = st.sampled_from(["basic", "pummel", "piercing", "rending stun", "heal", "revive", "killing blow"])


class SpiritRealm(RuleBasedStateMachine):
    rulebook = "thresholds"
    switches = {"spirit_realm": True}

    def __init__(self):
        super().__init__()
        self.game = Game(self.rulebook, sample=True, **self.switches)

    def key(self, seat, status=None):
        party = [c for c in self.game.table.characters if not c.foe and status in (None, c.status)]
        return party[seat % len(party)].key if party else "nobody"

    def gates(self):
        return list(self.game.table.all(Gate))

    def attempt(self, command, **args):
        self.game.wait(0)
        before = encode(self.game.table.records)
        try:
            return self.game.do(command, **args)
        except Refusal:
            assert encode(self.game.table.records) == before

    @rule(seed=st.integers())
    def anything(self, seed):
        Monkey(Random(seed)).play(self.game)

    @rule(seat=seats)
    def die(self, seat):
        with suppress(KeyError):
            character = self.game[self.key(seat)]
            self.game.run(lambda turn: turn.write(character, character.sheet.banished()))

    @rule(who=seats, cleric=seats, first=seats)
    def open_a_gate(self, who, cleric, first):
        living = {"cleric": self.key(cleric, "conscious"), "target": self.key(first, "conscious")}
        self.attempt("open_gate", who=self.key(who, "true_death"), **living)

    @precondition(gates)
    @rule(accept=st.booleans(), outcome=st.sampled_from(["terms", "terms", "fight_won", "failed"]))
    def see_a_gate_through(self, accept, outcome):
        gate = self.gates()[0]
        deceased = self.game.table.get(gate.deceased)
        self.attempt("step_through", gate=gate.key)
        self.attempt("address", gate=gate.key, avatar=self.game.turn.one(Realm).keeper(deceased))
        self.attempt("gate_outcome", gate=gate.key, outcome=outcome, terms="A song")
        if self.attempt("answer_terms", gate=gate.key, accept=accept) and accept:
            assert bool(self.game.table.get(gate.key)) == bool(deceased.soul.odds), "a draw was promised"
            self.attempt("draw_card", gate=gate.key)
            after = self.game[deceased.key]
            assert after.soul.lost or (after.status, after.soul.marks) == (
                "conscious",
                deceased.soul.marks + 1,
            )

    @invariant()
    def souls_follow_their_sheets(self):
        day, awaited = (
            self.game.turn.one(Realm).day,
            [gate.deceased for gate in self.gates() if gate.deceased],
        )
        assert len(awaited) == len(set(awaited))
        assert all(self.game[key].status == "true_death" for key in awaited)
        for character in self.game.table.characters:
            soul = character.soul
            if soul.last_day is not None:
                assert character.sheet.departed
                assert not soul.lost
                assert day <= soul.last_day or character.key in awaited
            elif self.game.turn.options.spirit_realm and not character.foe:
                assert character.sheet.departed == soul.lost

    @invariant()
    def nobody_is_under_two_pulls(self):
        bonds = list(self.game.table.all(Bond))
        pulled = [key for bond in bonds if bond.origin == "pull" for key in bond.bound]
        assert len(pulled) == len(set(pulled))
        assert not any(set(pulled) & {gate.deceased, *gate.targets} for gate in self.gates())
        assert all(bool(bond.ended) != bool(bond.bound) for bond in bonds)

    @invariant()
    def state_survives_storage(self):
        for key, record in self.game.turn.changes.items():
            assert self.game.book.decode(key, encode(record)) == record


class InChains(SpiritRealm):
    rulebook = "chains"


class HellsGate(SpiritRealm):
    rulebook = "hellsgate"
    switches = {}

    @rule(seat=seats, amount=st.integers(0, 45), kind=kinds, age=st.sampled_from([0, 0, 4, 30]))
    def a_call_lands_as_previewed(self, seat, amount, kind, age):
        game, args = self.game, {"targets": [self.key(seat)], "text": f"{amount} {kind}"}
        game.wait(0)
        before = game.table
        if landed := self.attempt("call", age=age, **args):
            step = game.book.command("call", args)
            preview = game.book.play(before, GM, step, seq=game.seq, now=game.now, chance=Random(), age=age)
            assert (preview.changes, preview.lines) == (landed.changes, landed.lines)
            was, now = before.get(args["targets"][0]).sheet, game[args["targets"][0]].sheet
            assert age or was.hp_now < 0 or now.hp_now >= (0 if kind == "pummel" else -1)

    @rule(seconds=st.integers(0, 12))
    def wait(self, seconds):
        self.game.wait(seconds)

    @rule(seat=seats, accept=st.booleans())
    def settle_late_calls_or_debrief(self, seat, accept):
        if not self.attempt("late_calls", who=self.key(seat), accept=accept):
            self.game.do("debrief")
            assert not any(c.status == "dying" or c.sheet.effects for c in self.game.table.characters)

    @invariant()
    def hp_stays_in_bounds_and_only_the_unconscious_count(self):
        for character in self.game.table.characters:
            sheet = character.sheet
            assert sheet.hp_now <= sheet.hp
            assert (sheet.hp_now > 0) == (sheet.status == "conscious")
            assert (sheet.deadline is not None) == (sheet.status == "unconscious")


TestInThresholds, TestInChains, TestHellsGate = SpiritRealm.TestCase, InChains.TestCase, HellsGate.TestCase
TestInThresholds.settings = TestInChains.settings = settings(max_examples=12, stateful_step_count=30)
TestHellsGate.settings = settings(max_examples=30, stateful_step_count=50)
