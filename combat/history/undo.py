"""Undo is a new entry that takes earlier ones back. This decides which, and whether it may."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from combat.history import entanglement, log, versions
from combat.history.entanglement import Later, TooMuch, first_changes
from combat.history.entries import TICK, UNDO, Entry
from combat.history.taking_back import TakingBack, changes_in
from combat.models import LogEntry
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook, Step
from combat.rules.table import Table

MOST_QUOTED = 40


class Arguments(Struct, frozen=True, forbid_unknown_fields=True):
    """Take back the entry with this seq. If later ones changed the same records, say `only` or `through`."""

    seq: int
    # The newest of the later entries that the GM has agreed to undo as well.
    through: int = 0
    # Give back what this entry took, and leave the later ones standing.
    only: bool = False


class Entangled(Refusal):
    """Later entries changed the same records. The GM may undo only this one, or those as well."""

    def __init__(self, seq: int, later: list[Entry]) -> None:
        said = [f"{line.name} {line.text}".strip() for entry in later for line in entry.lines]
        more = f" And {len(said) - MOST_QUOTED} more." if len(said) > MOST_QUOTED else ""
        super().__init__(
            f"Undo only this one, or {counted(len(later), 'later change')} as well: "
            f"{' · '.join(said[:MOST_QUOTED])}{more}"
        )
        self.arguments = Arguments(seq, later[0].seq)


class Undoing:
    """One entry that someone wants undone, and the ways of doing it."""

    def __init__(
        self, campaign: str, book: Rulebook, table: Table, last: int, seq: int, player: str | None = None
    ) -> None:
        self._campaign, self._book, self._table, self._last = campaign, book, table, last
        target = next(iter(log.at(campaign, [seq])), None) if 0 < seq <= last else None
        if not target or not target.undoable or (player and target.seat != player):
            raise Refusal("That is not yours to undo." if player else "That cannot be undone.")
        self.target, self._undone = target, log.undone_since(campaign, seq)
        if seq in self._undone:
            raise Refusal("That has already been undone.")
        if player:
            self._require_last_own()
        # What goes with it in any case, and the other entries that changed the same records since.
        self.group = [target]
        while joining := self._joining(later := self._later(), answers=not player):
            self.group += joining
        self.later = later

    def _require_last_own(self) -> None:
        target = self.target
        if not target.players_may_undo:
            raise Refusal("Only the GM can undo a roll, a death, a new character or an undo.")
        own = LogEntry.objects.filter(campaign=self._campaign, seat=target.seat, seq__gt=target.seq)
        if own.exclude(name=UNDO).exclude(seq__in=self._undone).exists():
            raise Refusal("You can undo only your last action. Ask the GM for earlier ones.")

    def _later(self) -> Later:
        return entanglement.directly(self._campaign, self._book, self.group, self._undone, self._last)

    def _joining(self, later: Later, *, answers: bool) -> list[Entry]:
        """Answers to the group, the rest of the same person's answer, and timers that ran straight on."""
        target, asked = self.target, {entry.seq for entry in self.group}
        heroes = {
            key for key in target.changed if isinstance(c := self._table.get(key), Character) and not c.foe
        }
        joining, interrupted = [], False
        for entry in reversed(later.entries):
            continues = entry.cause and entry.cause == target.cause and not heroes.isdisjoint(entry.changed)
            if (answers and (entry.cause in asked or continues)) or (entry.name == TICK and not interrupted):
                joining.append(entry)
            else:
                interrupted = True
        return joining

    @cached_property
    def entangled(self) -> list[Entry]:
        """All that must go too, if the records are to be as they were. Newest first."""
        return entanglement.at_any_remove(self._campaign, self._book, self.group, self._undone, self._last)

    def _step(self, entries: list[Entry]) -> TakingBack:
        spans = {key: (seq - 1, self._last) for key, seq in first_changes(entries).items()}
        newest_first = sorted(entries, key=lambda entry: -entry.seq)
        return TakingBack(newest_first, versions.of(self._campaign, self._book, spans), self.target.is_undo)

    def with_later(self) -> TakingBack:
        return self._step(self.group + self.entangled)

    def retraction(self, *, insisted: bool) -> Step | None:
        """The rulebook's own way to take an entry out from under later ones, if it has one for this."""
        if not (self.later.entries and self._book.retract):
            return None
        return self._book.retract(self._table, self.target.seq, self.target.changed, insisted)

    def only(self) -> Step:
        """Leaving the later entries standing."""
        return self.retraction(insisted=True) or self._alone()

    def _alone(self) -> TakingBack:
        step = self._step(self.group)
        changes = changes_in(step.history)
        for entry in reversed(self.later.entries):
            if entry.seq in self.later.relying or (entry.undoes and self.target.undoes):
                raise _depends(entry)
            for key in entry.changed:
                own = [changes[key, e.seq] for e in self.group if key in e.changed and e.seq < entry.seq]
                if (
                    any(not was and now and not now.unset() for was, now in own)
                    and changes[key, entry.seq][1]
                ):
                    raise _depends(entry)
                if any(_wounds(*change) for change in own) and (fallen := _fall(*changes[key, entry.seq])):
                    raise Refusal(
                        f"{fallen.name} fell later, and that fall depends on this. "
                        "Undo the later changes as well, or set the numbers by hand."
                    )
        return step


def _depends(entry: Entry) -> Refusal:
    said = "".join(f": {line.name} {line.text}".replace(":  ", ": ") for line in entry.lines[:1])
    return Refusal(f"A later change depends on this{said or '.'}")


def _wounds(was: object, now: object) -> bool:
    """Whether a change bears on how near a character is to falling."""
    if not isinstance(was, Character) or not isinstance(now, Character):
        return False
    return (was.sheet.health, was.status) != (now.sheet.health, now.status)


def _fall(was: object, now: object) -> Character[Any] | None:
    if isinstance(was, Character) and isinstance(now, Character) and not now.standing:
        return now if was.status != now.status else None
    return None


def plan(
    campaign: str, book: Rulebook, table: Table, last: int, asked: Arguments, player: str | None
) -> Step:
    """What undoing an entry takes back, for the GM or for a player's seat."""
    undoing = Undoing(campaign, book, table, last, asked.seq, player)
    if not undoing.later.entries or (asked.only and not player):
        return undoing.only()
    if not asked.through and (retraction := undoing.retraction(insisted=False)):
        return retraction
    if player:
        raise Refusal("Something else has changed that sheet since. Ask the GM to undo it.")
    try:
        later = [entry for entry in undoing.entangled if entry.name != TICK]
    except TooMuch:
        if asked.through:
            raise
        raise Entangled(asked.seq, undoing.later.entries) from None
    if later and later[0].seq > asked.through:
        raise Entangled(asked.seq, later)
    return undoing.with_later()
