"""The receipt of an undo: how each record differs, in words, for those who may know."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from combat.history.giving_back import identified, is_question
from combat.rules import shapes
from combat.rules.receipts import listed
from combat.rules.records import Character, Record
from combat.rules.shapes import Field
from combat.rules.table import is_key, kind_of
from combat.rules.turn import Turn

LONGEST_QUOTE = 60
# Beyond characters, which each have their line.
MOST_OF_A_KIND = 8
# Each of these is told in a way of its own.
_APART = ("key", "notes", "hidden")


def _spoken(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return "/".join(map(_spoken, value)) or "none"
    return str(value).replace("_", " ") if value or value == 0 else "none"


def _name(item: object) -> str:
    """Nothing for what has no name, or has one that may be a secret, as a hidden foe's move does."""
    name = item if isinstance(item, str) else "" if is_question(item) else getattr(item, "name", "")
    return "" if is_key(name) else name[:LONGEST_QUOTE]


def _items(field: Field, old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[str]:
    was, now = identified(old), identified(new)
    for verb, these, those in (("loses", was, now), ("gains", now, was)):
        if names := [name for at, item in these.items() if at not in those and (name := _name(item))]:
            yield f"{verb} {listed(names)}"
    nameless = [sum(not _name(item) for item in items) for items in (old, new)]
    if nameless[0] != nameless[1]:
        yield f"{field.words} {nameless[0]} → {nameless[1]}"
    for at, item in now.items():
        if at in was and isinstance(item, Struct) and (name := _name(item)):
            yield from (f"{name} {clause}" for clause in _clauses(was[at], item))


def _clauses(old: Struct, new: Struct) -> Iterator[str]:
    for field in shapes.fields(new):
        was, now = getattr(old, field.name, None), getattr(new, field.name)
        if was == now or field.name in _APART:
            continue
        if field.unspoken:
            # An id says nothing, but the item that it picks out has a name, as the armor worn does.
            # A number here is a count, which may equal an id by chance.
            if isinstance(now, str) and (names := (_picked(old, was), _picked(new, now)))[0] != names[1]:
                yield f"{field.words} {_spoken(names[0])} → {_spoken(names[1])}"
        elif isinstance(now, Struct) and isinstance(was, Struct):
            yield from _clauses(was, now)
        elif isinstance(now, tuple) and isinstance(was, tuple) and not _numbers(was + now):
            yield from _items(field, was, now)
        elif all(_quotable(value) for value in (was, now)):
            yield f"{field.words} {_spoken(was)} → {_spoken(now)}"
        elif not any(isinstance(value, float) for value in (was, now)):
            yield f"{field.words} changed"


def _picked(struct: Struct, value: object) -> str:
    items = (item for held in astuple(struct) if isinstance(held, tuple) for item in held)
    return next((_name(item) for item in items if value and getattr(item, "id", None) == value), "")


def _numbers(items: tuple[Any, ...]) -> bool:
    return all(isinstance(item, int) for item in items)


def _quotable(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LONGEST_QUOTE and not is_key(value)
    return value is None or isinstance(value, int) or (isinstance(value, tuple) and _numbers(value))


def _standing(old: Character[Any], new: Character[Any]) -> list[str]:
    """What matters more than any number, and so comes first."""
    clauses = [f"{old.state} → {new.state}"] if old.status != new.status else []
    if new.sheet.prompt and new.sheet.prompt != old.sheet.prompt:
        clauses.append("is asked again")
    if old.hidden != new.hidden:
        clauses.append("is hidden again" if new.hidden else "is in sight again")
    return clauses


def _glimpsed(old: Character[Any], new: Character[Any], done: str) -> str:
    """All that players learn of a foe: which way it went, and never by how much."""
    was, now = old.sheet.health[0], new.sheet.health[0]
    if old.hidden:
        return "appears."
    if old.standing != new.standing:
        return f"{'is back in the fight' if new.standing else 'falls'}: that is {done}."
    return "" if was == now else f"is {'less' if now > was else 'more'} hurt: that is {done}."


def _tell_of_character(turn: Turn, old: Character[Any] | None, new: Character[Any] | None, done: str) -> None:
    if not old or not new:
        text = f"{'is back at' if new else 'leaves'} the table: that is {done}."
        turn.say(new or old, text, told=text)
        return
    # A status is told once, and not again by the field that holds it.
    said_already = f" {_spoken(old.sheet.status)} → {_spoken(new.sheet.status)}"
    clauses = _standing(old, new) + [c for c in _clauses(old, new) if not c.endswith(said_already)]
    if clauses or old.notes == new.notes:
        text = f"has that {done}: {', '.join(clauses)}." if clauses else f"has that {done}."
        turn.say(new, text, told=_glimpsed(old, new, done) if new.foe else None)
    if old.notes != new.notes:
        turn.say(None, f"{done.capitalize()}: the change to the notes on {new.name}.", told="")


def _tell_of_record(turn: Turn, old: Record | None, new: Record | None, done: str) -> None:
    either = new or old
    assert either
    title = getattr(either, "name", "") or f"the {shapes.label(either.kind)}"
    old, new = old or either.unset(), new or either.unset()
    if not old or not new:
        text = f"{title} is {'back' if new else 'gone'}"
    elif not (clauses := ", ".join(_clauses(old, new))):
        text = f"a change to {title}"
    else:
        changed = (f for f in shapes.fields(new) if getattr(old, f.name) != getattr(new, f.name))
        # A field with a title, such as a house rule, speaks for itself.
        text = (
            clauses if either.key == either.kind and all(f.titled for f in changed) else f"{title}, {clauses}"
        )
    both = [record for record in (old, new) if record]
    parties = tuple(key for key in either.parties if all(key in record.parties for record in both))
    told = None if all(record.public for record in both) else ""
    turn.say(None, f"{done.capitalize()}: {text}.", told=told, parties=parties)


def _tell_of_many(turn: Turn, changes: list[tuple[Record | None, Record | None]], done: str) -> None:
    """As after an import, which may have brought thousands."""
    names = defaultdict(list)
    for old, new in changes:
        names["as before" if old and new else "back" if new else "gone"].append(_name(new or old))
    for fate, named in names.items():
        shown = [*filter(None, named[:MOST_OF_A_KIND])]
        rest = [f"{len(named) - len(shown):,} more"] if len(named) > len(shown) else []
        verb = "are" if len(named) > 1 else "is"
        turn.say(None, f"{done.capitalize()}: {listed(shown + rest)} {verb} {fate}.", told="")


def tell(turn: Turn, done: str) -> None:
    """A line for each record that the turn has changed. `done` is "undone" or "redone"."""
    others: dict[str, list[tuple[Record | None, Record | None]]] = defaultdict(list)
    for key, new in turn.changes.items():
        old = turn.before.get(key)
        if isinstance(old, Character | None) and isinstance(new, Character | None):
            _tell_of_character(turn, old, new, done)
        elif not any(record and (record.advisory or record.unspoken) for record in (old, new)):
            others[kind_of(key)].append((old, new))
    for changes in others.values():
        if len(changes) > MOST_OF_A_KIND:
            _tell_of_many(turn, changes, done)
        else:
            for old, new in changes:
                _tell_of_record(turn, old, new, done)
