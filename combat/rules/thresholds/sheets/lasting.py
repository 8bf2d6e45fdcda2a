"""Conditions on a sheet that will end by themselves."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.fields import Label, Name
from combat.rules.receipts import listed
from combat.rules.thresholds.data.until import Until

MOST_TOKENS = 20


class Lasting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """They are among the sheet's conditions too. One that two of these give lasts until both have ended."""

    conditions: Annotated[tuple[Name, ...], Meta(max_length=8)]
    until: Until
    # Whoever made the move: a character's key, "place", or empty for nobody.
    source: Label = ""
    # The entry that gave it, by which a roll to break free names it. Nothing in that entry ends it.
    since: Annotated[int, Meta(ge=0)] = 0
    tokens: Annotated[int, Meta(ge=0, le=MOST_TOKENS)] = 0

    @property
    def title(self) -> str:
        return listed([*self.conditions])

    @property
    def ending(self) -> Until:
        """With its tokens in the Difficulty."""
        stated = self.until.difficulty
        return replace(self.until, difficulty=stated and min(99, stated + self.tokens))

    @property
    def token_badge(self) -> str:
        return f"{self.until.token} {self.tokens}" if self.tokens else ""

    def yields_to(self, frees: int) -> bool:
        return self.since == frees and bool(self.until.traits)

    def less(self, condition: str) -> "Lasting | None":
        left = tuple(name for name in self.conditions if name.casefold() != condition.casefold())
        return replace(self, conditions=left) if left else None
