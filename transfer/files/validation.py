"""A file is anyone's to edit. What comes out of one is checked here before it becomes a record."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from combat.rules.commands import checked
from combat.rules.fields import UNSTORABLE, Name
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook
from combat.rules.table import kind_of
from combat.rules.vitality import Vitality

# Sheets name entries by their seq, so no whole number needs to be larger than the last of them.
MOST_ENTRIES = 500_000
MOST_HEALTH = 9999
MOST_TEXT = 100_000
MOST_ITEMS = 20_000
MOST_DEPTH = 12
LAST_MOMENT = 1e11
_KEY = re.compile(r"[a-z_]{1,20}(?:-([0-9]{1,6})(?:-[0-9]{1,6})?)?")
# A field's name, and roughly what it held.
Trait = tuple[str, object]


class _Named(msgspec.Struct):
    name: Name


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where in the file a fault lies."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal.reason}") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"{place}: {str(error)[:200].replace('`$.', '`').replace('`', '')}.") from None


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
        if not abs(value) <= (MOST_ENTRIES if kind is int else LAST_MOMENT):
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


def record(book: Rulebook, at: str, state: object) -> Record | None:
    """From values that are already `bounded`."""
    if kind_of(at) not in book.kinds:
        raise Refusal(f"{book.title} has no such kind of record.")
    found = book.decode(at, msgspec.json.encode(state))
    if found and found.key != at:
        raise Refusal("it holds the record of another key.")
    if isinstance(found, Character):
        if not 0 < len(found.name) <= 60:
            raise Refusal("a name has 1 to 60 characters.")
        left, total = found.sheet.health
        lowest = -total if found.vitality is Vitality.CRITICAL else 0
        if not lowest <= left <= total <= MOST_HEALTH:
            raise Refusal(f"{found.name} cannot have {left:,} of {total:,} left.")
    return found
