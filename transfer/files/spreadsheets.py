"""The roster and the log as CSV, in which people's text stays text."""

import codecs
import csv
import io
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from msgspec import to_builtins

from combat.history import log
from combat.rules.records import Character
from combat.rules.rulebook import Rulebook
from combat.rules.shapes import label
from combat.screens.view import Scene
from transfer.files.saving import batches
from transfer.importing.mappings import roster_cells
from transfer.streams import Chunks


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe tells it not to."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    risky = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if risky else value


def _written(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _flat(value: Any) -> object:
    """Lists go in one cell, with things known by their names. Not "7/14", which would become a date."""
    if isinstance(value, dict):
        return value.get("name") or " ".join(f"{name} {_flat(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(str(_flat(item)) for item in value)
    return value


def _roster_row(character: Character[Any], book: Rulebook) -> dict[str, object]:
    left, total = character.sheet.health
    soul = character.soul
    row = {"Name": character.name, "State": character.state, "Left": left, "Out of": total}
    facts = character.sheet.travelling().facts() | roster_cells(book, character.sheet)
    for name, value in to_builtins(facts).items():
        if name not in ("sheet", "status", "prompt"):
            row[label(name)] = _flat(value)
    return row | {
        "Deity": soul.deity,
        "Undead": soul.undead,
        "Soul marks": soul.marks,
        "Notes": character.notes,
    }


def roster(scene: Scene) -> bytes:
    rows = [_roster_row(character, scene.book) for character in scene.table.characters if not character.foe]
    # Most of a sheet's bookkeeping is empty or zero for everyone, and is left out.
    used = {"Left"} | {name for row in rows for name, value in row.items() if value}
    columns = list(dict.fromkeys(name for row in rows for name in row if name in used)) or ["Name"]
    # Excel takes a file without the mark for the machine's own encoding.
    return codecs.BOM_UTF8 + _written([columns, *([row.get(name, "") for name in columns] for row in rows)])


def whole_log(campaign: str, scene: Scene) -> Chunks:
    undone = log.undone_since(campaign, 0)
    yield codecs.BOM_UTF8 + _written(
        [["Seq", "Time (UTC)", "Command", "Name", "What happened", "From", "Undone"]]
    )
    for entries in batches(campaign, scene.seq):
        yield _written(
            (entry.seq, _time(entry.at), entry.name, line.name, line.text, line.by_name, entry.seq in undone)
            for entry in entries
            for line in entry.lines
        )


def _time(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S}"
