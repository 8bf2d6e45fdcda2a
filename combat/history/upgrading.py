"""Reading the versions of records that an earlier Scathe stored, so that they can be stored afresh.

What a rulebook's upgrade derives, it may derive better in a later release. So it is written down once, and
no patch is ever stored over a record that has still to be upgraded. The first release of format 2 did store
such patches, and they are laid over today's upgrade as far as they fit.
"""

from functools import reduce
from typing import Any

from msgspec import ValidationError

from combat.history import patches
from combat.rules.records import Record
from combat.rules.rulebook import Rulebook
from combat.rules.table import kind_of


class Upgrading:
    """It is given each record's versions oldest first."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        # The keys whose last whole version the upgrade changed.
        self.shifted: set[str] = set()

    def whole(self, key: str, stored: Record | None) -> Record | None:
        record = stored and self._book.upgrade(stored)
        (self.shifted.discard if record == stored else self.shifted.add)(key)
        return record

    def patched(self, key: str, record: Any, patch: list[Any]) -> Record:
        kind = self._book.kinds[kind_of(key)]
        for edit in patch:
            match edit:
                case [str(path), *_] if key in self.shifted and self._book.derived in path.split("."):
                    record = _if_it_fits(record, kind, edit)
                case _:
                    record = patches.applied(record, kind, [edit])
        patched: Record = record
        return patched


def _if_it_fits(record: Any, kind: Any, edit: patches.Edit) -> Any:
    """What was once added by hand may be derived by now, and must not be there twice."""
    try:
        edited = patches.applied(record, kind, [edit])
    except ValidationError:
        return record
    if len(edit) == 2:
        return edited
    items = reduce(_step, edit[0].split("."), edited)
    return record if any(item in items[:n] for n, item in enumerate(items)) else edited


def _step(value: Any, step: str) -> Any:
    return value[int(step)] if step.isdecimal() else getattr(value, step)
