"""The step that takes entries back, newest first, out of the records as they stand now."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from combat.history import differences
from combat.history.entries import Entry
from combat.history.giving_back import TakenUp, without
from combat.history.versions import History
from combat.rules import bounds, unseen
from combat.rules.receipts import Line
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

Change = tuple[Record | None, Record | None]


def changes_in(history: History) -> dict[tuple[str, int], Change]:
    """By key and seq: a record before that entry, and after it."""
    return {
        (key, seq): (before, after)
        for key, own in history.items()
        for (_, before), (seq, after) in pairwise(own.items())
    }


class TakingBack(Struct, frozen=True):
    entries: list[Entry]
    history: History
    redo: bool

    @property
    def done(self) -> str:
        return "redone" if self.redo else "undone"

    def __call__(self, turn: Turn) -> None:
        turn.undoes = tuple(entry.seq for entry in self.entries)
        turn.redo, turn.settled = self.redo, True
        changes = changes_in(self.history)
        for entry in self.entries:
            for key in entry.changed:
                _take_back(turn, key, *changes[key, entry.seq])
        try:
            bounds.check(turn.before, turn.changes)
        except Refusal as refusal:
            raise Refusal(f"That cannot be {self.done} now. {refusal.reason}") from None
        differences.tell(turn, self.done)
        if not turn.lines:
            turn.lines += [self._quoted(line) for line in self.entries[-1].lines[:1]]
            if not turn.settled:
                turn.say(None, "That changes nothing now: later changes have overtaken it.", told="")
        # A foe that nothing has changed since it was added, hidden, was never in any player's log.
        leaving = [key for key, record in turn.changes.items() if not record and len(self.history[key]) > 2]
        unseen.keep_secret(turn, leaving)

    def _quoted(self, line: Line) -> Line:
        """For an entry that changed nothing, such as a roll. It keeps its audience."""
        text, told = (words and f"({self.done}) {words}" for words in (line.text, line.told))
        return replace(line, text=text or "", told=told, mood="", taken=0, stopped=0, dice=())


def _take_back(turn: Turn, key: str, before: Record | None, after: Record | None) -> None:
    now = turn.get(key)
    if now == after:
        restored = before
    elif not now or not after or now.advisory or now.occupant != after.occupant:
        return
    else:
        turn.settled = False
        restored = _given_back(before or now.unset(), after, now)
    if restored:
        turn.put(restored)
    elif turn.before.get(key):
        turn.drop(key)
    else:
        turn.changes.pop(key, None)


def _given_back(before: Record | None, after: Record, now: Record) -> Record | None:
    if not before:
        return None
    name = getattr(now, "name", f"the {now.kind}")
    if before.occupant != after.occupant:
        raise Refusal(f"A later change to {name} depends on this.")
    try:
        restored: Record = without(before, after, now)
    except TakenUp:
        raise Refusal(f"What that left waiting for {name} was settled by a later change.") from None
    return (
        replace(restored, sheet=restored.sheet.reconciled()) if isinstance(restored, Character) else restored
    )
