"""What reading a file comes to: items and remarks, or a refusal."""

from msgspec import Struct

from combat.rules.imports.items import Item

NO_KIND = "Its columns do not tell what it is. Say what the rows are, or add a column headed Kind."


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
    # What `row` counts: Row, a paste's Line, or a PDF's Page.
    unit: str = "Row"

    @property
    def where(self) -> str:
        return f"{self.unit} {self.row}" + (f" of “{self.sheet}”" if self.sheet else "")

    def __str__(self) -> str:
        name = f" ({self.name})" if self.name else ""
        return f"{self.where}{name}: {self.reason}"


class Reading(Struct, frozen=True):
    items: tuple[Item, ...]
    # The row and sheet that each item came from.
    places: tuple[tuple[int, str], ...]
    columns: tuple[SeenColumn, ...]
    rejected: tuple[RejectedRow, ...]
    notes: tuple[str, ...]
    unit: str = "Row"

    @property
    def unknown_columns(self) -> tuple[SeenColumn, ...]:
        return tuple(column for column in self.columns if not column.field)
