"""The spotlight: which foes have acted since the turn last passed. It forbids nothing."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import UNSPOKEN, Key
from combat.rules.records import Record
from combat.rules.thresholds.sheets import Foe
from combat.rules.turn import Turn

commands = Commands()
MOST_ACTS = 100


class Spotlight(Record, frozen=True, kw_only=True):
    kind = "spotlight"
    advisory = True

    # A foe's key for each time that it acted.
    acted: Annotated[tuple[Key, ...], Meta(max_length=MOST_ACTS), UNSPOKEN] = ()

    def times(self, key: str) -> int:
        return self.acted.count(key)


def count_act(turn: Turn, key: str) -> Spotlight:
    now = turn.one(Spotlight)
    return turn.put(replace(now, acted=(*now.acted, key)[-MOST_ACTS:]))


def pass_turn(turn: Turn) -> None:
    if (now := turn.one(Spotlight)).acted:
        turn.put(replace(now, acted=()))


@commands.gm
def spotlight(turn: Turn, who: Key) -> None:
    """Count a foe as having acted, when it did something that is no move."""
    foe = turn.seen(who, Foe)
    turn.say(foe, f"has the spotlight. That is {count_act(turn, who).times(who)} of {foe.sheet.spotlights}.")


@commands.gm
def pass_spotlight(turn: Turn) -> None:
    """End the GM's turn, as any hero's action roll does."""
    pass_turn(turn)
    turn.say(None, "The spotlight passes to the heroes.")
