"""Armor and weapons from a file, for the library or for a hero."""

import re

from msgspec.structs import replace

from combat.rules import dice
from combat.rules.commands import checked
from combat.rules.imports.builder import Builder
from combat.rules.imports.items import Attack
from combat.rules.thresholds.authoring.arms import WeaponValues
from combat.rules.thresholds.authoring.equipment import ArmorValues
from combat.rules.thresholds.importing.merging import IMPORTED, read_over
from combat.rules.thresholds.sheets import Armor, Weapon

STEPS = ("minor", "major", "severe")


def steps(builder: Builder, thresholds: tuple[int, ...], wanted: tuple[str, ...] = ()) -> dict[str, int]:
    """By name, and only those that are `wanted`, or else those that this rulebook's armor has."""
    wanted = wanted or builder.book.for_templates["bases"]
    given = dict(zip(STEPS[len(thresholds) < len(STEPS) :], thresholds, strict=False))
    if given.keys() - wanted:
        builder.remark("The Minor threshold has no use here, and was left out.")
    return {step: number for step, number in given.items() if step in wanted}


def piece(builder: Builder, name: str, bases: dict[str, int], score: int | None, over: Armor | None) -> Armor:
    armor = checked({"name": name, "score": score, **bases}, ArmorValues).over(over, builder.turn)
    assert armor
    return armor


def weapon(builder: Builder, attack: Attack, over: Weapon | None, proficiency: int = 1) -> Weapon:
    """A sheet writes damage with its Proficiency worked in, and a weapon here is kept without."""
    damage = re.sub(rf"^(?:1|{proficiency})d", "d", attack.damage)
    if over and attack.damage and dice.parse(over.damage) == dice.parse(attack.damage):
        damage = over.damage
    if not (attack.trait or over):
        builder.remark(f"{attack.name} is rolled with Strength until you choose its trait.")
    given = {
        "name": attack.name,
        "trait": attack.trait,
        "damage": damage,
        "types": attack.types,
        "range": attack.range,
    }
    values = checked({name: value for name, value in given.items() if value}, WeaponValues)
    made = values.over(over or Weapon(name="Weapon"))
    stem = f"{made.id}f" if made.id else IMPORTED
    return replace(made, features=read_over(builder, made.features, attack.features, stem))
