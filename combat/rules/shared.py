"""What every rulebook gets without asking."""

from collections.abc import Callable

from combat.rules import display, library, roster, switches
from combat.rules.records import Character, Record
from combat.rules.spirit import bonds, gates, souls
from combat.rules.spirit.records import Bond, Gate, Realm
from combat.rules.turn import Turn

COMMANDS = {
    name: command
    for module in (roster, library, switches, display, souls, gates, bonds)
    for name, command in module.commands.items()
}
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
