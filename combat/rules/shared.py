"""What every rulebook gets without asking."""

from collections.abc import Mapping
from typing import Any

from combat.rules import countdowns, display, encounters, entry_editing, library, roster, switches, unseen
from combat.rules.commands import gathered
from combat.rules.records import Character
from combat.rules.rulebook import Rulebook, Shared, Step
from combat.rules.spirit import bonds, gates, souls
from combat.rules.spirit.records import Bond, Gate, Realm
from combat.rules.turn import Turn

SHARED = Shared(
    commands=gathered(
        roster, library, encounters, entry_editing, switches, display, countdowns, souls, gates, bonds
    ),
    records=(
        Character,
        library.SavedFoe,
        library.Encounter,
        display.Display,
        countdowns.Countdown,
        Realm,
        Gate,
        Bond,
        unseen.Unseen,
    ),
    run=entry_editing.run,
    afterwards=(souls.follow_the_dead, unseen.follow_the_hidden),
)


def begin(book: Rulebook, house_rules: Mapping[str, Any], *, sample: bool = False) -> Step:
    """The first step of a campaign."""

    def step(turn: Turn) -> None:
        turn.put(turn.options)
        switches.set_switches(turn, dict(house_rules))
        for fill in filter(None, (book.starters, book.sample if sample else None)):
            fill(turn)
        turn.lines.clear()

    return step
