"""The numbers that a foe's stat block keeps inside its features."""

import re
from collections.abc import Iterable

from combat.rules.imports.items import FeatureText
from transfer.reading import dice

_MINION = re.compile(r"minion ?\((\d{1,3})\)", re.IGNORECASE)
_MINION_TEXT = re.compile(r"every (\d{1,3}) damage", re.IGNORECASE)
_HORDE = re.compile(r"horde ?\(([^)]{1,30})\)", re.IGNORECASE)
# The whole text must match: with any condition around it, the damage is only sometimes direct.
_ALWAYS_DIRECT = re.compile(
    r"(the [\w -]{1,60}['’]s?|its|their) (standard )?attacks? deals? direct damage\.?"
)


def minion_number(features: Iterable[FeatureText], role: str) -> int | None:
    for feature in (*features, FeatureText(role)):
        if feature.name.casefold().startswith("minion") and (
            found := _MINION.match(feature.name) or _MINION_TEXT.search(feature.text)
        ):
            return int(found[1])
    return None


def horde_damage(features: Iterable[FeatureText]) -> str:
    for feature in features:
        if (found := _HORDE.match(feature.name)) and dice.is_bonus(found[1]):
            return (dice.bonus(found[1]) or "").lstrip("+")
    return ""


def always_direct(features: Iterable[FeatureText]) -> bool:
    return any(_ALWAYS_DIRECT.fullmatch(feature.text.casefold()) for feature in features)
