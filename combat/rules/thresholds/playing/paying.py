"""Paying for a feature, and what that leaves of it: its uses, its state and its pool."""

from typing import Any, TypeVar

from msgspec.structs import replace

from combat.rules.dice import Cup
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import MOST_DICE, MOST_TOKENS, Feature
from combat.rules.thresholds.data.move import Cost, Move
from combat.rules.thresholds.data.terms import UNTIL, Period
from combat.rules.thresholds.sheets import Body, Hero

B = TypeVar("B", bound=Body)
# What else ends with each. A session is no length of time in the story, so it stands apart.
_ENDS: dict[Period, tuple[Period, ...]] = {
    "scene": ("scene",),
    "short": ("scene", "short"),
    "long": ("scene", "short", "long"),
    "session": ("session",),
}


def changed(sheet: B, feature: Feature, **fields: Any) -> B:
    """With one feature changed. A gift that has nothing left is gone."""
    return sheet.with_features(lambda own: _kept(replace(own, **fields)) if own.id == feature.id else own)


def _kept(feature: Feature) -> Feature | None:
    over = feature.spent or (
        not feature.held if feature.move.pool else feature.move.state and not feature.active
    )
    return None if feature.gift and over else feature


def price(sheet: Body, move: Move) -> Cost:
    return (
        Cost() if move.form and isinstance(sheet, Hero) and sheet.evolving and not sheet.shape else move.cost
    )


def obstacle(sheet: Body, feature: Feature, cost: Cost | None = None, *, counted: bool | None = None) -> str:
    """Why a feature cannot be used now, if it cannot. Fear is the table's, and is not looked at."""
    move = feature.move
    cost = price(sheet, move) if cost is None else cost
    if feature.spent and (move.counted if counted is None else counted):
        return f"{feature.name} is used up until {UNTIL[move.per]}."
    hope, slots = (sheet.hope, sheet.slots_free) if isinstance(sheet, Hero) else (0, 0)
    room = sheet.stress - sheet.stress_marked
    if cost.stress > room or cost.hope > hope or cost.slots > slots or cost.tokens > feature.tokens:
        return f"{feature.name} costs {cost}, which cannot be paid in full."
    return ""


def paid(sheet: B, feature: Feature, cost: Cost | None = None, *, counted: bool | None = None) -> B:
    """With no cost given, the move's own. `counted` is whether this takes one of its uses."""
    cost = price(sheet, feature.move) if cost is None else cost
    counted = feature.move.counted if counted is None else counted
    if reason := obstacle(sheet, feature, cost, counted=counted):
        raise Refusal(reason)
    sheet = sheet.stressed(cost.stress) if cost.stress else sheet
    sheet = sheet.wounded(cost.hp) if cost.hp else sheet
    if isinstance(sheet, Hero) and (cost.hope or cost.slots):
        sheet = sheet.hopeful(-cost.hope).slots_changed(cost.slots)
    if not (counted or cost.tokens):
        return sheet
    return changed(sheet, feature, used=feature.used + counted, tokens=feature.tokens - cost.tokens)


def less_die(sheet: B, feature: Feature, face: int) -> B:
    """With one stored die that shows this face spent."""
    at = feature.dice.index(face)
    return changed(sheet, feature, dice=feature.dice[:at] + feature.dice[at + 1 :])


def sides(sheet: Body, feature: Feature) -> int:
    """Of the dice in its pool, or 0 for tokens."""
    return feature.move.pool.sides(sheet.amount_of("level")) if feature.move.pool else 0


def filled(sheet: Body, feature: Feature, cup: Cup) -> dict[str, Any]:
    """The feature's fields once its pool is full. Whatever the trait, it gives at least one."""
    if not (pool := feature.move.pool) or not pool.count:
        return {}
    count = max(1, pool.count * sheet.amount_of(pool.scale))
    if pool.rolled and pool.die:
        return {"dice": tuple(cup.roll(sides(sheet, feature)) for _ in range(min(count, MOST_DICE)))}
    return {"tokens": min(count, MOST_TOKENS)}


def switched(sheet: B, feature: Feature, on: bool) -> B:
    """A die that counts up goes with its state."""
    emptied = {"tokens": 0} if not on and feature.move.pool and feature.move.pool.climbs else {}
    return resized(sheet, changed(sheet, feature, active=on, **emptied))


def resized(before: Body, after: B) -> B:
    """Boxes that a feature gives are written into the sheet as it comes, and taken out as it goes."""
    more_hp, more_stress = (after.modifier(track) - before.modifier(track) for track in ("hp", "stress"))
    if not (more_hp or more_stress):
        return after
    hp, stress = max(1, min(99, after.hp + more_hp)), max(0, min(99, after.stress + more_stress))
    # Losing a box makes nobody fall.
    hp_marked = min(after.hp_marked, hp - bool(after.hp_left))
    return replace(
        after, hp=hp, stress=stress, hp_marked=hp_marked, stress_marked=min(after.stress_marked, stress)
    )


def renewed(sheet: B, period: Period, cup: Cup) -> B:
    """After a scene, a rest or a session: uses are back, states over, and pools emptied or filled."""
    over = _ENDS[period]

    def renew(feature: Feature) -> Feature | None:
        move, fields = feature.move, dict[str, Any]()
        if feature.until in over:
            return None
        if feature.used and move.per in over:
            fields["used"] = 0
        if feature.active and (not move.state or move.state.until in over):
            fields["active"] = False
        if pool := move.pool:
            if pool.clears in over or (pool.climbs and "active" in fields):
                fields |= {"tokens": 0, "dice": ()}
            if pool.refill in over:
                fields |= filled(sheet, feature, cup)
        return _kept(replace(feature, **fields)) if fields else feature

    return resized(sheet, sheet.with_features(renew))
