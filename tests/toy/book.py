"""Candles, a toy rulebook: every hit snuffs candles, and with none lit you are dead."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import mortality
from combat.rules.commands import Commands
from combat.rules.fields import Count, Key, Name, Targets, tally
from combat.rules.receipts import counted
from combat.rules.records import Options, Sheet
from combat.rules.refusal import Refusal
from combat.rules.roster import Copies, enrol, muster
from combat.rules.rulebook import Rulebook
from combat.rules.turn import Turn

commands = Commands()
Wicks = Annotated[int, Meta(ge=1, le=7)]


class Candles(Sheet, frozen=True, kw_only=True):
    candles: Wicks
    out: Annotated[int, tally(up_to="candles")] = 0

    @property
    def lit(self) -> int:
        return self.candles - self.out

    @property
    def status(self) -> str:
        return "conscious" if self.lit else "dead"

    @property
    def health(self) -> tuple[int, int]:
        return self.lit, self.candles

    def killed(self) -> "Candles":
        return replace(self, out=self.candles)

    def restored(self) -> "Candles":
        return replace(self, out=0)


class HouseRules(Options, frozen=True, kw_only=True):
    draughty: Annotated[bool, Meta(title="Draughty", description="Every hit snuffs one more.")] = False


@commands.anyone
def add_character(turn: Turn, name: Name, candles: Wicks = 3) -> None:
    """Add a player character."""
    enrol(turn, name, Candles(candles=candles))


@commands.gm
def add_foe(turn: Turn, name: Name, candles: Wicks = 3, count: Copies = 1, hidden: bool = False) -> None:
    """Put foes on the table."""
    muster(turn, name, Candles(candles=candles), count=count, hidden=hidden)


@commands.anyone
def hit(turn: Turn, targets: Targets, amount: Count) -> None:
    """Snuff candles."""
    for key in dict.fromkeys(targets):
        target = turn.target(key, Candles)
        if not target.sheet.lit:
            raise Refusal(f"{target.name} is already in the dark.")
        snuffed = min(target.sheet.lit, amount + turn.one(HouseRules).draughty)
        target = turn.update(target, out=target.sheet.out + snuffed)
        told = "flickers." if target.foe else None
        turn.say(target, f"loses {counted(snuffed, 'candle')}.", told=told, mood="hit", taken=snuffed)
        if not target.sheet.lit:
            turn.say(target, "goes out.", told="goes out.", mood="death")


@commands.anyone
def relight(turn: Turn, who: Key) -> None:
    """Roll a d6 to light one candle again."""
    character = turn.own(who, Candles)
    if character.status != "conscious" or not character.sheet.out:
        raise Refusal("It takes one candle lit, and one to light.")
    die = turn.cup.roll(6)
    caught = die >= 4
    turn.update(character, out=character.sheet.out - caught)
    turn.say(character, f"rolls {die}: the wick {'catches' if caught else 'smokes'}.", mood="roll")


def sample(turn: Turn) -> None:
    for name, candles in (("Wick", 4), ("Ember", 3), ("Taper", 5), ("Tallow", 2)):
        turn.add(name, Candles(candles=candles))
    muster(turn, "Cellar Wind", Candles(candles=7))


RULEBOOK = Rulebook(
    key="candles",
    title="Candles",
    blurb="A toy: stay lit.",
    sheet=Candles,
    options=HouseRules,
    own_commands={**commands, **mortality.commands},
    sample=sample,
    sample_name="The Long Stair",
)
