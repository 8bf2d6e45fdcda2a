"""The pieces that phrases are built from. Every repeat is bounded, so that no text is slow to read."""

import re
from typing import Any, cast

from combat.rules.thresholds.data.terms import TRAITS, DamageType, Period, Scale

DICE = r"(?:[1-9]\d?)?d[1-9]\d{0,2}(?:[+-](?:[1-9]\d?d)?[1-9]\d{0,2}){0,3}(?!\d)"
# One die, of a size that a move can store.
DIE = r"d(?P<die>[2-9]|1\d|20)"
FEW = r"(?:an?|1[0-2]|[1-9])\b"
AMOUNT = rf"(?:{DICE}|{FEW})"
HP = r"(?:HP|hit ?points?)\b"
SLOT = r"armou?r slots?\b"
TRAIT = f"(?:{'|'.join(TRAITS)})"
SCALE = rf"(?:proficiency|tier|level|(?:subclass's )?spellcast(?: trait)?|{TRAIT})\b"
TYPE = r"(?:physical|magic(?:al)?)"
TYPES = rf"{TYPE}(?:(?: and | or |/){TYPE})?"
RANGE = r"(?:melee|very close|close|very far|far)"
NAME = r"(?-i:[A-Z])[\w'-]{0,30}"
# Words for those that a move is aimed at.
OTHERS = (
    r"(?:targets?|PCs?|creatures?|characters?|attackers?|adversar(?:y|ies)|all(?:y|ies)|"
    r"enem(?:y|ies)|foes?|hero(?:es)?|players?|victims?|everyone|anyone)\b"
)
# A foe, as its own stat block speaks of it.
SELF = (
    rf"(?:(?:the|this) (?!{OTHERS}|GM\b|party\b|attack\b|countdown\b)[\w-]{{1,30}}(?: {NAME}){{0,3}}"
    rf"|this (?:adversary|creature)|(?!{OTHERS}){NAME}(?: {NAME}){{0,2}}|it|he|she)"
)
OWN = rf"(?:{SELF}'s?|its|their|his|her)"
PERIOD = r"(?:scene|(?:short |long )?rest|session)"
LIMIT = rf"(?P<times>once|twice|(?P<number>[1-9]) times)(?: each)? (?:per|a|each) (?P<per>{PERIOD})\b"
COST = rf"(?:spends?|marks?|pays?) (?:(?P<paid>{FEW}) )?(?P<price>fear|hope|stress|{HP}|{SLOT}|tokens?)\b"


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.ASCII)


def quantity(words: str | None) -> str:
    """ "A Stress" is 1, and so is plain "Stress"."""
    return "1" if not words or words.lower() in ("a", "an") else words.lower()


def few(words: str | None) -> int:
    return int(quantity(words))


def types(words: str | None) -> tuple[DamageType, ...]:
    """None where it is one or the other, since that is for the user to say."""
    said = (words or "").lower()
    kinds: tuple[DamageType, ...] = ("physical", "magic")
    return () if " or " in said else tuple(kind for kind in kinds if kind in said)


def scale(words: str | None) -> Scale:
    said = (words or "").lower()
    return cast(Scale, "spellcast" if "spellcast" in said else said)


def period(words: str) -> Period:
    said = words.lower()
    periods: tuple[Period, ...] = ("long", "session", "scene")
    return next((name for name in periods if name in said), "short")


def limit(found: re.Match[str]) -> dict[str, Any]:
    """A match of `LIMIT`, as a move's fields."""
    uses = int(found["number"] or (1 if found["times"].lower() == "once" else 2))
    return {"uses": uses, "per": period(found["per"])}


def price(found: re.Match[str]) -> dict[str, Any]:
    """A match of `COST`, as a cost's fields."""
    names = {"fe": "fear", "ho": "hope", "st": "stress", "ar": "slots", "to": "tokens"}
    return {names.get(found["price"][:2].lower(), "hp"): few(found["paid"])}
