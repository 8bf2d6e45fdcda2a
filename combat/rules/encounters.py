"""Preparing an encounter from the library or from the table, and starting it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace as changed

from combat.rules import countdowns as counting
from combat.rules import dice
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name
from combat.rules.library import (
    MOST_IN_A_GROUP,
    MOST_PLANNED,
    Encounter,
    Group,
    Planned,
    SavedFoe,
    Setting,
    Tuning,
    keep,
    named,
)
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.roster import muster
from combat.rules.turn import Turn

commands = Commands()
Counts = dict[Key, Annotated[int, Meta(ge=0, le=MOST_IN_A_GROUP)]]


def own_groups(encounter: Encounter[Any] | None) -> dict[str, Group[Any]]:
    """By the names that `counts` may give them."""
    return {f"own-{at}": group for at, group in enumerate(encounter.groups if encounter else ())}


def group_of(foe: SavedFoe[Any] | Group[Any], count: int, hiding: int) -> Group[Any]:
    if isinstance(foe, SavedFoe):
        foe = Group(name=foe.name, sheet=foe.sheet, notes=foe.notes, follows=True)
    return changed(foe, count=count, hidden=hiding >= count, lurking=0 if hiding >= count else hiding)


@commands.gm
def prepare_encounter(
    turn: Turn,
    name: Name,
    counts: Counts,
    hidden: bool = False,
    hiding: Counts | None = None,
    place: Label = "",
    countdowns: Annotated[dict[Key, Planned], Meta(max_length=MOST_PLANNED)] | None = None,
    tuning: Tuning = "",
    fierce: bool = False,
    saved: Label = "",
    replace: bool = False,
) -> None:
    """Save an encounter, or with `saved` change that one. With `replace`, another of its name gives way.

    `counts` gives how many of each saved foe, and `hiding` how many of them start hidden; `hidden` hides all.
    "own-0" is the first group of the encounter being changed. `place` is the name of one in the library.
    """
    old = turn.find(saved, Encounter, "encounter") if saved else None
    own = own_groups(old)
    groups = [
        group_of(
            own.get(key) or turn.find(key, SavedFoe, "foe"), n, n if hidden else (hiding or {}).get(key, 0)
        )
        for key, n in counts.items()
        if n
    ]
    if place and not named(turn, Setting, place):
        raise Refusal(f"The library has no place called {place}.", "place")
    plans = _plans(countdowns or {})
    _keep(turn, saved, name, groups, replace, setting=place, countdowns=plans, tuning=tuning, fierce=fierce)


def _plans(rows: Mapping[str, Planned]) -> tuple[Planned, ...]:
    """A form's empty rows are no countdowns."""
    filled = {row: plan for row, plan in rows.items() if plan.name or plan.start}
    for row, plan in filled.items():
        if not (plan.name and plan.start):
            raise Refusal("A countdown needs a name and a number to start from.", f"countdowns.{row}.name")
        start = dice.parse(plan.start, f"countdowns.{row}.start")
        if not start.dice and not 1 <= start.flat <= counting.LONGEST:
            raise Refusal(f"A countdown starts at 1 to {counting.LONGEST}.", f"countdowns.{row}.start")
    return tuple(filled.values())


@commands.gm
def save_encounter(turn: Turn, name: Name, replace: bool = False) -> None:
    """Save the foes now on the table, unhurt. With `replace`, in place of an encounter of that name."""
    groups: list[Group[Any]] = []
    for foe in (c for c in turn.table.characters if c.foe):
        new = _as_group(turn, foe)
        alike = groups and group_of(groups[-1], 1, 0) == group_of(new, 1, 0)
        if alike and groups[-1].count + new.count <= MOST_IN_A_GROUP:
            last = groups.pop()
            new = group_of(last, last.count + new.count, last.hiding + new.hiding)
        groups.append(new)
    _keep(turn, "", name, groups, replace)


def _as_group(turn: Turn, foe: Character[Any]) -> Group[Any]:
    """One that is still as the library has it follows the library."""
    whole = foe.sheet.restored()
    saved = named(turn, SavedFoe, foe.name) or named(turn, SavedFoe, re.sub(r" \d+$", "", foe.name))
    if saved and (saved.sheet, saved.notes) == (whole.single(), foe.notes):
        count = whole.health[1] // max(1, saved.sheet.health[1]) or 1
        return group_of(saved, count, count if foe.hidden else 0)
    return Group(name=foe.name, sheet=whole, notes=foe.notes, hidden=foe.hidden)


def _keep(turn: Turn, key: str, name: str, groups: list[Group[Any]], replacing: bool, **more: Any) -> None:
    if not groups:
        raise Refusal("An encounter needs at least one foe.")
    keep(turn, Encounter(key=key, name=name, groups=tuple(groups), **more), replacing)


@commands.gm
def start_encounter(turn: Turn, saved: Key) -> None:
    """Bring an encounter's foes to the table, with its place and its countdowns."""
    encounter: Encounter[Any] = turn.find(saved, Encounter, "encounter")
    size = counted(sum(group.count for group in encounter.groups), "foe")
    turn.say(None, f"{encounter.name} begins, with {size}.", told="")
    if setting := named(turn, Setting, encounter.setting):
        setting.enter(turn)
    elif encounter.setting:
        turn.say(None, f"Its place, {encounter.setting}, is no longer in the library.", told="")
    for group in encounter.groups:
        sheet = group.sheet.fiercer() if encounter.fierce else group.sheet
        for count, hidden in ((group.count - group.hiding, False), (group.hiding, True)):
            if count:
                muster(turn, group.name, sheet, count=count, hidden=hidden, notes=group.notes)
    for plan in encounter.countdowns:
        counting.begin(turn, plan.name, plan.start, plan.pace, plan.loop, plan.secret)
