"""The rules with no server: a table, a clock and seeded dice."""

from random import Random

from combat.rules.registry import RULEBOOKS
from combat.rules.shared import begin
from combat.rules.table import Table
from combat.rules.turn import GM, Actor


class Game:
    def __init__(self, rulebook="thresholds", *, sample=False, **switches):
        self.book = RULEBOOKS[rulebook]
        self.table, self.seq, self.now, self.chance = Table(), 0, 1_000_000.0, Random(1)
        self.run(begin(self.book, switches, sample=sample))

    def run(self, step, actor=GM, age=0):
        turn = self.book.play(
            self.table, actor, step, seq=self.seq + 1, now=self.now, chance=self.chance, age=age
        )
        self.table, self.seq, self.turn = turn.table, turn.seq, turn
        return turn

    def do(self, command, /, actor=GM, age=0, **args):
        self.wait(0)
        return self.run(self.book.command(command, args), actor, age)

    def wait(self, seconds):
        self.now += seconds
        while step := self.book.due(self.table, self.now):
            self.run(step)

    def add(self, name, sheet, **fields):
        self.run(lambda turn: turn.add(name, sheet, **fields))
        return self[name].key

    def __getitem__(self, name):
        for character in self.table.characters:
            if name in (character.name, character.key):
                return character
        raise KeyError(name)

    def player(self, *names):
        return Actor(owns=frozenset(self[name].key for name in names))

    @property
    def receipt(self):
        return " ".join(f"{line.name} {line.text}".strip() for line in self.turn.lines)
