"""One use of a move, worked out and about to be played."""

from msgspec import Struct

from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.data.terms import Types
from combat.rules.thresholds.playing.add_ons import AddOn
from combat.rules.thresholds.playing.movers import Mover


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

    @property
    def name(self) -> str:
        return self.feature.name if self.feature else ""

    @property
    def types(self) -> Types:
        return tuple(dict.fromkeys(self.move.damage.types)) or ("physical",)

    @property
    def duality(self) -> bool:
        return bool(self.mover.hero) and not self.d20
