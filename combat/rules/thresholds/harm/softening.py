"""A foe's hit lands at once. This works it out again with a reaction that the GM takes afterwards."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.harm.damage import Blow, Outcome
from combat.rules.thresholds.sheets import Body, Hit

Marks = Annotated[int, Meta(ge=0, le=99)]


class Wound(Struct, frozen=True, kw_only=True):
    """A hit as it landed."""

    hit: Hit
    # The HP that were marked before it, and those that it marked.
    before: Marks
    took: Marks
    massive: bool = False


def softened(sheet: Body, feature: Feature, wound: Wound, roll: Callable[[int], int]) -> Outcome[Body]:
    """The hit as it lands with the feature, on the sheet as it was."""
    features = tuple(replace(own, active=True) if own.id == feature.id else own for own in sheet.features)
    sheet, hit = replace(sheet, hp_marked=wound.before, features=features), wound.hit
    severity = Blow(replace(sheet, features=()), hit, wound.massive).severity
    for mechanism in feature.move.mechanisms:
        if mechanism.effect == "subtract_die" and mechanism.covers(hit.types) and mechanism.meets(severity):
            less = mechanism.thrown(roll)
            hit = replace(hit, less=hit.less + less)
    return Blow(sheet, hit, wound.massive).outcome()


def spared(wound: Wound, outcome: Outcome[Body]) -> int:
    """The HP that it gives back."""
    return max(0, wound.before + wound.took - outcome.sheet.hp_marked)


def prospect(sheet: Body, feature: Feature, wound: Wound) -> str:
    """What the reaction could do for this hit, in words that follow a name. Empty if nothing."""
    if not (most := spared(wound, softened(sheet, feature, wound, lambda sides: sides))):
        return ""
    least = spared(wound, softened(sheet, feature, wound, lambda _: 1))
    left = f"{wound.took - most}" if least == most else f"{wound.took - most} to {wound.took - least}"
    return f"marked {wound.took} HP; it could be {left}"
