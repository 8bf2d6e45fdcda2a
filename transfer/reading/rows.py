"""One record's cells, parsed and filed under our field names."""

from collections import defaultdict
from typing import Any, NamedTuple

from transfer.reading import cells, thresholds
from transfer.reading.matching import Layout
from transfer.reading.records import SourceRow
from transfer.reading.results import UnusableRow


class Fault(NamedTuple):
    heading: str
    cell: str
    fix: str

    def __str__(self) -> str:
        return f"{self.heading} is “{self.cell}”. {self.fix}"


class Row:
    def __init__(self, record: SourceRow, layout: Layout) -> None:
        self.values: dict[str, Any] = {}
        self.gathered: defaultdict[str, list[tuple[str, Any]]] = defaultdict(list)
        self.notes: list[str] = []
        # Cells that could not be read, by field. Whether they matter depends on the row's kind.
        self.faults: dict[str, Fault] = {}
        for column in layout.columns:
            if column.position >= len(record.values) or cells.is_blank(
                cell := record.values[column.position]
            ):
                continue
            try:
                value = column.field.parse(cell)
            except UnusableRow as fix:
                self.faults[column.field.name] = Fault(column.heading, cells.excerpt(cell), str(fix))
                continue
            if value is None:
                continue
            if column.field.gathers:
                self.gathered[column.field.name].append((column.group, value))
            elif self.values.setdefault(column.field.name, value) != value:
                raise UnusableRow(
                    f"Two columns give {column.field.label}, and “{cells.excerpt(cell)}” differs from the "
                    "first. Rename or remove one."
                )
            if column.field.parse is thresholds.series and thresholds.could_be_date(cell):
                self.notes.append(
                    f"Row {record.row}: “{cell}” was read as three thresholds. If a spreadsheet made a date "
                    "of two, format the column as text and type them again."
                )

    def all(self, field: str) -> list[Any]:
        return [value for _, value in self.gathered[field]]

    def pairs(self, first: str, second: str) -> list[tuple[Any, Any]]:
        """Values of two fields whose headings carry the same number, with None for a missing half."""
        halves: dict[tuple[str, int], list[Any]] = defaultdict(lambda: [None, None])
        for side, field in enumerate((first, second)):
            seen: defaultdict[str, int] = defaultdict(int)
            for group, value in self.gathered[field]:
                halves[group.zfill(4), seen[group]][side] = value
                seen[group] += 1
        return [(one, other) for _, (one, other) in sorted(halves.items())]

    def thresholds(self, prefix: str = "") -> tuple[int, ...]:
        apart = thresholds.from_steps([self.values.get(prefix + step) for step in thresholds.STEPS])
        together: tuple[int, ...] = self.values.get(f"{prefix}thresholds", apart)
        if apart and apart != together:
            raise UnusableRow("The thresholds are given twice, and differ. Keep one set.")
        return together
