"""One use of a move, worked out and about to be played."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.thresholds.data.features import Feature, playable_as
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.data.terms import Types
from combat.rules.thresholds.playing import add_ons
from combat.rules.thresholds.playing.add_ons import AddOn
from combat.rules.thresholds.playing.duality import Duality
from combat.rules.thresholds.playing.kept import Kept
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.sheets import Hero
from combat.rules.turn import Turn

K = TypeVar("K", bound=Kept)


class Play(Struct, frozen=True, kw_only=True):
    """One use of a move that has been worked out."""

    mover: Mover
    move: Move
    targets: tuple[str, ...] = ()
    # The feature that it comes from, if any.
    feature: Feature | None = None
    # What a hero attacks with.
    weapon: str = ""
    # Added to its roll: a number, or dice.
    bonus: str = "0"
    experiences: tuple[str, ...] = ()
    add_ons: tuple[AddOn, ...] = ()
    # The Minions that join in.
    count: int = 1
    # A hero's roll that is a reaction gains nothing and moves nothing.
    action: bool = True
    # The GM rolls a d20, whoever the attacker is.
    d20: bool = False
    hope_die: int = 12

    @property
    def name(self) -> str:
        return self.feature.name if self.feature else ""

    @property
    def types(self) -> Types:
        return tuple(dict.fromkeys(self.move.damage.types)) or ("physical",)

    @property
    def duality(self) -> bool:
        return bool(self.mover.hero) and not self.d20


def kept_as(kind: type[K], made: Play, roll: Duality) -> K:
    return kind(
        key=made.mover.key,
        who=made.mover.key,
        hope=roll.hope,
        fear=roll.fear,
        hope_die=made.hope_die,
        extra=roll.extra,
        bonus=sum(number for number, _ in roll.terms),
        move=made.move,
        targets=made.targets,
        feature=made.feature.id if made.feature else "",
        weapon=made.weapon,
        adding=tuple(one.key for one in made.add_ons if one.waits),
    )


def play_of(turn: Turn, kept: Kept) -> Play:
    sheet = turn.seen(kept.who, Hero).sheet
    weapon = next((own for own in sheet.arms if own.name == kept.weapon), None)
    waiting = add_ons.offered(sheet, replace(kept.move, further=""), weapon)
    return Play(
        mover=Mover(turn, kept.who),
        move=kept.move,
        targets=kept.targets,
        feature=playable_as(sheet.all_features, kept.feature),
        weapon=kept.weapon,
        add_ons=add_ons.chosen(waiting, kept.adding),
        hope_die=kept.hope_die,
    )
