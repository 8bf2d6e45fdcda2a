"""What every rulebook gets without asking."""

from collections.abc import Callable

from combat.rules import display, library, roster, switches
from combat.rules.commands import gathered
from combat.rules.records import Character, Record
from combat.rules.spirit import bonds, gates, souls
from combat.rules.spirit.records import Bond, Gate, Realm
from combat.rules.turn import Turn

COMMANDS = gathered(roster, library, switches, display, souls, gates, bonds)
RECORDS: tuple[type[Record], ...] = (
    Character,
    library.SavedFoe,
    library.Encounter,
    display.Display,
    Realm,
    Gate,
    Bond,
)
AFTERWARDS: tuple[Callable[[Turn], None], ...] = (souls.follow_the_dead,)
