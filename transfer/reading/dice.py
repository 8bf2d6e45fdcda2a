"""An attack's bonus and damage, brought to one spelling of dice."""

import re
from typing import NamedTuple

from combat.rules.imports.items import DamageType
from transfer.reading import cells
from transfer.reading.results import UnusableRow

_TERM = r"(?:[0-9]{0,3}d[1-9][0-9]{0,2}|[0-9]{1,4})"
_DICE = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM}){{0,5}}")
_WORDS = re.compile(r"(?<![a-z])(?:phys?(?:ical)?|mag(?:ic|ical)?|direct|damage|dmg|and|or)\b\.?|[/,&()]")


class Damage(NamedTuple):
    dice: str
    types: tuple[DamageType, ...]
    direct: bool


def _dice(written: str) -> str | None:
    tight = "+".join(part.strip() for part in written.split("+"))
    tight = "-".join(part.strip() for part in tight.split("-"))
    tight = re.sub(r"\.0{1,2}$", "", tight)
    return re.sub(r"(?<!\d)d", "1d", tight) if _DICE.fullmatch(tight) else None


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
    return dice if dice[0] in "+-" else f"+{dice}"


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
