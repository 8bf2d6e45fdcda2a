"""What the GM readies on a foe before a roll: an Experience or advantage, which that roll uses up."""

from typing import Literal

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label
from combat.rules.records import Character
from combat.rules.thresholds.authoring.arms import experience
from combat.rules.thresholds.scene.fear import gain_fear, spend_fear
from combat.rules.thresholds.sheets import Foe
from combat.rules.turn import Turn

commands = Commands()


def relax(turn: Turn, key: str, **used: Literal[""]) -> None:
    foe = turn.get(key)
    if isinstance(foe, Character) and isinstance(foe.sheet, Foe) and foe.sheet.braced:
        turn.update(foe, braced=foe.sheet.braced.having(**used))


@commands.gm
def brace(
    turn: Turn,
    who: Key,
    reaction: Label | None = None,
    difficulty: Label | None = None,
    edge: Literal["", "advantage", "disadvantage"] | None = None,
) -> None:
    """Ready a foe. Name an Experience to add to its next `reaction` roll, or to the `difficulty` of the next
    roll against it, for 1 Fear each. `edge` is for that reaction roll. An empty value takes one back.
    """
    foe = turn.seen(who, Foe)
    was = now = foe.sheet.braced
    for use, name in (("reaction", reaction), ("difficulty", difficulty)):
        if name is not None:
            now = now.having(**{use: name and experience(foe, name).name})
    now = now if edge is None else now.having(edge=edge)
    more = now.price - was.price
    spend_fear(turn, max(0, more), "An Experience")
    paid = f" Pays {more} Fear." if more > 0 else f" {gain_fear(turn, -more)}" if more else ""
    turn.say(turn.write(foe, replace(foe.sheet, braced=now)), f"is ready with {now or 'nothing'}.{paid}")
