"""The part of a character that belongs to the Spirit Realm."""

from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.fields import UNSPOKEN, Label, tally

SAFE_PULLS = 3
HEARTS = 13


class Soul(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the Spirit Realm knows of a character, in any rulebook."""

    deity: Label = ""
    undead: bool = False
    marks: Annotated[int, tally(), Meta(title="soul marks")] = 0
    deaths: Annotated[int, tally()] = 0
    # While in True Death, the last game day on which a Gate may open.
    last_day: Annotated[int | None, UNSPOKEN] = None
    lost: Annotated[bool, UNSPOKEN] = False

    @property
    def in_true_death(self) -> bool:
        return self.last_day is not None and not self.lost

    @property
    def hearts(self) -> int:
        return HEARTS

    @property
    def black_cards(self) -> int:
        """Among the hearts, when this soul is next Pulled. With none, there is no draw."""
        deaths = self.deaths + (self.last_day is None)
        return max(1, deaths - SAFE_PULLS) if self.marks >= SAFE_PULLS else 0

    @property
    def odds(self) -> str:
        black, deck = self.black_cards, HEARTS + self.black_cards
        return f"{black} black in {deck} cards: {HEARTS / deck:.0%} to return" if black else ""

    def follows(self, god: str) -> bool:
        return self.deity.casefold() == god.casefold()
