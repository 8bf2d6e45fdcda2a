"""Bringing what an earlier Scathe stored past a bound back within it."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec import inspect as types
from msgspec.structs import replace

from combat.rules import bounds, shapes
from combat.rules.records import Record
from combat.rules.refusal import Refusal
from combat.rules.table import Table
from combat.rules.turn import Turn


def fitted(value: Any, kind: types.Type) -> Any:
    """With each number brought into its range, and each text and list cut to its length."""
    if isinstance(value, Struct):
        return fitted_struct(value)
    if not (bounded := bounds.declared(value, kind)) or isinstance(value, dict):
        return value
    least, most = bounds.span(bounded)
    if isinstance(value, tuple):
        return tuple(fitted(item, bounded.item_type) for item in value[:most])
    return value[:most].ljust(least, "?") if isinstance(value, str) else max(least, min(most, value))


def fitted_struct(struct: Any) -> Any:
    fields = shapes.fields(struct)
    return capped(replace(struct, **{f.name: fitted(getattr(struct, f.name), f.kind) for f in fields}))


def capped(struct: Any) -> Any:
    """With no tally above what it counts up to."""
    caps = {f.name: getattr(struct, f.up_to) for f in shapes.fields(struct) if f.up_to}
    return replace(struct, **{name: cap for name, cap in caps.items() if getattr(struct, name) > cap})


def corrections(table: Table) -> Iterator[tuple[Record, str]]:
    """Each record that can be brought within bounds, as it would then be, and what is wrong with it now."""
    records = table.records.values()
    taken = {(record.kind, record.unique_name.casefold()) for record in records}
    met = set()
    for record in records:
        name, found = record.unique_name, bounds.fault(record)
        corrected = fitted_struct(record) if found else record
        if name and (record.kind, name.casefold()) in met:
            numbered = (f"{name[:55]} {number}" for number in count(2))
            free = next(other for other in numbered if (record.kind, other.casefold()) not in taken)
            taken.add((record.kind, free.casefold()))
            corrected, found = (
                replace(corrected, name=free),
                f"{found} A second {name} becomes {free}.".strip(),
            )
        met.add((record.kind, name.casefold()))
        if corrected != record:
            yield corrected, found


def cut_to_fit(turn: Turn) -> None:
    """Cut to size whatever is past a limit, and number namesakes. The log keeps what was cut."""
    for record, found in corrections(turn.before):
        turn.put(record)
        turn.say(None, f"Cut to fit. {found}", told="")
    if not turn.changes:
        raise Refusal("Nothing is past a limit.")
