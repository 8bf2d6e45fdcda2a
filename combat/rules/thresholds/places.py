"""The place where the scene is set: a Difficulty and moves, and no tracks."""

from typing import Annotated

from msgspec import Meta

from combat.rules.fields import Label, Text
from combat.rules.records import Record
from combat.rules.thresholds.equipment import MOST_FEATURES
from combat.rules.thresholds.features import Feature
from combat.rules.thresholds.sheets.foe import Tier


class Place(Record, frozen=True, kw_only=True):
    """A table has one. With no name, there is none in play."""

    kind = "place"

    name: Label = ""
    tier: Tier = 0
    role: Label = ""
    # 0 where none is stated.
    difficulty: Annotated[int, Meta(ge=0, le=99)] = 0
    notes: Text = ""
    features: Annotated[tuple[Feature, ...], Meta(max_length=MOST_FEATURES)] = ()
