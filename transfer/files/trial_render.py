"""Drawing and playing what a file holds before anyone sits down to it, in whatever rulebook."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.json import decode, encode

from campaigns.seating import Seating
from combat.history import log
from combat.live.state import chance
from combat.rules.library import Encounter, SavedFoe
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook
from combat.rules.table import Table
from combat.rules.turn import GM
from combat.screens import visibility
from combat.screens.panels import available
from combat.screens.pieces import Screens
from combat.screens.templating import has_template
from combat.screens.view import Scene
from combat.screens.visibility import Viewer
from transfer.files import validation
from transfer.streams import breather

logger = logging.getLogger(__name__)
STAND_IN = "character-0"
_SHOWN = Viewer("display"), Viewer("stream")


@contextmanager
def _trying(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The fault may as well be a template's as the file's.
        logger.warning("A file could not be drawn", exc_info=True)
        raise Refusal(f"{what} has values that no game makes, and cannot be shown.") from error


def _screens(book: Rulebook, table: Table) -> Screens:
    return Screens(Scene(book, 0, table, Seating("", book.key, "", "", {}, {}, {}, frozenset(), ())))


def _owner(*keys: str) -> Viewer:
    return Viewer("player", "owner", frozenset(keys))


def record(book: Rulebook, table: Table, found: Record) -> None:
    """A character's card and sheet, the cards that a saved foe would put on the table, or else panels."""
    if isinstance(found, Character):
        _character(book, table, found)
    elif isinstance(found, SavedFoe | Encounter):
        for foe in found.groups if isinstance(found, Encounter) else [found]:
            _character(book, table, Character(key=STAND_IN, name=foe.name, sheet=foe.sheet, foe=True))
    else:
        panels(book, table, found)


def records(book: Rulebook, table: Table, found: list[Record]) -> None:
    breathe = breather()
    for one in found:
        record(book, table, one)
        breathe()


def _character(book: Rulebook, table: Table, character: Character[Any]) -> None:
    key = character.key
    screens = _screens(book, table.changed({key: character}))
    drawn = [(visibility.GM, "card")]
    if not character.foe:
        drawn += [(_owner(key), name) for name in ("sheet", "row") if has_template(book, name)]
    with _trying(character.name):
        character.sheet.facts()
        for viewer, name in drawn:
            screens.whole(viewer, name, key=key)


def panels(book: Rulebook, table: Table, found: Record) -> None:
    screens = _screens(book, table)
    with _trying(getattr(found, "name", found.key)):
        for name in available(book, gm=True, about=found).values():
            screens.whole(visibility.GM, name, key=found.key, c=found)
        if isinstance(found, Character) and not found.foe:
            screens.whole(_owner(found.key), "paper", key=found.key, c=found)


def whole_table(book: Rulebook, table: Table) -> None:
    breathe = breather()
    traits: set[validation.Trait] = set()
    for found in table.records.values():
        known = len(traits)
        if isinstance(found, Character):
            _character(book, table, found)
            # Some panels list the whole party, so they are drawn only for a sheet with something new.
            validation.bounded(decode(encode([found.sheet, found.soul, found.foe])), traits)
        if len(traits) > known or not isinstance(found, Character):
            panels(book, table, found)
        breathe()
    screens = _screens(book, table)
    with _trying("The table"):
        for viewer in (visibility.GM, _owner(*(c.key for c in table.characters if not c.foe)), *_SHOWN):
            screens.screen(viewer, log.Page([], frozenset(), 0))
        for name in available(book, gm=True).values():
            screens.whole(visibility.GM, name, key="", c=None)
        _play_on(book, table)


def _play_on(book: Rulebook, table: Table) -> None:
    """What follows every command must work, and the deadlines that have passed must come to an end."""
    now = time.time()
    book.play(table, GM, lambda turn: turn.changes.update(table.records), seq=0, now=now, chance=chance)
    for _ in range(10 * len(table.records) + 1):
        if not (step := book.due(table, now)):
            return
        table = book.play(table, GM, step, seq=0, now=now, chance=chance).table
    raise OverflowError("deadlines")
