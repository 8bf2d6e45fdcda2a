"""An actor's numbers under our field names, with those that Foundry does not store worked out."""

from collections import Counter

from transfer.reading import cells
from transfer.reading.foundry import bonuses, prose
from transfer.reading.foundry.nodes import count, dig, each
from transfer.reading.records import SourceRow
from transfer.reading.results import UnusableRow

Values = dict[str, object]

_STARTING_STRESS = 6
_SUBCLASS_STAGES = {"specialization": 2, "mastery": 3}


def is_document(entry: Values) -> bool:
    return isinstance(entry.get("system"), dict) and isinstance(entry.get("type"), str)


def record(row: int, document: Values) -> SourceRow:
    name = cells.excerpt(document.get("name"))
    items = _in_use(each(document, "items"))
    notes: list[str] = []
    try:
        values = {"name": document.get("name"), **_values(document, items, notes)}
    except UnusableRow as fault:
        return SourceRow(row, ("name",), (name,), fault=str(fault))
    return SourceRow(
        row,
        tuple(values),
        tuple(values.values()),
        notes=tuple(f"{name}: {note}" for note in notes),
        bonuses=tuple(bonuses.not_applied(document, items)),
    )


def _values(document: Values, items: list[object], notes: list[str]) -> Values:
    system = document["system"]
    if (game := dig(document, "_stats.systemId")) not in (None, "daggerheart"):
        raise UnusableRow(f"It is from Foundry's “{cells.excerpt(game)}” system. Only Daggerheart is read.")
    shared = {
        "kind": document["type"],
        "notes": prose.plain(dig(system, "description"), document),
        "resist": bonuses.defences(system, "resistance"),
        "immune": bonuses.defences(system, "immunity"),
        "features": [
            {"name": dig(item, "name"), "text": prose.plain(dig(item, "system.description"), document)}
            for item in items
            if dig(item, "type") in ("feature", "domainCard")
        ],
    }
    match document["type"]:
        case "adversary":
            return shared | _adversary(system)
        case "character":
            if not _of_type(items, "armor") and _of_type(each(document, "items"), "armor"):
                notes.append("no armor is equipped in Foundry, so they were read as unarmored.")
            return shared | _character(system, items)
        case "armor":
            return shared | _armor(document) | {"tier": dig(system, "tier"), "marked_slots": None}
        case "class":
            return shared | {"hp": dig(system, "hitPoints"), "evasion": dig(system, "evasion")}
    raise UnusableRow(
        f"A Foundry “{cells.excerpt(document['type'])}” is not a foe, armor, class or character."
    )


def _of_type(items: list[object], wanted: str) -> list[object]:
    return [item for item in items if dig(item, "type") == wanted]


def _in_use(items: list[object]) -> list[object]:
    """An actor also holds spare gear, vaulted cards and the subclass features that it has yet to earn."""
    reached = {
        bool(dig(subclass, "system.isMulticlass")): cells.line(dig(subclass, "system.featureState"))
        for subclass in _of_type(items, "subclass")
    }

    def counts(system: object) -> bool:
        stage = _SUBCLASS_STAGES.get(cells.line(dig(system, "identifier")))
        if stage and str(stage) > reached.get(bool(dig(system, "multiclassOrigin")), ""):
            return False
        return dig(system, "equipped") is not False and (
            not dig(system, "inVault") or bool(dig(system, "vaultActive"))
        )

    return [item for item in items if counts(dig(item, "system"))]


def _marks(system: object) -> Values:
    return {
        "marked_hp": dig(system, "resources.hitPoints.value"),
        "marked_stress": dig(system, "resources.stress.value"),
    }


def _adversary(system: object) -> Values:
    parts = [dig(system, "attack.damage.main"), *each(system, "attack.damage.parts")]
    damage = next((part for part in parts if part and dig(part, "applyTo") in (None, "hitPoints")), None)
    role = cells.line(dig(system, "type")).title()
    weakened = dig(system, "typeData.hordeDamage") or _dice(dig(damage, "valueAlt"))
    return _marks(system) | {
        "role": role,
        "tier": dig(system, "tier"),
        "difficulty": dig(system, "difficulty"),
        "major": dig(system, "damageThresholds.major"),
        "severe": dig(system, "damageThresholds.severe"),
        "hp": dig(system, "resources.hitPoints.max"),
        "stress": dig(system, "resources.stress.max"),
        "motives": dig(system, "motivesAndTactics"),
        "attack_name": dig(system, "attack.name"),
        "attack_bonus": dig(system, "attack.roll.bonus"),
        "damage": _dice(dig(damage, "value")),
        "damage_type": dig(damage, "type"),
        "direct": dig(damage, "direct") or dig(system, "attack.damage.direct"),
        # Every adversary stores a second roll, but only a horde's means anything.
        "horde_damage": weakened if role == "Horde" else None,
    }


def _dice(roll: object) -> object:
    if not roll or dig(roll, "custom.enabled"):
        return dig(roll, "custom.formula")
    dice = 1 if dig(roll, "flatMultiplier") is None else count(roll, "flatMultiplier")
    bonus = count(roll, "bonus")
    if not dice:
        return bonus
    return f"{dice}{cells.line(dig(roll, 'dice'))}" + (f"{bonus:+}" if bonus else "")


def _character(system: object, items: list[object]) -> Values:
    classes = [item for item in _of_type(items, "class") if not dig(item, "system.isMulticlass")]
    if not classes:
        raise UnusableRow("It has no class, which its HP and Evasion come from. Choose one in Foundry.")
    gained: Counter[str] = Counter()
    for level_up in each(system, "levelData.levelups"):
        for choice in each(level_up, "selections"):
            gained[cells.line(dig(choice, "type"))] += count(choice, "value") or 1
    level = count(system, "levelData.level.current") or 1
    worn = _of_type(items, "armor")
    unarmored: Values = {"major": level, "severe": 2 * level, "armor_score": 0}
    return _marks(system) | {
        "level": level,
        "hp": count(classes[0], "system.hitPoints") + gained["hitPoint"],
        "stress": _STARTING_STRESS + gained["stress"],
        "base_evasion": count(classes[0], "system.evasion") + gained["evasion"],
        "hope": dig(system, "resources.hope.value"),
        "scar_count": len(each(system, "scars")) or count(system, "scars"),
        **(_armor(worn[0]) if worn else unarmored),
    }


def _armor(item: object) -> Values:
    system = dig(item, "system")
    texts = {
        cells.line(dig(effect, "name")).casefold(): prose.plain(dig(effect, "description"))
        for effect in (*each(item, "effects"), *each(system, "actions"))
    }
    names = (prose.title(dig(feature, "value")) for feature in each(system, "armorFeatures"))
    return {
        "armor": dig(item, "name"),
        "base_major": dig(system, "baseThresholds.major"),
        "base_severe": dig(system, "baseThresholds.severe"),
        "armor_score": count(system, "armor.max") or count(system, "baseScore"),
        "marked_slots": count(system, "armor.current") or count(system, "marks.value"),
        "armor_features": [{"name": name, "text": texts.get(name.casefold())} for name in names],
    }
