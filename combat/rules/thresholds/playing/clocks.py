"""The countdowns that belong to moves: started by them, and ticked by what their text names."""

from typing import Literal

from combat.rules import countdowns
from combat.rules.countdowns import Countdown
from combat.rules.thresholds.data.move import Clock, Tick
from combat.rules.thresholds.playing import paying
from combat.rules.thresholds.playing.movers import Mover


def of_move(mover: Mover, move: str) -> list[Countdown]:
    """They bear its name. A player's move knows of no secret one."""
    turn, name = mover.turn, mover.countdown_of(move)
    known = turn.actor.gm or not mover.hero
    return [c for c in turn.table.all(Countdown) if c.name == name and (known or not c.secret)]


def start(mover: Mover, move: str, clock: Clock) -> None:
    """One that the move has running already goes on, and one that has run out starts over."""
    turn = mover.turn
    for earlier in of_move(mover, move):
        if earlier.left:
            return
        turn.drop(earlier.key)
    if len(list(turn.table.all(Countdown))) >= Countdown.most:
        turn.say(None, f"{move} starts no countdown. {Countdown.too_many()}", told="")
        return
    countdowns.begin(turn, mover.countdown_of(move), clock.start, clock.kind, clock.loop, mover.hidden)


def start_at(mover: Mover, moment: Literal["at_spotlight", "at_wound"]) -> None:
    """Those that begin the first time in a scene that this comes to a foe."""
    for feature in mover.sheet.features:
        if getattr(feature.move.countdown, moment) and not (feature.used or feature.move.cost):
            mover.write(paying.changed(mover.sheet, feature, used=1))
            if not of_move(mover, feature.name):
                mover.turn.cup.keep_for()
                start(mover, feature.name, feature.move.countdown)


def tick(mover: Mover, event: Tick, by: int = 1) -> None:
    """A negative number gives back what the event took."""
    for feature in mover.sheet.features:
        if feature.move.countdown.ticks == event:
            for running in of_move(mover, feature.name):
                if running.left or by < 0:
                    countdowns.advance(mover.turn, running, by)
