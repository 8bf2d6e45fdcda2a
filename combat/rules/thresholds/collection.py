"""The library's places, weapons and cards."""

from typing import Annotated

from msgspec import Meta

from combat.rules.fields import Label, Text
from combat.rules.library import Saved
from combat.rules.thresholds.equipment import MOST_FEATURES
from combat.rules.thresholds.features import Feature
from combat.rules.thresholds.sheets import Weapon
from combat.rules.thresholds.sheets.foe import Tier

Features = Annotated[tuple[Feature, ...], Meta(max_length=MOST_FEATURES)]
# 0 where none is stated.
Difficulty = Annotated[int, Meta(ge=0, le=99)]
CardLevel = Annotated[int, Meta(ge=0, le=10)]


class SavedPlace(Saved, frozen=True, kw_only=True):
    kind = "saved_place"
    noun = "place"

    tier: Tier = 0
    role: Label = ""
    difficulty: Difficulty = 0
    notes: Text = ""
    features: Features = ()


class SavedWeapon(Saved, frozen=True, kw_only=True):
    kind = "weapon"
    noun = "weapon"
    public = True

    weapon: Weapon
    tier: Tier = 0
    # Such as "Primary, Two-Handed".
    role: Label = ""


class SavedCard(Saved, frozen=True, kw_only=True):
    """Any features that a hero can pick up: a domain card, an ancestry, a community or a subclass."""

    kind = "card"
    noun = "card"
    public = True

    # Its domain, or what else it is.
    role: Label = ""
    level: CardLevel = 0
    features: Features = ()
    # Of a subclass: the stage at which each feature is earned, by the feature's name.
    stages: Annotated[dict[Label, Label], Meta(max_length=MOST_FEATURES)] = {}
