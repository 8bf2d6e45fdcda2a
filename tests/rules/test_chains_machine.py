"""Whatever is played in Chains, these hold."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.json import encode

from combat.rules.chains.hits import first_blow
from combat.rules.chains.scale import DAMAGE_TYPES, PERILS, Step
from combat.rules.refusal import Refusal
from tests.support.game import Game
from tests.support.monkey import Monkey

# Few enough that sources pile up on the types that are dealt.
types = st.sampled_from(DAMAGE_TYPES[-3:])
dangers = types | st.sampled_from(PERILS[:2])
effects = st.sampled_from([step.name.lower() for step in Step if step])
seats = st.integers(0, 5)
numbers = st.integers(0, 9)


class Chains(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game = Game("chains", sample=True)

    def choosing(self):
        return [c for c in self.game.table.characters if c.sheet.prompt == "truth"]

    def attempt(self, command, seat, many=False, **args):
        keys = [character.key for character in self.game.table.characters] or ["nobody"]
        key = keys[seat % len(keys)]
        before = encode(self.game.table.records)
        try:
            self.game.do(command, **({"targets": [key, keys[0]]} if many else {"who": key}), **args)
        except Refusal:
            assert encode(self.game.table.records) == before

    @rule(seed=st.integers())
    def anything(self, seed):
        Monkey(Random(seed)).play(self.game)

    @rule(seat=seats, amount=st.integers(0, 14), type=types)
    def hit(self, seat, amount, type):
        self.attempt("hit", seat, many=True, amount=amount, type=type)

    @rule(seat=seats, name=st.sampled_from("abc"), against=dangers, effect=effects)
    def gain_a_source(self, seat, name, against, effect):
        self.attempt("add_source", seat, name=name, against=against, effect=effect)

    @rule(seat=seats, name=dangers)
    def peril(self, seat, name):
        self.attempt("peril", seat, many=True, name=name)

    @rule(seat=seats, command=st.sampled_from(["strain", "recover"]), chain=numbers, amount=numbers)
    def mark_or_clear(self, seat, command, chain, amount):
        self.attempt(command, seat, chain=chain, amount=amount)

    @rule(seat=seats, chain=numbers, links=numbers)
    def resize(self, seat, chain, links):
        self.attempt("edit_chain", seat, chain=chain, links=links)

    @precondition(choosing)
    @rule(data=st.data())
    def an_option_does_what_it_says(self, data):
        character = data.draw(st.sampled_from(self.choosing()))
        blow = first_blow(character.sheet)
        promised = data.draw(st.sampled_from(blow.outcomes))
        turn = self.game.do("answer", who=character.key, prompt=blow.hit.seq, truth=promised.truth.id)
        assert promised.words in turn.lines[0].text
        assert turn.cause == blow.hit.seq
        if sum(line.mood == "hit" for line in turn.lines) == 1:
            sheet = self.game[character.key].sheet
            assert sheet == promised.sheet
            assert len(set(sheet.truths) - set(character.sheet.truths)) == 1

    @invariant()
    def chains_stay_in_bounds(self):
        for character in self.game.table.characters:
            sheet = character.sheet
            chains = sheet.truths + sheet.injuries
            assert 1 <= len(sheet.truths) <= 8
            assert len({chain.id for chain in chains}) == len(chains)
            assert all(0 <= chain.strain <= chain.links and 1 <= chain.links <= 8 for chain in chains)

    @invariant()
    def nothing_waits_without_a_choice(self):
        for character in self.game.table.characters:
            sheet = character.sheet
            assert not sheet.waiting or (not sheet.dead and len(first_blow(sheet).outcomes) > 1)
            assert all(sheet.step(peril.name) is not Step.IMMUNE for peril in sheet.facing)

    @invariant()
    def state_survives_storage(self):
        for key, record in self.game.turn.changes.items():
            assert self.game.book.decode(key, encode(record)) == record


TestChains = Chains.TestCase
TestChains.settings = settings(max_examples=25, stateful_step_count=40)
