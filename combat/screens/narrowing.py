"""Reading a long entry for many players, without going through all its lines for each."""

from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from combat.history.entries import Entry
from combat.rules.table import Table
from combat.screens import visibility
from combat.screens.visibility import PARTY, Viewer

# Up to this many lines, it is quicker to read them all.
SHORT = 24


class Narrowing:
    """It hides nothing itself: it only leaves out lines that the filter is sure to."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # For each seq, the lines that mention each character, and under "" those that all may read.
        self._lines: dict[int, dict[str, list[int]]] = {}

    def of(self, entry: Entry, viewer: Viewer) -> Entry:
        if len(entry.lines) <= SHORT or not visibility.log_is_private(viewer, self._table):
            return entry
        index = self._lines.get(entry.seq) or self._lines.setdefault(entry.seq, self._index(entry))
        kept = sorted({number for key in ("", *viewer.owns) for number in index.get(key, ())})
        return replace(entry, lines=tuple(entry.lines[number] for number in kept))

    def _index(self, entry: Entry) -> dict[str, list[int]]:
        index = defaultdict(list)
        for number, line in enumerate(entry.lines):
            for key in filter(None, (line.about, line.by, *line.parties)):
                index[key].append(number)
            if visibility.line(line, PARTY, self._table):
                index[""].append(number)
        return index


# Each page has screens of its own, and a field of phones may load theirs at one table together.
narrowing_at = lru_cache(maxsize=4)(Narrowing)
