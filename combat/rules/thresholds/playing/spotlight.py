"""The spotlight: which foes have acted since the turn last passed. It forbids nothing."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import UNSPOKEN, Key, Label
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.tactics import EVERY_ALLY
from combat.rules.thresholds.playing import clocks, endings, paying, triggers
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.sheets import Foe
from combat.rules.turn import Turn

commands = Commands()
MOST_ACTS = 100
Acts = Annotated[tuple[Key, ...], Meta(max_length=MOST_ACTS)]


class Rally(Struct, frozen=True, kw_only=True):
    """A move has given the spotlight to allies. They are whichever act next."""

    # Empty if it was nobody's move.
    who: Label
    count: Annotated[int, Meta(ge=1, le=99)]
    # Their attacks deal half damage.
    half: bool = False
    came: Acts = ()

    def awaits(self, key: str) -> bool:
        return key.startswith(Character.kind) and key != self.who and key not in self.came

    def __str__(self) -> str:
        left, more = self.count - len(self.came), "more " if self.came else ""
        allies = (
            "every ally"
            if str(self.count) == EVERY_ALLY
            else f"{left} {more}{'ally' if left == 1 else 'allies'}"
        )
        return f"{allies}, at half damage" if self.half else allies


class Spotlight(Record, frozen=True, kw_only=True):
    kind = "spotlight"
    advisory = True

    # A foe's key for each time that it acted.
    acted: Annotated[Acts, UNSPOKEN] = ()
    rally: Annotated[Rally | None, UNSPOKEN] = None

    def times(self, key: str) -> int:
        return self.acted.count(key)


def count_act(turn: Turn, key: str) -> Spotlight:
    now = turn.one(Spotlight)
    rally = now.rally
    if rally and rally.awaits(key):
        rally = replace(rally, came=(*rally.came, key)) if len(rally.came) + 1 < rally.count else None
    return turn.put(replace(now, acted=(*now.acted, key)[-MOST_ACTS:], rally=rally))


def call_allies(mover: Mover, count: int, *, half: bool) -> None:
    rally = Rally(who=mover.key, count=min(99, count), half=half) if count else None
    mover.turn.put(replace(mover.turn.one(Spotlight), rally=rally))
    mover.say(f"spotlights {rally or 'no ally'}.")


def follow_act(turn: Turn) -> None:
    """After any command: what follows if a foe has acted in it."""
    now, before = turn.changes.get(Spotlight.kind), turn.before.get(Spotlight.kind)
    if not (isinstance(now, Spotlight) and now.acted) or now.acted == getattr(before, "acted", ()):
        return
    mover, was = Mover(turn, now.acted[-1]), turn.before.get(now.acted[-1])
    if isinstance(was, Character) and (slow := was.sheet.slowness) and slow.active:
        mover.write(paying.changed(mover.sheet, slow, active=False))
    endings.end_at(turn, mover.key, ["acts"])
    triggers.fire(turn, mover.key, ["spotlighted"])
    clocks.start_at(mover, "at_spotlight")


def pass_turn(turn: Turn) -> None:
    if (now := turn.one(Spotlight)).acted or now.rally:
        turn.put(replace(now, acted=(), rally=None))


@commands.gm
def spotlight(turn: Turn, who: Key) -> None:
    """Count a foe as having acted, when it did something that is no move. A slow foe gets ready by it."""
    foe = turn.seen(who, Foe)
    if (slow := foe.sheet.slowness) and not slow.active:
        foe = turn.write(foe, paying.changed(foe.sheet, slow, active=True))
        turn.say(foe, "gets ready to act.", told="gets ready to act.")
    turn.say(foe, f"has the spotlight. That is {count_act(turn, who).times(who)} of {foe.sheet.spotlights}.")


@commands.gm
def end_rally(turn: Turn) -> None:
    """Stop counting the allies that a move gave the spotlight to, and halving their damage."""
    if not (now := turn.one(Spotlight)).rally:
        raise Refusal("No allies are waiting for the spotlight.")
    turn.put(replace(now, rally=None))
    turn.say(None, "No more allies act on that call.", told="")


@commands.gm
def pass_spotlight(turn: Turn) -> None:
    """End the GM's turn, as any hero's action roll does."""
    pass_turn(turn)
    turn.say(None, "The spotlight passes to the heroes.")
