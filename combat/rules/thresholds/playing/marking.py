"""A move that singles out one foe, who suffers something more each time that its user wounds them."""

from collections.abc import Collection

from combat.rules.records import Character
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.harm import conditions, impacts
from combat.rules.thresholds.sheets import Body
from combat.rules.turn import Turn


def lift_earlier(turn: Turn, move: Move, struck: Collection[str]) -> None:
    """From whoever was singled out before."""
    for condition in move.target.conditions if move.marked else ():
        for other in turn.table.characters:
            if other.key not in struck and conditions.holds(other.sheet, condition):
                conditions.lift(turn, other, condition)


def features_on(attacker: Body, target: Body) -> list[Feature]:
    """Those of the attacker's that have singled the target out."""
    return [
        feature
        for feature in attacker.all_features
        if feature.move.marked
        and any(conditions.holds(target, name) for name in feature.move.target.conditions)
    ]


def drew_blood(turn: Turn, by: str, target: Character[Body]) -> None:
    if not (target.sheet.conditions and isinstance(attacker := turn.get(by), Character)):
        return
    for feature in features_on(attacker.sheet, target.sheet):
        impacts.apply(turn, target.key, impacts.fixed(turn, feature.move.marked))
