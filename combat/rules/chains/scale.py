"""Damage types, perils, and the scale from immune to ruinous that their sources add up to."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Literal, get_args

from msgspec import Struct

from combat.rules.fields import Name

DamageType = Literal[
    "crush", "cut", "hack", "pierce", "corrode", "poison", "burn", "freeze", "shock", "salt", "psychic"
]
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
# Any other word that is not a damage type is a peril too.
PERILS = ("disease", "fear", "exhaustion", "corruption")
Effect = Literal["resistant", "immune", "vulnerable", "ruinous"]


class Step(IntEnum):
    IMMUNE = -2
    RESISTANT = -1
    NORMAL = 0
    VULNERABLE = 1
    RUINOUS = 2

    @property
    def peril(self) -> str:
        """What this step makes of a roll to resist or recover."""
        return ("immune", "edge", "plain", "curse", "exposed")[self - Step.IMMUNE]

    @property
    def certain(self) -> bool:
        """Whether it settles a peril with no roll."""
        return self in (Step.IMMUNE, Step.RUINOUS)

    def towards(self, against: str) -> str:
        """As in "resistant to" burn, or "exposed to" fear."""
        if self is Step.RUINOUS:
            return "ruined by" if against in DAMAGE_TYPES else "exposed to"
        return f"{self.name.lower()} to" if self else "neither resistant nor vulnerable to"


class Source(Struct, frozen=True, kw_only=True):
    """A reason to take something lightly or badly. One that is immune or ruinous counts as two."""

    name: Name
    against: Name
    effect: Effect

    @property
    def step(self) -> Step:
        return Step[self.effect.upper()]


def net(sources: Iterable[Source], against: str) -> Step:
    """At most two count each way, and what is left of them is the step."""
    steps = [source.step for source in sources if source.against == against]
    resistance = max(Step.IMMUNE, sum(step for step in steps if step < 0))
    vulnerability = min(Step.RUINOUS, sum(step for step in steps if step > 0))
    return Step(resistance + vulnerability)
