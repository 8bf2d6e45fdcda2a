"""Damage thresholds, in one cell or in a column each."""

import datetime
import re
from collections.abc import Sequence

from transfer.reading import cells
from transfer.reading.results import UnusableRow

STEPS = ("minor", "major", "severe")

_MONTH = r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# A month's name, a year or a day's serial number, a padded month or day, or dashes between three numbers.
_DATE = re.compile(rf"{_MONTH}|\d{{4}}|(?<![\d.,])0\d|\d-\d+-\d")


def single(value: object) -> int | None:
    """A threshold of 0 is how some tools write that there is none."""
    return cells.number(value) or None


def series(value: object) -> tuple[int, ...] | None:
    written = cells.figures(
        "/".join(cells.line(part) for part in value) if isinstance(value, list) else value
    )
    if written is None:
        return None
    if isinstance(value, datetime.date) or _DATE.search(written):
        raise UnusableRow(
            "A spreadsheet seems to have turned it into a date. Format the column as text and type the "
            "thresholds again, such as 8/15."
        )
    parts = re.split(r"[/|;]|, |(?<=\d)-(?=\d)", written)
    try:
        numbers = [single(part) for part in parts[: len(STEPS) + 1]]
    except UnusableRow:
        raise UnusableRow("Write Major/Severe, such as 8/15, or None.") from None
    if len(numbers) > len(STEPS):
        raise UnusableRow("Write at most three thresholds: Minor/Major/Severe.")
    return from_steps(numbers if len(numbers) == len(STEPS) else [None, *numbers, None][: len(STEPS)])


def from_steps(steps: Sequence[int | None]) -> tuple[int, ...]:
    """Minor, Major and Severe, less those that are absent. Their count must still tell which is which."""
    minor, major, severe = steps
    if (severe and not major) or (minor and not severe):
        raise UnusableRow("A threshold is missing. Give Major alone, Major and Severe, or all three.")
    present = [step for step in steps if step]
    if present != sorted(present):
        shown = "/".join(map(str, present))
        raise UnusableRow(f"The thresholds {shown} are out of order. Write the lowest first.")
    return tuple(present)


def could_be_date(value: object) -> bool:
    """`8/15/27` is a sound set of three thresholds, and also what a spreadsheet makes of `8/15`."""
    return isinstance(value, str) and bool(re.fullmatch(r"([1-9]|1[0-2])/([12]?\d|3[01])/[23]\d", value))
