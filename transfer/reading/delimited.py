"""Records from CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from transfer.reading import grids
from transfer.reading.matching import Matcher
from transfer.reading.records import SourceRow
from transfer.reading.results import Unreadable

_SEPARATORS = "\t;,|"
_SAMPLE = 100_000


def has_headings(text: str, matcher: Matcher) -> bool:
    """Whether a row near the top heads a table of named things."""
    rows = (row for separator in _SEPARATORS for _, row in _head(text[:_SAMPLE], separator))
    return any(grids.is_heading_row(row, matcher) for row in rows)


def records(text: str, matcher: Matcher) -> Iterator[SourceRow]:
    # The separator is the one under which our headings appear, whatever title stands above them.
    scores = {separator: _best_heading(text[:_SAMPLE], separator, matcher) for separator in _SEPARATORS}
    separator = max(scores, key=scores.__getitem__)
    if scores[separator][1] < 2:
        raise Unreadable(
            "No table was found, and no stat block. A table has headings such as Name and HP, divided by "
            "commas, semicolons or tabs. A stat block has a name, and under it a line such as "
            "“Difficulty: 12 | HP: 4”."
        )
    return grids.records(grids.filled(_rows(text, separator)), matcher)


def _best_heading(sample: str, separator: str, matcher: Matcher) -> tuple[int, int]:
    return max((grids.likeness(row, matcher) for _, row in _head(sample, separator)), default=(0, 0))


def _head(sample: str, separator: str) -> Iterator[grids.NumberedRow]:
    return islice(grids.filled(csv.reader(io.StringIO(sample, newline=""), delimiter=separator)), grids.HEAD)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # Strict, because a quote left open would swallow the rows after it without a word.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for row in reader:
            done += 1
            yield row
    except csv.Error as error:
        raise Unreadable(
            f"Row {done + 1} has a quotation mark that does not close at the end of its cell, or a cell too "
            'long to read. Put quotes around the whole cell, and write "" for one inside it.'
        ) from error
