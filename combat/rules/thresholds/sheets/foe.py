"""A foe's stat block."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.fields import Label
from combat.rules.thresholds.features import DamageType
from combat.rules.thresholds.sheets.body import Body

# 0 where none is stated.
Tier = Annotated[int, Meta(ge=0, le=4)]


class Foe(Body, frozen=True, kw_only=True, tag="foe"):
    """For a group of Minions, each Hit Point is one of them."""

    # Final: Major and Severe, Major alone, or none.
    limits: tuple[int, ...] = ()
    difficulty: int = 12
    attack: str = ""
    bonus: str = "0"
    damage: str = ""
    types: tuple[DamageType, ...] = ("physical",)
    direct: bool = False
    minion: int = 0
    # A Horde's damage once half its HP is marked.
    horde: str = ""
    tier: Tier = 0
    # Such as Solo or Skulk.
    role: Label = ""
    # Of its standard attack.
    range: Label = ""

    @property
    def status(self) -> Literal["conscious", "defeated"]:
        return "conscious" if self.hp_left else "defeated"

    @property
    def thresholds(self) -> tuple[int, ...]:
        return self.limits

    @property
    def defence(self) -> int:
        return self.difficulty

    @property
    def damage_now(self) -> str:
        return self.horde if self.horde and self.hp_marked * 2 >= self.hp else self.damage

    def grouped(self, count: int) -> Self | None:
        return replace(self, hp=self.hp * count) if self.minion and self.hp * count < 100 else None

    def single(self) -> Self:
        return replace(self, hp=1, hp_marked=0) if self.minion else self

    def killed(self) -> Self:
        return self.wounded(self.hp)

    def restored(self) -> Self:
        return replace(self, hp_marked=0, stress_marked=0, conditions=())
