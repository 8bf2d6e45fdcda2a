"""A group action: each helper makes a reaction roll, which adds 1 to the leader's roll or takes 1 from it."""

from typing import Annotated

from msgspec import Meta

from combat.rules.commands import Commands
from combat.rules.fields import Key, Targets
from combat.rules.refusal import Refusal
from combat.rules.thresholds.harm.hits import require_conscious
from combat.rules.thresholds.playing.reactions import ask_of
from combat.rules.thresholds.sheets import MOST, Body, Hero, Hit
from combat.rules.thresholds.sheets.hero import Leading
from combat.rules.thresholds.sheets.hit import Ask
from combat.rules.turn import Turn

commands = Commands()


@commands.gm
def group_action(
    turn: Turn, who: Key, helpers: Targets, difficulty: Annotated[int, Meta(ge=1, le=99)]
) -> None:
    """Ask each of the `helpers` for a reaction roll. They count towards the next action roll of `who`."""
    leader, others = turn.seen(who, Hero), [key for key in dict.fromkeys(helpers) if key != who]
    if not 0 < len(others) <= MOST:
        raise Refusal(f"Choose from 1 to {MOST} others to help.", "helpers")
    for key in (who, *others):
        require_conscious(turn.seen(key, Hero))
    if leader.sheet.leading:
        raise Refusal(f"{leader.name} is already leading a group action. Have them roll, or undo it.")
    turn.say(turn.update(leader, leading=Leading(difficulty)), "leads a group action.", mood="move")
    ask = Ask(name=f"Helping {leader.name}"[:60], difficulty=difficulty, aids=who)
    for key in others:
        ask_of(turn, turn.seen(key, Body), Hit(seq=turn.seq, damage=0), ask)
