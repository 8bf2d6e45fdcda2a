"""A foe that leaves the table hidden stays a secret: the log must not give it back to the players."""

from collections.abc import Iterable

from combat.rules.records import Character, Record
from combat.rules.table import Table
from combat.rules.turn import Turn


class Unseen(Record, frozen=True, kw_only=True):
    """Its key is that of the foe, under another kind."""

    kind = "unseen"
    advisory = True


def _marker(key: str) -> str:
    return key.replace(Character.kind, Unseen.kind, 1)


def is_secret(table: Table, key: str) -> bool:
    """Whether a character is hidden, or was when it left."""
    found = table.get(key)
    return found.hidden if isinstance(found, Character) else isinstance(table.get(_marker(key)), Unseen)


def keep_secret(turn: Turn, leaving: Iterable[str]) -> None:
    """Of the records that this turn takes off the table, mark the hidden foes. The oldest marks make room."""
    hidden = [key for key in leaving if isinstance(was := turn.before.get(key), Character) and was.hidden]
    if hidden:
        for key in hidden:
            turn.put(Unseen(key=_marker(key)))
        for old in [*turn.table.all(Unseen)][: -Unseen.most]:
            turn.drop(old.key)


def follow_the_hidden(turn: Turn) -> None:
    keep_secret(turn, [key for key, record in turn.changes.items() if record is None])
