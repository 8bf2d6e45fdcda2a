"""What a hero carries: armor and weapons."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.rules.fields import UNSPOKEN, Label, Name, Text, tally
from combat.rules.thresholds.data.terms import Trait, Types
from combat.rules.thresholds.data.traits import Bonus
from combat.rules.thresholds.sheets.body import MOST, Features, Threshold

MOST_WEAPONS = 12
MOST_PROFICIENCY = 6
Slots = Annotated[int, Meta(ge=0, le=MOST)]
WeaponTrait = Trait | Literal["spellcast"]


class Armor(Struct, frozen=True, kw_only=True):
    """Thresholds here are base values. Only Pressure uses `minor`, or does without `severe`."""

    name: Name
    minor: Threshold | None = None
    major: Threshold
    severe: Threshold | None = None
    score: Slots
    marked: Annotated[int, tally(most=MOST), Meta(title="Armor Slots marked")] = 0
    features: Features = ()
    id: Annotated[Label, UNSPOKEN] = ""


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    trait: WeaponTrait = "strength"
    # "d8+3" rolls as many d8 as the wielder's Proficiency, and "2d8+3" just two.
    damage: Annotated[str, Meta(min_length=1, max_length=40)] = "d6"
    types: Types = ("physical",)
    range: Label = ""
    # Added to its attack rolls.
    bonus: Bonus = 0
    text: Text = ""
    features: Features = ()
    # Carried, but not in hand.
    stowed: bool = False
    id: Annotated[Label, UNSPOKEN] = ""

    def damage_at(self, proficiency: int) -> str:
        return re.sub("(?<![0-9])[dD]", f"{proficiency}d", self.damage)
