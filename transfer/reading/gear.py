"""What a hero's row may list: traits, Experiences, skills and weapons."""

import re

from msgspec.structs import replace

from combat.rules.imports.items import Attack, Experience
from transfer.reading import cells, dice, lists
from transfer.reading.results import UnusableRow

TRAITS = ("agility", "strength", "finesse", "instinct", "presence", "knowledge")
_STARTING_EXPERIENCE = 2
_WITH_BONUS = re.compile(r"(.*?[^\W\d].*?)[ :(]*([+−-] ?\d{1,2}|(?<=[ :(])\d{1,2})\)?")
_TRAIT = re.compile(rf"\b(?:{'|'.join(TRAITS)}|spellcast)\b", re.IGNORECASE)
_RANGE = re.compile(r"\b(?:melee|(?:very[ _]?)?(?:close|far))\b", re.IGNORECASE)
_ATTACK_BONUS = re.compile(r"(?<![\w+])[+−-]\d{1,2}\b")
_DAMAGE = re.compile(r"\b\d{0,2}d\d{1,3}(?: ?[+−-] ?\d{1,3})?(?:[ /]+(?:or )?(?:phy|mag)\w*)*", re.IGNORECASE)


def trait(value: object) -> str | None:
    if (written := cells.figures(value)) is None:
        return None
    if known := [name for name in (*TRAITS, "spellcast") if len(written) > 2 and name.startswith(written)]:
        return known[0]
    raise UnusableRow("Write one of the six traits, such as Agility.")


def reach(value: object) -> str | None:
    """`veryClose` and `VERY_CLOSE` as people write it."""
    written = cells.optional_line(value)
    return re.sub("^very[ _]?", "very ", written.casefold()).title() if written else None


def traits(value: object) -> dict[str, int]:
    """By name, or six numbers in the sheet's order."""
    entries = lists.entries(value, r"[\n;,/]")
    if len(entries) == len(TRAITS) and all(map(dice.is_bonus, entries)):
        return {name: cells.signed_number(entry) or 0 for name, entry in zip(TRAITS, entries, strict=True)}
    pairs = [_with_bonus(entry) for entry in entries]
    if any(bonus is None for _, bonus in pairs):
        raise UnusableRow("Write each trait with its number, such as Agility +2, Strength -1.")
    return {trait(name) or "": bonus or 0 for name, bonus in pairs}


def experiences(value: object) -> tuple[Experience, ...]:
    # An Experience is a phrase and may hold a comma, so one divides only after a bonus, if there are any.
    divider = r"[\n;]|(?<=[\d)])," if re.search(r"\d", cells.text(value)) else r"[\n;,]"
    pairs = [_with_bonus(entry) for entry in lists.entries(value, divider)]
    if any(dice.is_bonus(name.replace(",", "")) for name, _ in pairs):
        raise UnusableRow("Write each Experience with its bonus, such as Tracker +2.")
    return tuple(Experience(name, _STARTING_EXPERIENCE if n is None else n) for name, n in pairs if name)


def skills(value: object) -> dict[str, int]:
    pairs = map(_with_bonus, lists.entries(value, r"[\n;,]"))
    return {name: 1 if ranks is None else ranks for name, ranks in pairs if name}


def _with_bonus(entry: object) -> tuple[str, int | None]:
    if isinstance(entry, dict):
        parts = lists.lowered(entry)
        bonus = _first(parts, "bonus", "modifier", "ranks", "value")
        bonus = bonus.get("value") if isinstance(bonus, dict) else bonus
        return cells.line(parts.get("name")), cells.signed_number(bonus)
    written = cells.line(entry)
    found = _WITH_BONUS.fullmatch(written[:200])
    return (found[1], cells.signed_number(found[2].replace(" ", ""))) if found else (written, None)


def _first(parts: dict[str, object], *names: str) -> object:
    return next((parts[name] for name in names if not cells.is_blank(parts.get(name))), None)


def weapons(value: object) -> tuple[Attack, ...]:
    """Each a name alone, or with its numbers: Boathook (Strength, Very Close, d8+1 phy)."""
    has_numbers = isinstance(value, str) and _DAMAGE.search(value)
    entries = lists.entries(value, r"[\n;]|(?<=\))," if has_numbers else r"[\n;,]")
    found = (_weapon(lists.lowered(one) if isinstance(one, dict) else _parts(one)) for one in entries)
    return tuple(weapon for weapon in found if weapon.name)


def whole_attack(written: str) -> Attack:
    """A foe's attack whose numbers stand with its name: Fist (Melee) +2, 2d8+2 phy."""
    if not _DAMAGE.search(written):
        return Attack(written)
    bonus = _ATTACK_BONUS.search(_DAMAGE.sub("", written))
    attack = _weapon(_parts(written.replace(bonus[0], ",", 1) if bonus else written))
    return replace(attack, bonus=dice.bonus(bonus[0]) or "") if bonus else attack


def _parts(entry: object) -> dict[str, object]:
    written = cells.line(entry)
    if not (damage := _DAMAGE.search(written)):
        return {"name": written}
    name = re.split(r"[(:,|]| [-–—] ", written[: damage.start()])[0]
    rest = written[len(name) :]
    found = {"trait": _TRAIT.search(rest), "range": _RANGE.search(rest), "damage": damage}
    return {"name": name.strip() or "Weapon"} | {part: one[0] for part, one in found.items() if one}


def _weapon(parts: dict[str, object]) -> Attack:
    damage = dice.damage(_first(parts, "damage", "dice")) or dice.Damage("", (), False)
    return Attack(
        name=cells.line(parts.get("name")),
        damage=damage.dice,
        types=damage.types or dice.damage_types(_first(parts, "damagetype", "damage_type")) or (),
        range=reach(parts.get("range")) or "",
        trait=trait(parts.get("trait")) or "",
        features=lists.features(_first(parts, "features", "feature")),
    )
