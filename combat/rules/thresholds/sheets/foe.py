"""A foe's stat block."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.fields import Label
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.terms import Part, Types
from combat.rules.thresholds.sheets.body import Body, Stat, Threshold

# 0 where none is stated.
Tier = Annotated[int, Meta(ge=0, le=4)]


class Braced(Part, frozen=True, kw_only=True):
    """What the GM has readied for the next roll."""

    # The Experience that is added to its reaction roll, and the one added to its Difficulty.
    reaction: Label = ""
    difficulty: Label = ""
    # Of its reaction roll.
    edge: Literal["", "advantage", "disadvantage"] = ""

    @property
    def price(self) -> int:
        return bool(self.reaction) + bool(self.difficulty)

    def __str__(self) -> str:
        reacts = " and ".join(filter(None, (self.reaction, self.edge)))
        uses = (
            reacts and f"{reacts} for its next reaction roll",
            self.difficulty and f"{self.difficulty} against the next roll",
        )
        return ", and ".join(filter(None, uses))


class Foe(Body, frozen=True, kw_only=True, tag="foe"):
    """For a group of Minions, each Hit Point is one of them."""

    # Final: Major and Severe, Major alone, or none.
    limits: Annotated[tuple[Threshold, ...], Meta(max_length=2, title="thresholds")] = ()
    difficulty: Stat = 12
    attack: Label = ""
    bonus: Label = "0"
    damage: Label = ""
    types: Types = ("physical",)
    direct: bool = False
    minion: Stat = 0
    # A Horde's damage once half its HP is marked.
    horde: Label = ""
    tier: Tier = 0
    # Such as Solo or Skulk.
    role: Label = ""
    # Of its standard attack.
    range: Label = ""
    braced: Braced = Braced()

    @property
    def status(self) -> Literal["conscious", "defeated"]:
        return "conscious" if self.hp_left else "defeated"

    @property
    def thresholds(self) -> tuple[int, ...]:
        return self.limits

    @property
    def defence(self) -> int:
        return self.difficulty + self.modifier("evasion") + self.bonus_of(self.braced.difficulty)

    def bonus_of(self, experience: str) -> int:
        return own.bonus if experience and (own := self.experience(experience)) else 0

    @property
    def slowness(self) -> Feature | None:
        """The feature by which it must get ready before it acts. That is active once it is ready."""
        return next((feature for feature in self.features if feature.move.tactics.slow), None)

    @property
    def damage_now(self) -> str:
        return self.horde if self.horde and self.hp_marked * 2 >= self.hp else self.damage

    @property
    def spotlights(self) -> int:
        """How often it may act in one of the GM's turns."""
        return max([1, *(feature.move.relentless for feature in self.features)])

    @property
    def headcount(self) -> int:
        return self.hp_left if self.minion else 0

    @property
    def unhurt(self) -> Self:
        """Wounds stay if they have defeated it, or change its moves, as a Horde's and Minions' do."""
        matter = not self.hp_left or self.horde or self.minion or self.turns_on_hp
        return self if matter else self.at_hp(0)

    def grouped(self, count: int) -> Self | None:
        return replace(self, hp=self.hp * count) if self.minion and self.hp * count < 100 else None

    def single(self) -> Self:
        return replace(self, hp=1, hp_marked=0) if self.minion else self

    def fiercer(self) -> Self:
        return replace(
            self, damage=self.damage and f"{self.damage}+1d4", horde=self.horde and f"{self.horde}+1d4"
        )

    def killed(self) -> Self:
        return self.wounded(self.hp)

    def restored(self) -> Self:
        fresh = self.with_features(lambda feature: replace(feature, used=0, active=False).stocked())
        return replace(fresh, hp_marked=0, stress_marked=0, conditions=(), lasting=(), braced=Braced())
