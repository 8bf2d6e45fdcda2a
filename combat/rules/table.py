"""A table: every record of one campaign at one moment."""

import re
from collections.abc import Collection, Mapping
from typing import Any, TypeVar, cast

from combat.rules.records import Character, Record

R = TypeVar("R", bound=Record)
Changes = Mapping[str, Record | None]
_NONE: Mapping[str, Record] = {}
_KEY = re.compile(r"[a-z_]+(-[0-9]+)+")


def is_key(text: str) -> bool:
    """Whether text looks like the key of one record among many of its kind."""
    return bool(_KEY.fullmatch(text))


def kind_of(key: str) -> str:
    return key.partition("-")[0]


def age(key: str) -> list[int]:
    """For sorting keys, oldest first."""
    return [int(number) for number in key.split("-")[1:]]


class Table:
    """Never changed once made, so any thread may read it. Records of a kind stand oldest first."""

    __slots__ = ("_kinds",)

    def __init__(self, kinds: dict[str, dict[str, Record]] | None = None) -> None:
        self._kinds = kinds or {}

    def get(self, key: str) -> Record | None:
        return self._kinds.get(key.partition("-")[0], _NONE).get(key)

    def of_kind(self, kind: str) -> Collection[Record]:
        return self._kinds.get(kind, {}).values()

    def all(self, kind: type[R]) -> Collection[R]:
        return cast("Collection[R]", self.of_kind(kind.kind))

    @property
    def characters(self) -> Collection[Character[Any]]:
        return self.all(Character)

    @property
    def records(self) -> dict[str, Record]:
        return {key: record for kind in self._kinds.values() for key, record in kind.items()}

    def changed(self, changes: Changes) -> "Table":
        """This table with some records put in, and those given as None taken out."""
        copies = {kind: dict(self._kinds.get(kind, {})) for kind in dict.fromkeys(map(kind_of, changes))}
        disordered = set()
        for key, record in changes.items():
            kind = kind_of(key)
            records = copies[kind]
            if record is None:
                records.pop(key, None)
                continue
            # A new record is nearly always the youngest. One that an undo brings back is not.
            if key not in records and records and age(key) < age(next(reversed(records))):
                disordered.add(kind)
            records[key] = record
        for kind in disordered:
            copies[kind] = {key: copies[kind][key] for key in sorted(copies[kind], key=age)}
        return Table(self._kinds | copies)
