"""What every rulebook gets without asking."""

from collections.abc import Callable

from combat.rules import display, library, roster, switches
from combat.rules.records import Character, Record
from combat.rules.turn import Turn

COMMANDS = {**roster.commands, **library.commands, **switches.commands, **display.commands}
RECORDS: tuple[type[Record], ...] = (Character, library.SavedFoe, library.Encounter, display.Display)
AFTERWARDS: tuple[Callable[[Turn], None], ...] = ()
