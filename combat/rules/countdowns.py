"""Countdowns: numbers that tick down to an event, by hand or as the heroes roll."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import dice
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Modifier, Name, Roll, tally
from combat.rules.receipts import Mood
from combat.rules.records import Record
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()
LONGEST = 99
Pace = Literal["standard", "progress", "consequence", "manual", "long_term"]
# What it starts again with once it has triggered: the same number, one more, or one fewer.
Loop = Literal["", "same", "up", "down"]
PACES: dict[Pace, str] = {
    "standard": "By 1 at every action roll",
    "progress": "As the heroes succeed (progress)",
    "consequence": "As the heroes fail or roll with Fear (consequence)",
    "long_term": "At a long rest, if you choose (long-term)",
    "manual": "Only by hand",
}
LOOPS: dict[Loop, str] = {
    "": "It stays at 0",
    "same": "It starts again",
    "up": "It starts again, one higher",
    "down": "It starts again, one lower",
}

# How far each pace ticks on an action roll, by whether it succeeded and whether it was with Hope.
_TICKS: dict[tuple[bool, bool], dict[Pace, int]] = {
    (True, True): {"progress": 2},
    (True, False): {"progress": 1, "consequence": 1},
    (False, True): {"consequence": 2},
    (False, False): {"consequence": 3},
}
_CRITICAL: dict[Pace, int] = {"progress": 3}


class Countdown(Record, frozen=True, kw_only=True):
    kind = "countdown"
    most = 30
    plural = "countdowns"

    name: Name
    left: Annotated[int, tally(most=LONGEST)]
    start: Annotated[int, Meta(ge=1, le=LONGEST)]
    # The dice that gave its start, if any did.
    roll: Label = ""
    pace: Pace = "standard"
    loop: Loop = ""
    secret: bool = False

    @property
    def public(self) -> bool:  # type: ignore[override]
        return not self.secret


def _say(turn: Turn, countdown: Countdown, text: str, mood: Mood = "") -> None:
    turn.say(None, f"{countdown.name}{text}", told="" if countdown.secret else None, mood=mood)


def _within_bounds(number: int) -> int:
    return max(1, min(LONGEST, number))


def begin(
    turn: Turn, name: str, start: Roll, pace: Pace = "standard", loop: Loop = "", secret: bool = False
) -> Countdown:
    expression = dice.parse(start, "start")
    number, _ = turn.cup.total(expression)
    if not expression.dice and number != _within_bounds(number):
        raise Refusal(f"A countdown starts at 1 to {LONGEST}.", "start")
    number, roll = _within_bounds(number), str(start) if expression.dice else ""
    key = turn.new_key(Countdown)
    made = Countdown(
        key=key, name=name, left=number, start=number, roll=roll, pace=pace, loop=loop, secret=secret
    )
    _say(turn, made, f" counts down from {number}." + (f" Rolled on {roll}." if roll else ""))
    return turn.put(made)


def _wound_up(turn: Turn, countdown: Countdown) -> Countdown:
    """At the start of its next round."""
    step = {"up": 1, "down": -1}.get(countdown.loop, 0)
    again = turn.cup.total(dice.parse(countdown.roll))[0] if countdown.roll and not step else countdown.start
    return replace(countdown, left=_within_bounds(again + step), start=_within_bounds(again + step))


def advance(turn: Turn, countdown: Countdown, by: int = 1) -> None:
    """Tick it down, or with a negative number back up."""
    moved = replace(countdown, left=max(0, min(LONGEST, countdown.left - by)))
    if moved.left:
        _say(turn, moved, f": {moved.left}.")
    elif moved.loop and (moved.loop, moved.start) != ("down", 1):
        moved = _wound_up(turn, moved)
        _say(turn, moved, f" triggers. It starts again at {moved.left}.", "countdown")
    else:
        _say(turn, moved, " triggers.", "countdown")
    turn.put(moved)


def follow_roll(turn: Turn, success: bool | None, hope: bool, critical: bool = False) -> None:
    """After a hero's action roll. With no Difficulty, `success` is None."""
    dynamic = {} if success is None else _CRITICAL if critical else _TICKS[success, hope]
    for running in list(turn.table.all(Countdown)):
        ticks = 1 if running.pace == "standard" else dynamic.get(running.pace, 0)
        if ticks and running.left:
            advance(turn, running, ticks)


@commands.gm
def countdown(
    turn: Turn, name: Name, start: Roll, kind: Pace = "standard", loop: bool | Loop = "", secret: bool = False
) -> None:
    """Start a countdown from a number or from dice. A loop starts again the same, one up or one down."""
    begin(turn, name, start, kind, "same" if loop is True else loop or "", secret)


@commands.gm
def move_countdown(turn: Turn, countdown: Key, change: Modifier = -1) -> None:
    """Move a countdown by hand. It triggers on reaching 0."""
    found = turn.find(countdown, Countdown, "countdown")
    if not found.left and change <= 0:
        raise Refusal(f"{found.name} has already triggered.")
    advance(turn, found, -change)


@commands.gm
def reset_countdown(turn: Turn, countdown: Key) -> None:
    """Put a countdown back to its starting number."""
    found = turn.find(countdown, Countdown, "countdown")
    _say(turn, turn.put(replace(found, left=found.start)), f" starts again at {found.start}.")


@commands.gm
def hide_countdown(turn: Turn, countdown: Key, secret: bool = True) -> None:
    """Keep a countdown from the players, or show it to them."""
    found = turn.put(replace(turn.find(countdown, Countdown, "countdown"), secret=secret))
    _say(turn, found, " is now secret." if secret else f" counts down: {found.left}.")


@commands.gm
def end_countdown(turn: Turn, countdown: Key) -> None:
    """Take a countdown off the table."""
    _say(turn, turn.find(countdown, Countdown, "countdown"), " is put away.")
    turn.drop(countdown)
