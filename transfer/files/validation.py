"""A file is anyone's to edit. What comes out of one is checked here before it becomes a record."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from combat.history.entries import Entry
from combat.rules import bounds
from combat.rules.bounds import LAST_MOMENT, MOST_NUMBER
from combat.rules.commands import checked
from combat.rules.fields import UNSTORABLE, Name
from combat.rules.records import Record
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook
from combat.rules.table import kind_of

FAULTS = Refusal, msgspec.ValidationError
# Far beyond any record's own bounds, which an old version in a log may be past.
MOST_TEXT = 100_000
MOST_ITEMS = 20_000
MOST_DEPTH = 12
_KEY = re.compile(r"[a-z_]{1,20}(?:-([0-9]{1,9})(?:-[0-9]{1,6})?)?")
# A field's name, and roughly what it held.
Trait = tuple[str, object]


class _Named(msgspec.Struct):
    name: Name


def placed(place: str, error: Exception) -> Refusal:
    """Say where in the file a fault lies."""
    if isinstance(error, Refusal):
        return Refusal(f"{place}: {error.reason}")
    return Refusal(f"{place}: {str(error)[:200].replace('`$.', '').replace('`', '')}.")


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        raise placed(place, error) from None


def name(value: object) -> str:
    return checked({"name": value}, _Named).name


def key(text: str, seq: int) -> None:
    """Keys go into pages as they are. One from a later seq would be given out a second time."""
    if not (match := _KEY.fullmatch(text)) or int(match[1] or 0) > seq:
        raise Refusal(f"{ascii(text)[:50]} cannot be the key of a record.")


def bounded(value: Any, traits: set[Trait], field: str = "", depth: int = 0) -> None:
    """Refuse what no game makes, and note what was met."""
    kind = type(value)
    if kind is str:
        if (field, value) not in traits and (len(value) > MOST_TEXT or UNSTORABLE.search(value)):
            raise Refusal(f"{ascii(field)[:40]} is too long, or is not text.")
    elif kind is int or kind is float:
        # Written so that NaN fails too.
        if not abs(value) <= (MOST_NUMBER if kind is int else LAST_MOMENT):
            raise Refusal(f"{ascii(field)[:40]} is {str(value)[:20]}, which no game reaches.")
        if abs(value) > 32:
            value = (value > 0, int(value).bit_length())
    elif kind is dict or kind is list:
        if len(value) > MOST_ITEMS or depth > MOST_DEPTH:
            raise Refusal(f"{ascii(field)[:40]} holds too much.")
        if kind is list:
            for item in value:
                bounded(item, traits, field, depth + 1)
        else:
            for inner, item in value.items():
                if not inner.isidentifier():
                    bounded(inner, traits, field)
                bounded(item, traits, inner, depth + 1)
        value = (kind, len(value))
    traits.add((field, value))


def entry(found: Entry) -> None:
    if not 0 <= found.cause < found.seq or not all(0 < seq < found.seq for seq in found.undoes):
        raise Refusal("it answers or undoes an entry that does not come before it.")
    if not 0 < len(found.name) <= 40 or not 0 <= found.at <= LAST_MOMENT or UNSTORABLE.search(found.name):
        raise Refusal("its name or its time is wrong.")
    if len(found.lines) > MOST_ITEMS:
        raise Refusal("its receipt is too long.")
    for line in found.lines:
        text = f"{line.name}{line.text}{line.told}{line.by_name}"
        if len(text) > 3 * MOST_TEXT or UNSTORABLE.search(text):
            raise Refusal("its receipt is too long, or is not text.")
        if abs(line.taken) + abs(line.stopped) > MOST_NUMBER:
            raise Refusal("its receipt has a number that no game reaches.")


def record(book: Rulebook, at: str, state: object) -> Record | None:
    """Of the right types. Its bounds are not looked at."""
    if kind_of(at) not in book.kinds:
        raise Refusal(f"{book.title} has no such kind of record.")
    try:
        return under(at, book.decode(at, msgspec.json.encode(state)))
    except (UnicodeError, RecursionError):
        raise Refusal("part of it is not text, or lies too deep.") from None


def under(at: str, found: Record | None) -> Record | None:
    if found and found.key != at:
        raise Refusal("it holds the record of another key.")
    return found


def sound(found: Record) -> None:
    if fault := bounds.fault(found):
        raise Refusal(fault)
