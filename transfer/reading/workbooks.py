"""Records from the sheets of an xlsx workbook."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import openpyxl  # type: ignore[import-untyped]

from transfer.reading import grids
from transfer.reading.limits import MAX_BYTES, MAX_CELLS_WALKED, MAX_MEGABYTES, MAX_SHEETS
from transfer.reading.matching import Matcher
from transfer.reading.records import SourceRow
from transfer.reading.results import Unreadable

_DAMAGED = "The file is a damaged workbook or another kind of archive. Save it as xlsx or CSV."


class Workbook:
    """Read as a stream, since a grid held in memory would grow with the farthest cell."""

    def __init__(self, data: bytes) -> None:
        self.notes: list[str] = []
        self._walked = 0
        try:
            # zipfile never unpacks more than the size that an entry declares.
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
            if unpacked > MAX_BYTES:
                raise Unreadable(
                    f"The workbook unpacks to more than {MAX_MEGABYTES} MB. Save the sheet you need as CSV."
                )
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        except Unreadable:
            raise
        except Exception as error:  # openpyxl has no error type of its own for a damaged file.
            raise Unreadable(_DAMAGED) from error
        self._sheets: list[Any] = book.worksheets
        if len(self._sheets) > MAX_SHEETS:
            raise Unreadable(f"The workbook has more than {MAX_SHEETS} sheets. Keep only those you need.")

    def records(self, matcher: Matcher) -> Iterator[SourceRow]:
        found = []
        for sheet in self._sheets:
            if sheet.sheet_state != "visible":
                self.notes.append(f"The sheet “{sheet.title}” is hidden, and was left out.")
                continue
            rows = grids.filled(self._rows(sheet))
            if head := list(islice(rows, grids.HEAD)):
                ours = any(grids.likeness(row, matcher)[0] for _, row in head)
                found.append((sheet.title, chain(head, rows), ours))
        # With no sheet of ours, all are offered, so that the user can match their columns.
        some_are_ours = any(ours for _, _, ours in found)
        for title, whole, ours in found:
            if ours or not some_are_ours:
                yield from grids.records(whole, matcher, sheet=title, ragged=True)
            else:
                self.notes.append(
                    f"The sheet “{title}” has no headings such as Name and HP, and was left out."
                )

    def _rows(self, sheet: Any) -> Iterator[Sequence[object]]:
        # A sheet's declared size is often wrong, and every row would be padded or cut to it.
        sheet.reset_dimensions()
        try:
            for row in sheet.iter_rows(values_only=True):
                self._walked += len(row) + 1
                if self._walked > MAX_CELLS_WALKED:
                    break
                yield row
            else:
                return
        except Exception as error:
            raise Unreadable(_DAMAGED) from error
        raise Unreadable(
            f"The sheet “{sheet.title}” has cells far outside its table. Copy the table to a new workbook."
        )
