"""Who is at the table, in any rulebook: naming, removing, and bringing on foes."""

import re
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
    _require_free(turn, name)
    if len(turn.actor.owns) >= MOST_FOR_ONE_PLAYER:
        raise Refusal(f"One player makes at most {MOST_FOR_ONE_PLAYER} characters. Ask the GM to add more.")
    character = turn.add(name, sheet, **fields)
    turn.say(character, "joins the party.")
    return character


def muster(
    turn: Turn, name: str, sheet: Sheet, *, count: int = 1, hidden: bool = False, notes: str = ""
) -> None:
    """Add foes, numbered where they would share a name."""
    if group := sheet.grouped(count):
        sheet, count = group, 1
    taken = {character.name for character in turn.table.characters}
    stem = re.sub(r" \d+$", "", name)[:56]
    numbers = count_from(2 if stem in taken else 1)
    free = (numbered for number in numbers if (numbered := f"{stem} {number}") not in taken)
    names = [name] if count == 1 and name not in taken else islice(free, count)
    first, *others = (turn.add(called, sheet, foe=True, hidden=hidden, notes=notes) for called in names)
    appear = f"and {len(others)} more appear." if others else "appears."
    lurk = f"and {len(others)} more lie in wait, hidden." if others else "lies in wait, hidden."
    turn.say(first, lurk if hidden else appear, told=appear)


def _require_free(turn: Turn, name: str, but: str = "") -> None:
    if any(c.name.casefold() == name.casefold() and c.key != but for c in turn.party(Sheet)):
        raise Refusal(f"There is already a {name} in the party.", "name")


def the_foe(turn: Turn, who: str) -> Character[Sheet]:
    foe = turn.seen(who, Sheet)
    if not foe.foe:
        raise Refusal(f"{foe.name} is not a foe.")
    return foe


@commands.anyone
def rename(turn: Turn, who: Key, name: Name) -> None:
    character = turn.own(who, Sheet)
    if not character.foe:
        _require_free(turn, name, but=who)
    if name != character.name:
        turn.say(turn.put(replace(character, name=name)), f"is the new name of {character.name}.")


@commands.gm
def set_notes(turn: Turn, who: Key, notes: Text) -> None:
    character = turn.put(replace(turn.seen(who, Sheet), notes=notes))
    turn.say(None, f"Notes on {character.name} saved.", told="")


@commands.gm
def remove(turn: Turn, who: Key) -> None:
    turn.say(turn.seen(who, Sheet), "leaves the table.", told="leaves the table.")
    turn.drop(who)


@commands.gm
def hide(turn: Turn, who: Key, hidden: bool = True) -> None:
    foe = turn.put(replace(the_foe(turn, who), hidden=hidden))
    turn.say(foe, "is hidden from the players." if hidden else "is revealed.", told="appears.")


@commands.gm
def duplicate(turn: Turn, who: Key, count: Copies = 1) -> None:
    foe = the_foe(turn, who)
    muster(turn, foe.name, foe.sheet.restored(), count=count, hidden=foe.hidden, notes=foe.notes)


@commands.gm
def defeat(turn: Turn, who: Key) -> None:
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
