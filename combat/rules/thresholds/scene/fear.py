"""The GM's Fear."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.fields import tally
from combat.rules.records import Record
from combat.rules.refusal import Refusal
from combat.rules.thresholds.sheets import MOST
from combat.rules.turn import Turn


class Fear(Record, frozen=True, kw_only=True):
    kind = "fear"
    public = True

    held: Annotated[int, tally(most=MOST), Meta(title="Fear")] = 0


def gain_fear(turn: Turn, amount: int) -> str:
    """Gain as much as fits, and say what that came to."""
    fear = turn.one(Fear)
    held = turn.put(replace(fear, held=min(MOST, fear.held + amount))).held
    if held == fear.held:
        return f"The GM {'already' if amount else 'still'} holds {held} Fear."
    return f"The GM gains {held - fear.held} Fear, and holds {held}."


def require_fear(turn: Turn, amount: int, what: str = "That") -> None:
    if amount > (held := turn.one(Fear).held):
        raise Refusal(f"{what} costs {amount} Fear, and the GM holds only {held}.")


def spend_fear(turn: Turn, amount: int, what: str = "That") -> int:
    """Gives what is left."""
    require_fear(turn, amount, what)
    fear = turn.one(Fear)
    return turn.put(replace(fear, held=fear.held - amount)).held if amount else fear.held
