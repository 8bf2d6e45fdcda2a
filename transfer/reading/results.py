"""What reading a file comes to: items and remarks, or a refusal."""

from msgspec import Struct

from combat.rules.imports.items import Item


class Unreadable(Exception):
    """The whole file is refused. The message is a sentence for the person who sent it."""


class UnusableRow(Exception):
    """One row is left out. The message says what is wrong with it and how to fix that."""


class SeenColumn(Struct, frozen=True):
    name: str
    example: str
    # The field that it was read as, if any.
    field: str


class RejectedRow(Struct, frozen=True):
    """`row` counts from 1: as a spreadsheet shows it, or by position among a JSON file's entries."""

    row: int
    name: str
    reason: str
    sheet: str = ""

    def __str__(self) -> str:
        sheet = f" of “{self.sheet}”" if self.sheet else ""
        name = f" ({self.name})" if self.name else ""
        return f"Row {self.row}{sheet}{name}: {self.reason}"


class Reading(Struct, frozen=True):
    items: tuple[Item, ...]
    # The row and sheet that each item came from.
    places: tuple[tuple[int, str], ...]
    columns: tuple[SeenColumn, ...]
    rejected: tuple[RejectedRow, ...]
    notes: tuple[str, ...]

    @property
    def unknown_columns(self) -> tuple[SeenColumn, ...]:
        return tuple(column for column in self.columns if not column.field)
