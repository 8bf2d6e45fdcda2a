"""What a hero carries: armor and weapons."""

from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.fields import Label, Name, Text
from combat.rules.thresholds.features import Feature, Types
from combat.rules.thresholds.traits import Bonus, Trait

MOST_WEAPONS = 12


class Armor(Struct, frozen=True, kw_only=True):
    """Thresholds here are base values. Only Pressure uses `minor`, or does without `severe`."""

    name: str
    minor: int | None = None
    major: int
    severe: int | None = None
    score: int
    marked: int = 0
    features: tuple[Feature, ...] = ()
    id: str = ""


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    trait: Trait = "strength"
    # "d8+3" rolls as many d8 as the wielder's Proficiency, and "2d8+3" just two.
    damage: Annotated[str, Meta(min_length=1, max_length=40)] = "d6"
    types: Types = ("physical",)
    range: Label = ""
    # Added to its attack rolls.
    bonus: Bonus = 0
    text: Text = ""
    id: Label = ""
