"""A hero's action roll, kept with all that is needed to play it in a later entry."""

from typing import Annotated

from msgspec import Meta

from combat.rules.fields import MOST_CHARACTERS, Key, Label
from combat.rules.records import Record
from combat.rules.thresholds.data.move import Move, Sides
from combat.rules.thresholds.data.terms import Few

HopeDie = Annotated[int, Meta(ge=4, le=20)]


class Kept(Record, frozen=True, kw_only=True, omit_defaults=True):
    # Empty when there is none.
    who: Label = ""
    hope: Sides = 0
    fear: Few = 0
    hope_die: HopeDie = 12
    # The d6 of advantage or disadvantage, and all else that was added.
    extra: Few = 0
    bonus: Annotated[int, Meta(ge=-999_999, le=999_999)] = 0
    # What it was a roll for.
    move: Move = Move()
    targets: Annotated[tuple[Key, ...], Meta(max_length=MOST_CHARACTERS)] = ()
    feature: Label = ""
    weapon: Label = ""
    # The add-ons that wait for a success to be paid for.
    adding: Annotated[tuple[Label, ...], Meta(max_length=12)] = ()
