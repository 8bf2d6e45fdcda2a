"""Paying for a feature, and switching its state on and off."""

from typing import TypeVar

from msgspec.structs import replace

from combat.rules.dice import Cup
from combat.rules.refusal import Refusal
from combat.rules.thresholds.choices import with_features
from combat.rules.thresholds.features import Feature
from combat.rules.thresholds.move import Cost
from combat.rules.thresholds.sheets import Body, Hero
from combat.rules.thresholds.terms import PERIODS, Period

B = TypeVar("B", bound=Body)


def _changed(sheet: B, feature: Feature, **fields: object) -> B:
    def change(own: Feature) -> Feature:
        return replace(own, **fields) if own.id == feature.id else own

    if isinstance(sheet, Hero):
        return with_features(sheet, change)  # type: ignore[return-value]
    return replace(sheet, features=tuple(map(change, sheet.features)))


def obstacle(sheet: Body, feature: Feature, cost: Cost | None = None) -> str:
    """Why a feature cannot be used now, if it cannot. Fear is the table's, and is not looked at."""
    move = feature.move
    cost = move.cost if cost is None else cost
    if 0 < move.uses <= feature.used:
        return f"{feature.name} is used up for this {PERIODS[move.per]}."
    hope, slots = (sheet.hope, sheet.slots_free) if isinstance(sheet, Hero) else (0, 0)
    room = sheet.stress - sheet.stress_marked
    if cost.stress > room or cost.hope > hope or cost.slots > slots or cost.tokens > feature.tokens:
        return f"{feature.name} costs {cost}, which cannot be paid in full."
    return ""


def paid(sheet: B, feature: Feature, cost: Cost | None = None) -> B:
    cost = feature.move.cost if cost is None else cost
    if reason := obstacle(sheet, feature, cost):
        raise Refusal(reason)
    sheet = sheet.stressed(cost.stress).wounded(cost.hp)
    if isinstance(sheet, Hero):
        sheet = sheet.hopeful(-cost.hope).slots_changed(cost.slots)
    return _changed(
        sheet, feature, used=feature.used + bool(feature.move.uses), tokens=feature.tokens - cost.tokens
    )


def begun(sheet: B, feature: Feature, cup: Cup) -> B:
    return _changed(sheet, feature, active=True) if feature.move.state else sheet


def ended(sheet: B, event: str) -> B:
    for feature in sheet.all_features:
        if feature.active and feature.move.state and event in feature.move.state.ends_on:
            sheet = _changed(sheet, feature, active=False)
    return sheet


def renewed(sheet: B, period: Period, cup: Cup) -> B:
    """A long rest is a short one too, and any rest ends the scene."""
    over = {"scene": ("scene",), "short": ("scene", "short"), "long": ("scene", "short", "long")}.get(
        period, (period,)
    )
    for feature in sheet.all_features:
        move = feature.move
        if feature.used and move.uses and move.per in over:
            sheet = _changed(sheet, feature, used=0)
        if feature.active and move.state and move.state.until in over:
            sheet = _changed(sheet, feature, active=False)
    return sheet
