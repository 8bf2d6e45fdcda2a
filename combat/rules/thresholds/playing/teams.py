"""Two heroes who act as one. Each one's next action roll is held, until they choose which counts."""

from typing import Annotated

from msgspec import Meta, to_builtins
from msgspec.structs import replace

from combat.rules.commands import checked
from combat.rules.fields import Key
from combat.rules.records import Record
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.terms import DamageType
from combat.rules.thresholds.playing.kept import Kept
from combat.rules.turn import Turn


class Held(Kept, frozen=True, kw_only=True, omit_defaults=True):
    """Any d6 is in its bonus, so that it comes to the same against every target."""

    @property
    def outcome(self) -> str:
        side = "with Hope" if self.hope > self.fear else "with Fear"
        return f"{self.hope + self.fear + self.bonus} {'as a critical' if self.hope == self.fear else side}"


class Team(Record, frozen=True, kw_only=True, omit_defaults=True):
    kind = "team"
    public = unspoken = True

    # Whoever paid for it comes first. Empty when there is none.
    pair: Annotated[tuple[Key, ...], Meta(max_length=2)] = ()
    # The entry that began it.
    seq: Annotated[int, Meta(ge=0)] = 0
    rolls: Annotated[tuple[Held, ...], Meta(max_length=2)] = ()

    @property
    def occupant(self) -> int:
        return self.seq

    @property
    def to_roll(self) -> list[str]:
        return [key for key in self.pair if all(roll.who != key for roll in self.rolls)]

    @property
    def types(self) -> list[DamageType]:
        """Those that the two would deal, if there is a choice between them."""
        dealt = {roll.move.damage.types for roll in self.rolls if roll.move.damage}
        return sorted({kind for types in dealt for kind in types}, reverse=True) if len(dealt) > 1 else []


def awaits(turn: Turn, who: str) -> bool:
    """Whether this hero's action roll is for the team. One who has made theirs can make no other."""
    team = turn.one(Team)
    if who in team.pair and who not in team.to_roll:
        raise Refusal("That hero has rolled for the tag team. Finish it first, or call it off.")
    return who in team.pair


def hold(turn: Turn, roll: Held) -> None:
    team = turn.one(Team)
    turn.put(replace(team, rolls=(*team.rolls, checked(to_builtins(roll), Held))))


def disband(turn: Turn) -> None:
    if turn.get(Team.kind):
        turn.drop(Team.kind)
