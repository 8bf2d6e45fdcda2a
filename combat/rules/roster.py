"""Who is at the table, in any rulebook: naming, removing, and bringing on foes."""

import re
from collections.abc import Container, Iterator
from itertools import count as count_from
from itertools import islice
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Name, Text
from combat.rules.records import Character, Sheet
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()
Copies = Annotated[int, Meta(ge=1, le=50)]
MOST_FOR_ONE_PLAYER = 25


def enrol(turn: Turn, name: str, sheet: Sheet, **fields: Any) -> Character[Any]:
    """Add a player character. Whoever sent the command plays them."""
    if len(turn.actor.owns) >= MOST_FOR_ONE_PLAYER:
        raise Refusal(f"One player makes at most {MOST_FOR_ONE_PLAYER} characters. Ask the GM to add more.")
    character = turn.add(name, sheet, **fields)
    turn.say(character, "joins the party.")
    return character


def _stem(name: str) -> str:
    return re.sub(r" \d+$", "", name)[:55]


def _numbered(name: str, taken: Container[str]) -> Iterator[str]:
    stem = _stem(name)
    numbers = count_from(2 if stem in taken else 1)
    return (numbered for number in numbers if (numbered := f"{stem} {number}") not in taken)


def muster(
    turn: Turn, name: str, sheet: Sheet, *, count: int = 1, hidden: bool = False, notes: str = ""
) -> None:
    """Add foes, numbered where they would share a name. No number in sight tells of a hidden twin."""
    several = f"and {count - 1} more" if count > 1 else ""
    if group := sheet.grouped(count):
        several = several and f"×{count}"
        sheet, count = group, 1
    present = turn.table.characters
    taken = {character.name for character in present if hidden or not character.hidden}
    names = [name] if count == 1 and name not in taken else [*islice(_numbered(name, taken), count)]
    first, *_ = (turn.add(called, sheet, foe=True, hidden=hidden, notes=notes) for called in names)
    appear = f"{several} appear." if several else "appears."
    lurk = f"{several} lie in wait, hidden." if several else "lies in wait, hidden."
    turn.say(first, lurk if hidden else appear, told=appear)
    free = _numbered(name, {*names, *(character.name for character in present)})
    for twin in present:
        if twin.hidden and twin.name in names:
            _rename_hidden(turn, twin, next(free))


def _rename_hidden(turn: Turn, twin: Character[Any], name: str) -> None:
    turn.say(turn.put(replace(twin, name=name)), f"is the new name of the hidden {twin.name}.")


def _first_in_line(turn: Turn, foe: Character[Sheet]) -> Character[Sheet]:
    """A foe that is revealed changes names with any hidden twin whose number is lower."""
    twins = [c for c in turn.table.characters if c.hidden and _stem(c.name) == _stem(foe.name)]
    first = min([foe, *twins], key=lambda twin: (len(twin.name), twin.name))
    if first.name != foe.name:
        _rename_hidden(turn, first, foe.name)
    return replace(foe, name=first.name)


def the_foe(turn: Turn, who: str) -> Character[Sheet]:
    foe = turn.seen(who, Sheet)
    if not foe.foe:
        raise Refusal(f"{foe.name} is not a foe.")
    return foe


@commands.anyone
def rename(turn: Turn, who: Key, name: Name) -> None:
    """Give a character another name. No two of the party share one."""
    character = turn.own(who, Sheet)
    if name != character.name:
        turn.say(turn.put(replace(character, name=name)), f"is the new name of {character.name}.")


@commands.gm
def set_notes(turn: Turn, who: Key, notes: Text) -> None:
    """Replace the GM's private notes on a character."""
    character = turn.put(replace(turn.seen(who, Sheet), notes=notes))
    turn.say(None, f"Notes on {character.name} saved.", told="")


@commands.gm
def remove(turn: Turn, who: Key) -> None:
    """Take a character or a foe off the table."""
    turn.say(turn.seen(who, Sheet), "leaves the table.", told="leaves the table.")
    turn.drop(who)


@commands.gm
def hide(turn: Turn, who: Key, hidden: bool = True) -> None:
    """Hide a foe from the players, or reveal it."""
    foe = the_foe(turn, who)
    foe = turn.put(replace(_first_in_line(turn, foe) if foe.hidden and not hidden else foe, hidden=hidden))
    turn.say(foe, "is hidden from the players." if hidden else "is revealed.", told="appears.")


@commands.gm
def duplicate(turn: Turn, who: Key, count: Copies = 1) -> None:
    """Add unhurt copies of a foe."""
    foe = the_foe(turn, who)
    muster(turn, foe.name, foe.sheet.restored(), count=count, hidden=foe.hidden, notes=foe.notes)


@commands.gm
def defeat(turn: Turn, who: Key) -> None:
    """Take a foe out of the fight, whatever it has left."""
    foe = the_foe(turn, who)
    turn.say(turn.write(foe, foe.sheet.killed()), "is taken out of the fight.", told="falls.")


@commands.gm
def clear_foes(turn: Turn, standing: bool = False) -> None:
    """Clear away the fallen, or with `standing` every foe."""
    gone = [c for c in turn.table.characters if c.foe and (standing or not c.standing)]
    if not gone:
        raise Refusal("There is no foe to clear away.")
    for foe in gone:
        turn.drop(foe.key)
    turn.say(None, f"Cleared away: {', '.join(foe.name for foe in gone)}.", told="")
