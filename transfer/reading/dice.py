"""An attack's bonus and damage, brought to one spelling of dice."""

import re
from collections import Counter
from typing import NamedTuple

from combat.rules.dice import parse
from combat.rules.imports.items import DamageType
from combat.rules.refusal import Refusal
from transfer.reading import cells
from transfer.reading.results import UnusableRow

_WORDS = re.compile(r"(?<![a-z])(?:phys?(?:ical)?|mag(?:ic|ical)?|direct|damage|dmg|and|or)\b\.?|[/,&()]")


class Damage(NamedTuple):
    dice: str
    types: tuple[DamageType, ...]
    direct: bool


def _dice(written: str) -> str | None:
    try:
        parsed = parse(re.sub(r"\.0{1,2}$", "", written))
    except Refusal:
        return None
    terms = [f"{'-' if sides < 0 else '+'}{n}d{abs(sides)}" for sides, n in Counter(parsed.dice).items()]
    return "".join([*terms, f"{parsed.flat:+}"] if parsed.flat or not terms else terms)


def _types(written: str) -> tuple[DamageType, ...]:
    names: tuple[DamageType, ...] = ("physical", "magic")
    return tuple(name for name in names if name[:3] in written)


def is_bonus(value: object) -> bool:
    return _dice(cells.figures(value) or "") is not None


def bonus(value: object) -> str | None:
    if (written := cells.figures(value)) is None:
        return None
    if (dice := _dice(written)) is None:
        raise UnusableRow("Write a number or dice, such as +3 or +2d4.")
    return dice


def damage(value: object) -> Damage | None:
    if (written := cells.figures(value)) is None:
        return None
    dice = _dice(_WORDS.sub(" ", written))
    if dice is None or dice.startswith("-"):
        raise UnusableRow("Write dice or a number, then phy or mag if you like, such as 2d6+1 phy.")
    return Damage(dice.removeprefix("+"), _types(written), "direct" in written)


def damage_types(value: object) -> tuple[DamageType, ...] | None:
    if (written := cells.figures(value)) is None:
        return None
    if written == "both":
        return ("physical", "magic")
    if _WORDS.sub("", written).strip():
        raise UnusableRow("Write physical, magic or both.")
    return _types(written)
