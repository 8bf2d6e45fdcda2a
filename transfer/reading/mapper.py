"""The one mapper: records of any format in, a reading out."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from combat.rules.imports.items import Item, Kind
from transfer.reading import building, cells, kinds
from transfer.reading.fields import key
from transfer.reading.limits import MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS
from transfer.reading.matching import Layout, Matcher
from transfer.reading.records import SourceRow
from transfer.reading.results import NO_KIND, Reading, RejectedRow, SeenColumn, Unreadable, UnusableRow
from transfer.reading.rows import Fault, Row

_SUMS = frozenset({"total", "totals", "subtotal", "grandtotal", "sum", "average"})


def map_records(
    records: Iterable[SourceRow], matcher: Matcher, kind: Kind | None, unit: str = "Row"
) -> Reading:
    items: list[Item] = []
    rejected: list[RejectedRow] = []
    places: list[tuple[int, str]] = []
    seen: dict[str, SeenColumn] = {}
    notes: dict[str, None] = {}
    left_out: defaultdict[str, list[tuple[str, Fault]]] = defaultdict(list)
    rows = [(record, matcher.layout(record.headings)) for record in _within_limit(records)]
    names = {_name(record, layout).casefold() for record, layout in rows}
    for record, layout in rows:
        _note_columns(record, layout, seen)
        name = _name(record, layout)
        try:
            row = _row(record, layout, name)
            item = building.build(row, kind or _kind(row, record, layout, names))
        except UnusableRow as reason:
            rejected.append(RejectedRow(record.row, name, str(reason), record.sheet, unit))
        else:
            items.append(replace(item, bonuses=record.bonuses))
            places.append((record.row, record.sheet))
            notes.update(dict.fromkeys((*layout.notes, *record.notes, *row.notes)))
            for fault in row.faults.values():
                left_out[fault.heading].append((name, fault))
    said = (*notes, *map(_left_out, left_out.values()))
    return Reading(tuple(items), tuple(places), tuple(seen.values()), tuple(rejected), said, unit)


def _name(record: SourceRow, layout: Layout) -> str:
    return cells.excerpt(_cell(record, layout.name.position)) if layout.name else ""


def _left_out(faults: list[tuple[str, Fault]]) -> str:
    (name, fault), more = faults[0], len(faults) - 1
    return f"Left out for {name}{f' and {more} more' if more else ''}: {fault}"


def _note_columns(record: SourceRow, layout: Layout, seen: dict[str, SeenColumn]) -> None:
    """A column counts from its first filled cell, which serves as its example."""
    for position, heading in enumerate(record.headings):
        if heading in seen or len(seen) >= MAX_COLUMNS:
            continue
        if example := cells.excerpt(_cell(record, position)):
            fields = (column.field.name for column in layout.columns if column.position == position)
            seen[heading] = SeenColumn(heading, example, next(fields, ""))


def _within_limit(records: Iterable[SourceRow]) -> list[SourceRow]:
    """Count before mapping anything, so that the refusal is quick."""
    kept = []
    for record in records:
        kept.append(record)
        if len(kept) > MAX_ROWS:
            raise Unreadable(TOO_MANY_ROWS)
    if not kept:
        raise Unreadable("The file has no rows. It needs a line of headings, then a row for each entry.")
    return kept


def _cell(record: SourceRow, position: int) -> object:
    return record.values[position] if position < len(record.values) else None


def _row(record: SourceRow, layout: Layout, name: str) -> Row:
    if record.fault:
        raise UnusableRow(record.fault)
    if layout.name is None:
        raise UnusableRow("No column holds the name. Head one “Name”, or match one to Name.")
    if not name:
        raise UnusableRow("It has no name. Fill one in.")
    if key(name) in _SUMS:
        raise UnusableRow("It looks like a sum of the other rows. If it is not, give it a longer name.")
    row = Row(record, layout)
    building.settle(row)
    return row


def _kind(row: Row, record: SourceRow, layout: Layout, names: set[str]) -> Kind:
    """The row's own word first, then its sheet's or name column's, then what its columns suggest."""
    said = row.values.get("kind", "")
    if not said and kinds.is_kind(row.values.get("role", "")):
        said = row.values["role"]
        # Exploration and Traversal tell the kind, and are a place's type too.
        if said.casefold() not in ("exploration", "traversal"):
            del row.values["role"]
    heading = layout.name.heading if layout.name else ""
    if kind := kinds.named_by(said) or kinds.named_by(record.sheet) or kinds.named_by(heading):
        return kind
    strange = len(layout.columns) < len(record.headings)
    if kind := kinds.suggested_by(
        layout.fields, role=row.values.get("role", ""), names=names, strange=strange
    ):
        return kind
    raise UnusableRow(NO_KIND)
