"""The contract: all that shared code knows of a rulebook, and how a command is played in one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

import msgspec

from combat.rules import bounds, dice, shapes
from combat.rules.amounts import say_of_dice
from combat.rules.commands import Command
from combat.rules.records import Options, Record, Switch
from combat.rules.refusal import Refusal
from combat.rules.table import Table, kind_of
from combat.rules.turn import Actor, Turn

Step = Callable[[Turn], None]
# For a kind of record: what happens to one whose deadline has passed. It must clear that deadline.
Timers = Mapping[type[Record], Callable[[Turn, Any], None]]


@dataclass(frozen=True)
class Shared:
    """What a rulebook gets without asking. The registry hands it over."""

    commands: Mapping[str, Command] = field(default_factory=dict)
    records: tuple[type[Record], ...] = ()
    # Run after every command, and after the rulebook's own `settle`.
    afterwards: tuple[Step, ...] = ()
    timers: Timers = field(default_factory=dict)
    # Plays a command with its arguments.
    run: Callable[[Command, Turn, Mapping[str, Any]], None] = Command.__call__


@dataclass(frozen=True, kw_only=True, eq=False)
class Rulebook:
    # The name of its folder, under combat/rules/ and under templates/.
    key: str
    title: str
    blurb: str
    # Its subclass of Sheet, or a union of tagged ones.
    sheet: Any
    # Beyond the shared ones: at least `add_character` and `add_foe`.
    own_commands: Mapping[str, Command]
    # Fills a new table with a sample campaign, which is called `sample_name`.
    sample: Step
    sample_name: str
    options: type[Options] = Options
    # Its kinds of record, beyond characters, options and the library.
    records: tuple[type[Record], ...] = ()
    # Rulebooks whose templates serve where this one has none.
    looks_like: tuple[str, ...] = ()
    # Functions and tables that its templates need, which they find as `rules.NAME`.
    for_templates: Mapping[str, Any] = field(default_factory=dict)
    # Stocks a new campaign's library.
    starters: Step | None = None
    # Runs after every command, to apply what follows from it.
    settle: Step | None = None
    # For sheets that are replayed from what happened to them: the step that undoes one entry from under later
    # ones, or None to leave it to the usual undo. It is given the entry's seq and the keys that it changed,
    # and whether the GM has chosen to undo only that one.
    retract: Callable[[Table, int, tuple[str, ...], bool], Step | None] | None = None
    # Brings a record that an earlier version stored up to date, as its database or file is taken over.
    upgrade: Callable[[Record], Record] = lambda record: record
    # The field, at any depth, that `upgrade` works out afresh, and so perhaps better in a later release.
    derived: str = ""
    timers: Timers = field(default_factory=dict)
    shared: Shared = field(default_factory=Shared)

    @cached_property
    def commands(self) -> dict[str, Command]:
        return {**self.shared.commands, **self.own_commands}

    @cached_property
    def switches(self) -> list[Switch]:
        return self.options.switches()

    @cached_property
    def kinds(self) -> dict[str, Any]:
        """The class of each kind of record. Those that hold a sheet are generic in it."""
        kinds: list[Any] = [*self.shared.records, self.options, *self.records]
        return {kind.kind: kind[self.sheet] if hasattr(kind, "__parameters__") else kind for kind in kinds}

    @cached_property
    def _decoders(self) -> dict[str, msgspec.json.Decoder[Any]]:
        return {name: msgspec.json.Decoder(kind | None) for name, kind in self.kinds.items()}

    def decode(self, key: str, stored: str | bytes) -> Record | None:
        """A record that is past its bounds still opens, by a slower way."""
        try:
            record: Record | None = self._decoders[kind_of(key)].decode(stored)
        except msgspec.ValidationError:
            return self.built(key, msgspec.json.decode(stored))
        return record

    def built(self, key: str, fields: object) -> Record:
        """From plain values, whatever their bounds."""
        record: Record = shapes.built(fields, shapes.shape(self.kinds[kind_of(key)]))
        return record

    def command(self, name: str, arguments: Mapping[str, Any]) -> Step:
        """A command with its arguments. Any command takes `dice`: the faces of real dice, in order."""

        def step(turn: Turn) -> None:
            if name not in self.commands:
                raise Refusal(f"There is no command “{name[:40]}” in {self.title}.")
            rest = dict(arguments)
            if "dice" in rest:
                turn.cup.add(dice.typed(rest.pop("dice")))
            self.shared.run(self.commands[name], turn, rest)
            if turn.lines and (mismatch := turn.cup.mismatch):
                say_of_dice(turn, mismatch)

        return step

    def play(
        self, table: Table, actor: Actor, step: Step, *, seq: int, now: float, chance: Random, age: float = 0
    ) -> Turn:
        """Work out a step and all that follows from it. The table itself is not changed."""
        turn = Turn(self, table, actor, seq=seq, now=now, cup=dice.Cup(chance), age=age)
        step(turn)
        for follow in () if turn.settled else filter(None, (self.settle, *self.shared.afterwards)):
            follow(turn)
        bounds.check(table, turn.changes)
        return turn

    @cached_property
    def _timers(self) -> dict[str, Callable[[Turn, Any], None]]:
        return {kind.kind: timer for kind, timer in {**self.shared.timers, **self.timers}.items()}

    def next_deadline(self, table: Table) -> tuple[float, str] | None:
        """When the table next changes by itself, and the key of the record that does."""
        timed = (record for kind in self._timers for record in table.of_kind(kind))
        return min(((due, r.key) for r in timed if (due := r.deadline) is not None), default=None)

    def due(self, table: Table, now: float) -> Step | None:
        """The step that time takes next, if its moment has come."""
        deadline = self.next_deadline(table)
        if deadline is None or deadline[0] > now:
            return None
        key = deadline[1]
        return lambda turn: self._timers[kind_of(key)](turn, turn.get(key))
