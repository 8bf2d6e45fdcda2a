"""The bounds of every record and of a table, which hold for commands, imports, restores and undo alike.

A record declares them on its fields, and in a `flaw` method for whatever spans several. Only what has
changed is looked at. What is already past a bound may stay so, but may not get worse.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec import inspect as types
from msgspec.json import encode
from msgspec.structs import astuple

from combat.rules import shapes
from combat.rules.fields import UNSTORABLE
from combat.rules.records import Record
from combat.rules.refusal import Refusal
from combat.rules.shapes import Field
from combat.rules.table import Changes, Table

# For a field that declares none.
MOST_TEXT, MOST_ITEMS, MOST_NUMBER, LAST_MOMENT = 10_000, 1_000, 10**9, 1e11
MOST_BYTES = 1_000_000
_DECLARED_BY: dict[type, type[types.Type] | tuple[type[types.Type], ...]] = {
    int: (types.IntType, types.FloatType),
    float: types.FloatType,
    str: types.StrType,
    tuple: types.VarTupleType,
    dict: types.DictType,
}


def declared(value: object, kind: types.Type) -> Any:
    """Of a union, the member that bounds this value."""
    wanted = _DECLARED_BY.get(type(value), ())
    if isinstance(kind, wanted):
        return kind
    return next((option for option in shapes.options(kind) if isinstance(option, wanted)), None)


def span(kind: Any) -> tuple[Any, Any]:
    """The least and the most: of a number, or of the length of anything else."""
    if isinstance(kind, types.IntType | types.FloatType):
        far = MOST_NUMBER if isinstance(kind, types.IntType) else LAST_MOMENT
        return -far if kind.ge is None else kind.ge, far if kind.le is None else kind.le
    return kind.min_length or 0, kind.max_length or (
        MOST_TEXT if isinstance(kind, types.StrType) else MOST_ITEMS
    )


def _excess(value: Any, least: float, most: float) -> float:
    size = value if isinstance(value, int | float) else len(value)
    # Written so that NaN is past every bound.
    return 0 if least <= size <= most else least - size if size < least else size - most


def _value_faults(new: Any, old: Any, kind: types.Type, words: str) -> Iterator[str]:
    if isinstance(new, Struct):
        yield from _struct_faults(new, old)
    elif bounded := declared(new, kind):
        least, most = span(bounded)
        allowed = _excess(old, least, most) if type(old) is type(new) else 0
        if not _excess(new, least, most) <= allowed:
            yield _outside(new, least, most, words)
        elif isinstance(new, str):
            if UNSTORABLE.search(new) or (bounded.pattern and not re.search(bounded.pattern, new)):
                yield f"cannot have that text as {words}"
        elif isinstance(new, tuple):
            for item, before in _changed_items(new, old if isinstance(old, tuple) else ()):
                yield from _value_faults(item, before, bounded.item_type, words)
        elif isinstance(new, dict):
            for name, item in new.items():
                yield from _value_faults(name, None, bounded.key_type, words)
                yield from _value_faults(item, None, bounded.value_type, words)


def _outside(value: Any, least: float, most: float, words: str) -> str:
    if isinstance(value, int | float):
        return f"cannot have {words} at {value:,}: it goes from {least:,} to {most:,}"
    beyond = f"more than {most:,}" if len(value) > most else f"fewer than {least:,}"
    return f"cannot have {beyond} {f'characters in {words}' if isinstance(value, str) else words}"


def _changed_items(new: tuple[Any, ...], old: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    if len(new) == len(old):
        return ((new[at], old[at]) for at in shapes.unlike(old, new))
    return ((item, None) for item in new if item not in old)


def _over(struct: Any, field: Field) -> int:
    return max(0, int(getattr(struct, field.name) - getattr(struct, field.up_to))) if struct else 0


def _struct_faults(new: Struct, old: Any) -> Iterator[str]:
    old, fields = old if type(old) is type(new) else None, shapes.fields(new)
    # A default is within its bounds, so in a new struct only the other values are looked at.
    earlier = astuple(old) if old else [field.default for field in fields]
    values = astuple(new)
    for at in shapes.unlike(earlier, values):
        yield from _value_faults(values[at], earlier[at] if old else None, fields[at].kind, fields[at].words)
    for field in shapes.capped(new.__class__):
        if (over := _over(new, field)) and over > _over(old, field):
            value = getattr(new, field.name)
            yield _outside(value, span(field.kind)[0], value - over, field.words)
    flaw = getattr(type(new), "flaw", None)
    if flaw and (found := flaw(new)) and not (old and flaw(old)):
        yield found


def _called(struct: Struct) -> str:
    return str(getattr(struct, "name", ""))[:60] or f"The {getattr(struct, 'kind', 'entry')}"


def fault(new: Struct, old: Struct | None = None) -> str:
    """A sentence on the first bound that a struct breaks and `old` did not, or nothing."""
    found = next(_struct_faults(new, old), "")
    return f"{_called(new)} {found}." if found else ""


def check(before: Table, changes: Changes) -> None:
    """Refuse changes that would take a record, or the table, past a bound."""
    arrivals: list[Record] = []
    for key, new in changes.items():
        if new is None:
            continue
        old = before.get(key)
        if found := fault(new, old):
            raise Refusal(found)
        if (size := len(encode(new))) > MOST_BYTES and size > len(encode(old)):
            raise Refusal(f"{_called(new)} cannot hold more than {MOST_BYTES // 1000:,} kB.")
        if old is None or new.unique_name != old.unique_name:
            arrivals.append(new)
    if arrivals:
        _check_table(before, before.changed(changes), arrivals)


def _check_table(before: Table, after: Table, arrivals: list[Record]) -> None:
    names: dict[str, Counter[str]] = {}
    for kind in {type(record) for record in arrivals}:
        if len(after.of_kind(kind.kind)) > max(kind.most, len(before.of_kind(kind.kind))):
            raise Refusal(kind.too_many())
        names[kind.kind] = Counter(record.unique_name.casefold() for record in after.of_kind(kind.kind))
    for record in arrivals:
        if record.unique_name and names[record.kind][record.unique_name.casefold()] > 1:
            raise Refusal(f"There is already a {record.unique_name} {record.place}.", "name")
