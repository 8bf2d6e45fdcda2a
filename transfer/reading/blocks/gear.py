"""Tables of weapons and armor, whose cells a PDF runs together and wraps."""

import re
from collections.abc import Iterator, Sequence

from transfer.reading.blocks import typesetting
from transfer.reading.blocks.lines import Line, sections
from transfer.reading.records import SourceRow

_HEADINGS = re.compile(
    r"^name\s(?:tier\s)?(?:(?P<weapon>trait\srange\sdamage\sburden)|base\sthresholds\sbase\sscore)\sfeatures?$",
    re.IGNORECASE | re.MULTILINE,
)
_TIER = r"(?:(?<=\s)(?P<Tier>[1-4])\s)?"
_WEAPON = re.compile(
    rf"{_TIER}\b(?P<Trait>Agility|Strength|Finesse|Instinct|Presence|Knowledge|Spellcast)\s"
    r"(?P<Range>Melee|(?:Very\s)?(?:Close|Far))\s(?P<Damage>\S{1,12}(?:\s(?:phy|mag|or|phy/mag)){0,3})\s"
    r"(?P<Burden>(?:One|Two)-\s?Handed)"
)
_ARMOR = re.compile(
    rf"{_TIER}(?<=\s)(?P<Base_Thresholds>\d{{1,3}} ?/ ?\d{{1,3}})\s(?P<Base_Score>\d{{1,2}})\b"
)
_UNFINISHED = re.compile(r"(?:\b(?:an?|and|of|or|the|to|your)|[,;:\d])$")


def records(lines: Sequence[Line]) -> Iterator[SourceRow]:
    tier = hand = ""
    for title, body in sections([line for line in lines if line.plain]):
        heading = title.plain
        if found := re.search(r"(?i)\btier (\d)", heading):
            tier = found[1]
        elif found := re.match(r"(?i)(primary|secondary) weapon", heading):
            tier, hand = "", found[1].title()
        else:
            tier = hand = ""
        text = "\n".join(line.plain for line in body)
        tables = list(_HEADINGS.finditer(text))
        line = read = 0
        for table, end in zip(tables, [*(table.start() for table in tables[1:]), len(text)], strict=False):
            for start, cells in _rows(text, table, end):
                line, read = line + text.count("\n", read, start), start
                # A table with a column of tiers stands apart from the headings above it.
                values = cells if cells["Tier"] else cells | {"Tier": tier, "Primary or Secondary": hand}
                yield SourceRow(body[line].at, tuple(values), tuple(values.values()))


def _rows(text: str, table: re.Match[str], end: int) -> Iterator[tuple[int, dict[str, str]]]:
    """A row is known by its numbers. Between two rows' stand the feature of one and the name of the next."""
    rows = list((_WEAPON if table["weapon"] else _ARMOR).finditer(text, table.end(), end))
    names = text[table.end() : rows[0].start()].split("\n") if rows else []
    for row, stop in zip(rows, [*(row.start() for row in rows[1:]), end], strict=False):
        feature, following = _parted(text[row.end() : stop].strip().split("\n"))
        cells = {name.replace("_", " "): value or "" for name, value in row.groupdict().items()}
        kind = "weapon" if table["weapon"] else "armor"
        yield row.start(), {"Name": _joined(names), "Kind": kind, **cells, "Features": _joined(feature)}
        names = following


def _parted(lines: list[str]) -> tuple[list[str], list[str]]:
    for at in range(1, len(lines)):
        if lines[at - 1] == "—" or (_could_be_name(lines[at]) and not _UNFINISHED.search(lines[at - 1])):
            return lines[:at], lines[at:]
    return lines, []


def _could_be_name(line: str) -> bool:
    written = line.strip()
    return not re.search(r"[.:;—]", written) and typesetting.is_title(re.sub("^(?:of|the) ", "", written))


def _joined(lines: list[str]) -> str:
    return re.sub(r"(?<=\w[-—])\n", "", "\n".join(lines)).replace("\n", " ").strip()
