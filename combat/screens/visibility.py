"""Who sees what. Every page, push, preview and API answer passes through here before it is rendered."""

import re
from collections.abc import Container
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from combat.history.entries import UNDO, Entry
from combat.rules.receipts import Line, Mood
from combat.rules.records import Character, Options, Record
from combat.rules.table import Table
from combat.rules.unseen import is_secret
from combat.rules.vitality import Vitality
from combat.screens.emblems import Emblem, emblem

_CHARACTER_KEY = re.compile(rf"{Character.kind}(-[0-9]+)+")
# Not after a title, as in "St. Brannoch".
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z][a-z]\.) ")


class Viewer(Struct, frozen=True, cache_hash=True):
    """An audience. All GMs are one, and so are all displays; each player is their own."""

    role: str
    seat: str = ""
    owns: frozenset[str] = frozenset()

    @property
    def gm(self) -> bool:
        return self.role == "gm"

    @property
    def shared(self) -> "Viewer":
        """The wider audience that this one is part of."""
        return PARTY if self.role == "player" else self


GM = Viewer("gm")
PARTY = Viewer("player")


class Glimpse(Struct, frozen=True):
    """All that players learn of a foe."""

    key: str
    name: str
    hurt: str
    foe: bool = True
    conditions: tuple[str, ...] = ()
    # How many of a group still stand, or 0 for a single foe.
    count: int = 0
    colour: ClassVar[int] = 0

    @property
    def standing(self) -> bool:
        return self.hurt not in ("Down", "Defeated")


def _glimpse(foe: Character[Any]) -> Glimpse:
    left, total = foe.sheet.health
    if not foe.standing:
        may_rise = foe.vitality in (Vitality.DOWN, Vitality.CRITICAL)
        return Glimpse(foe.key, foe.name, "Down" if may_rise else "Defeated")
    hurt = "Unhurt" if left >= total else "Hurt" if left * 2 > total else "Badly hurt"
    return Glimpse(
        foe.key, foe.name, hurt, conditions=tuple(foe.sheet.shown_conditions), count=foe.sheet.headcount
    )


def open_sheets(table: Table) -> bool:
    options = table.get(Options.kind)
    return options.open_sheets if isinstance(options, Options) else False


def record(found: Record | None, viewer: Viewer, table: Table) -> Record | Glimpse | None:
    if found is None or viewer.gm:
        return found
    if not isinstance(found, Character):
        return found if found.public or not viewer.owns.isdisjoint(found.parties) else None
    if found.foe:
        return None if found.hidden else _glimpse(found)
    if found.key in viewer.owns or open_sheets(table):
        sheet = found.sheet.veiled()
        return replace(found, notes="", sheet=sheet) if found.notes or sheet is not found.sheet else found
    return None


def fields(value: Any, viewer: Viewer, table: Table, known: Container[str] = ()) -> Any:
    """Plain fields, for a program or a file, less any that names a character whom the viewer cannot see.

    It goes by the value, so whatever a rulebook calls an attacker, a hidden one is left out.
    """

    def shown(item: object) -> bool:
        if not isinstance(item, str) or item in known or not _CHARACTER_KEY.fullmatch(item):
            return True
        return bool(record(table.get(item), viewer, table))

    def filtered(part: Any) -> Any:
        if isinstance(part, list | tuple):
            return [filtered(item) for item in part if shown(item)]
        if isinstance(part, dict):
            return {name: filtered(item) for name, item in part.items() if shown(name) and shown(item)}
        return part

    return filtered(value)


def names(table: Table) -> dict[str, str]:
    """The party's names are no secret, even where their sheets are."""
    return {c.key: c.name for c in table.characters if not c.foe}


class Said(Struct, gc=False, frozen=True):
    name: str
    text: str
    by: str
    mood: Mood
    emblem: Emblem | None = None
    dice: tuple[int, ...] = ()

    @property
    def headline(self) -> str:
        """Its first sentence. A line that opens with its sums has its outcome last, and stays whole."""
        return self.text if self.text[0].isdigit() else _SENTENCE_END.split(self.text, 1)[0]

    @property
    def detail(self) -> str:
        return self.text[len(self.headline) + 1 :]


def line(written: Line, viewer: Viewer, table: Table) -> Said | None:
    text, by = written.text, written.by_name
    if not viewer.gm:
        if written.by_hidden or (by and is_secret(table, written.by)):
            by = ""
        if written.about not in viewer.owns and viewer.owns.isdisjoint(written.parties):
            if _out_of_sight(written, viewer, table):
                return None
            text = text if written.told is None else written.told
    if not text:
        return None
    about = table.get(written.about)
    mark = emblem(written.name, about.colour, about.foe) if isinstance(about, Character) else None
    return Said(written.name, text, by, written.mood, mark, written.dice)


def _out_of_sight(written: Line, viewer: Viewer, table: Table) -> bool:
    if not written.about or (written.mood == "card" and viewer.role != "player"):
        # A card is drawn before witnesses, so a display shows it even where sheets are closed.
        return False
    found = table.get(written.about)
    # Of someone who has left the table, what was public stays so.
    return (
        not record(found, viewer, table)
        if found
        else is_secret(table, written.about) or not open_sheets(table)
    )


def lines(written: tuple[Line, ...] | list[Line], viewer: Viewer, table: Table) -> tuple[Said, ...]:
    return tuple(said for one in written if (said := line(one, viewer, table)))


class Receipt(Struct, gc=False, frozen=True):
    seq: int
    lines: tuple[Said, ...]
    undone: bool
    own: bool
    # The word on its button, if it has one.
    undo: str


def log_is_private(viewer: Viewer, table: Table) -> bool:
    """With sheets closed, a player's log holds only the entries about their own characters."""
    return viewer.role == "player" and not open_sheets(table)


def log_subjects(viewer: Viewer, table: Table) -> frozenset[str] | None:
    """The characters that a viewer's log is limited to, or None for the whole table's."""
    return viewer.owns if log_is_private(viewer, table) else None


def receipt(entry: Entry, viewer: Viewer, table: Table, undone: bool = False) -> Receipt | None:
    if log_is_private(viewer, table) and viewer.owns.isdisjoint(entry.mentioned):
        return None
    if not (said := lines(entry.lines, viewer, table)):
        return None
    own = bool(viewer.seat) and viewer.seat == entry.seat and entry.name != UNDO and not undone
    may = entry.undoable and not undone and (viewer.gm or (own and entry.players_may_undo))
    return Receipt(entry.seq, said, undone, own, "" if not may else "Redo" if entry.is_undo else "Undo")
