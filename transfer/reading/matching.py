"""Matching a file's headings to our fields."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from transfer.reading import cells
from transfer.reading.fields import BY_NAME, BY_SPELLING, Field, key
from transfer.reading.kinds import THRESHOLDS
from transfer.reading.limits import MAX_COLUMNS
from transfer.reading.results import Unreadable

CHOSEN = -1
_NAME = BY_NAME["name"]
# Headings that hold the name where none is headed so.
_NAMES_A_SHEET = "class classname title"
_NAMES_A_THING = f"{_NAMES_A_SHEET} armor armorname weapon weaponname card spell place environment"


class Column(NamedTuple):
    position: int
    heading: str
    field: Field
    rank: int
    # What ties `Feat 2 Name` to `Feat 2 Text`.
    group: str


class Layout(NamedTuple):
    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    fields: frozenset[str]
    name: Column | None


class Matcher:
    """The table of fields, with one user's choices on top. A choice of "" leaves a column out."""

    def __init__(self, choices: Mapping[str, str]) -> None:
        for heading, name in choices.items():
            if name and name not in BY_NAME:
                raise Unreadable(f"The column “{heading}” is matched to “{name}”, which is not a field.")
        self._choices = {cells.line(heading).casefold(): name for heading, name in choices.items()}
        self._matches: dict[str, Column | None] = {}
        self._layouts: dict[tuple[str, ...], Layout] = {}

    def match(self, heading: str) -> Column | None:
        if heading not in self._matches:
            self._matches[heading] = self._look_up(heading)
        return self._matches[heading]

    def fields_among(self, headings: Iterable[str]) -> set[str]:
        return {column.field.name for column in map(self.match, headings) if column}

    def layout(self, headings: tuple[str, ...]) -> Layout:
        if len(headings) > MAX_COLUMNS:
            raise Unreadable(f"The file has more than {MAX_COLUMNS} columns. Remove those you do not need.")
        if headings not in self._layouts:
            self._layouts[headings] = self._lay_out(headings)
        return self._layouts[headings]

    def _look_up(self, heading: str) -> Column | None:
        plain = key(heading)
        group = "hope" if plain.startswith("hopefeat") else re.sub(r"\D", "", plain)
        if (choice := self._choices.get(heading.casefold())) is not None:
            return Column(0, heading, BY_NAME[choice], CHOSEN, group) if choice else None
        if known := BY_SPELLING.get(plain):
            return Column(0, heading, *known, group)
        if (known := BY_SPELLING.get(re.sub(r"\d", "", plain))) and known[0].gathers:
            return Column(0, heading, *known, group)
        return None

    def _lay_out(self, headings: tuple[str, ...]) -> Layout:
        matched = {
            position: column._replace(position=position)
            for position, heading in enumerate(headings)
            if (column := self.match(heading))
        }
        free = [position for position, name in enumerate(headings) if name.casefold() not in self._choices]
        fields = {column.field.name for column in matched.values()}
        # Among a character's columns, Class and Armor say what they have, and not who they are.
        of_people = fields & {"player", "hope"} or {"level", "hp"} <= fields
        if "name" not in fields and not of_people:
            for position in free:
                if key(headings[position]) in (_NAMES_A_SHEET if "hp" in fields else _NAMES_A_THING).split():
                    matched[position] = Column(position, headings[position], _NAME, 0, "")
                    break
        if "hp" not in fields and fields & THRESHOLDS:
            # Beside thresholds, and nowhere else, a bare Score is an armor's.
            for position in (at for at in free if key(headings[at]) in ("score", "slots")):
                matched[position] = Column(position, headings[position], BY_NAME["armor_score"], 99, "")

        best: dict[str, Column] = {}
        used: dict[int, Column] = {}
        notes = []
        for column in sorted(matched.values(), key=lambda column: column.rank):
            first = best.setdefault(column.field.name, column)
            if column.field.gathers or column.rank == first.rank:
                used[column.position] = column
            else:
                notes.append(f"{column.field.label} was read from “{first.heading}”, not “{column.heading}”.")
        return Layout(tuple(used.values()), tuple(notes), frozenset(best), best.get("name"))
