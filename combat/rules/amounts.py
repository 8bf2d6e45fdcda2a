"""An amount in a command, which may be a number or dice."""

from combat.rules import dice
from combat.rules.fields import Roll
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn


def say_of_dice(turn: Turn, text: str) -> None:
    """The GM's dice may be a foe's, so only a player's are told to the table."""
    turn.say(None, text, told="" if turn.actor.gm else None)


def rolled(turn: Turn, amount: Roll, field: str = "amount") -> int:
    """A number as given, or dice rolled now with their sum in the receipt."""
    expression = dice.parse(amount, field)
    total, written = turn.cup.total(expression)
    if expression.dice:
        say_of_dice(turn, f"{amount}: {written} = {total}.")
    elif total < 0:
        raise Refusal("The amount cannot be negative.", field)
    return max(0, total)
