"""Editing the library: a command whose `who` is an entry is played on that entry's figure."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from combat.rules.commands import Command, Commands
from combat.rules.fields import Key, Name
from combat.rules.library import Encounter, Saved, SavedFoe, named, save_all
from combat.rules.records import Character, Sheet
from combat.rules.refusal import Refusal
from combat.rules.table import Table
from combat.rules.turn import Turn

commands = Commands()
_FIGURE = f"{Character.kind}-0"


def _aside(turn: Turn, *figures: Character[Any]) -> Turn:
    """A turn at a table of its own, which nothing is kept of."""
    table = Table().changed({record.key: record for record in (turn.options, *figures)})
    return Turn(turn.book, table, turn.actor, seq=turn.seq, now=turn.now, cup=turn.cup)


def run(command: Command, turn: Turn, arguments: Mapping[str, Any]) -> None:
    who = arguments.get("who")
    saved = turn.get(who) if turn.actor.gm and isinstance(who, str) else None
    if not (isinstance(saved, Saved) and (figure := saved.figure)):
        return command(turn, arguments)
    aside = _aside(turn, replace(figure, key=_FIGURE))
    command(aside, {**arguments, "who": _FIGURE})
    after = aside.changes.pop(_FIGURE, figure)
    changed = saved.shaped(after) if isinstance(after, Character) else saved
    if aside.changed_characters(Sheet) or (changed == saved and after is not figure):
        raise Refusal(f"That cannot be done to {saved.name}, which is in the library.")
    if changed != saved:
        save_all(turn, [changed])
        for line in aside.lines:
            turn.say(None, f"In the library: {line.name} {line.text}".replace("  ", " "), told="")
    return None


@commands.gm
def new_entry(turn: Turn, kind: Key, name: Name) -> None:
    """Add an entry with ordinary numbers to the library. Edit it with a sheet's commands, as their `who`."""
    shape = turn.book.kinds.get(kind)
    shape = getattr(shape, "__origin__", shape)
    if not (shape and issubclass(shape, Saved)) or shape is Encounter:
        raise Refusal(f"The library keeps nothing called “{kind}”.", "kind")
    if other := named(turn, shape, name):
        raise Refusal(f"The library already has the {other.noun} {other.name}.", "name")
    (saved,) = save_all(turn, [_foe(turn, name) if shape is SavedFoe else shape.blank(name)])
    turn.say(None, f"The {saved.noun} {name} is added to the library.", told="")


def _foe(turn: Turn, name: str) -> SavedFoe[Any]:
    aside = _aside(turn)
    turn.book.commands["add_foe"](aside, {"name": name})
    return SavedFoe(key="", name=name, sheet=next(iter(aside.table.characters)).sheet)
