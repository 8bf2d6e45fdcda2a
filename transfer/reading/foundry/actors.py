"""An actor's numbers under our field names, with those that Foundry does not store worked out."""

from collections import Counter

from transfer.reading import cells
from transfer.reading.foundry import bonuses, prose
from transfer.reading.foundry.actions import actions
from transfer.reading.foundry.nodes import count, dig, each, keyed
from transfer.reading.foundry.rolls import formula
from transfer.reading.gear import TRAITS
from transfer.reading.records import SourceRow
from transfer.reading.results import UnusableRow

Values = dict[str, object]

_FEATURES = ("feature", "domainCard")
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
        "features": [_feature(item, document) for item in items if dig(item, "type") in _FEATURES],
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
        case "environment":
            return shared | _rank(system) | {"impulses": prose.plain(dig(system, "impulses"))}
        case "weapon":
            return shared | _weapon(document) | {"tier": dig(system, "tier")}
        case "domainCard" | "feature":
            card = {"level": dig(system, "level"), "domain": prose.title(dig(system, "domain"))}
            return card | {"kind": "card", "features": [_feature(document, document)]}
    raise UnusableRow(f"A Foundry “{cells.excerpt(document['type'])}” is nothing that Scathe keeps.")


def _feature(item: object, owner: object) -> Values:
    text = prose.plain(dig(item, "system.description"), owner)
    # A hero's features are all stored as passive.
    form = dig(item, "system.featureForm") if dig(owner, "type") in ("adversary", "environment") else None
    return {"name": dig(item, "name"), "text": text, "type": form, "foundry_actions": actions(item)}


def _of_type(items: list[object], wanted: str) -> list[object]:
    return [item for item in items if dig(item, "type") == wanted]


def _in_use(items: list[object]) -> list[object]:
    """An actor also holds spare gear, vaulted cards and the subclass features that it has yet to earn."""
    reached = {
        bool(dig(subclass, "system.isMulticlass")): cells.line(dig(subclass, "system.featureState"))
        for subclass in _of_type(items, "subclass")
    }

    def counts(system: object) -> bool:
        stage = _SUBCLASS_STAGES.get(
            cells.line(dig(system, "granter.identifier") or dig(system, "identifier"))
        )
        multiclass = bool(dig(system, "granter.multiclass") or dig(system, "multiclassOrigin"))
        if stage and str(stage) > reached.get(multiclass, ""):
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


def _rank(system: object) -> Values:
    role = prose.title(dig(system, "type"))
    return {"role": role, "tier": dig(system, "tier"), "difficulty": dig(system, "difficulty")}


def _damage(system: object) -> object:
    parts = [dig(system, "attack.damage.main"), *each(system, "attack.damage.parts")]
    return next((part for part in parts if part and dig(part, "applyTo") in (None, "hitPoints")), None)


def _adversary(system: object) -> Values:
    damage = _damage(system)
    weakened = dig(system, "typeData.hordeDamage") or formula(dig(damage, "valueAlt"))
    return {
        **_marks(system),
        **_rank(system),
        "experiences": each(system, "experiences"),
        "range": dig(system, "attack.range"),
        "major": dig(system, "damageThresholds.major"),
        "severe": dig(system, "damageThresholds.severe"),
        "hp": dig(system, "resources.hitPoints.max"),
        "stress": dig(system, "resources.stress.max"),
        "motives": dig(system, "motivesAndTactics"),
        "attack_name": dig(system, "attack.name"),
        "attack_bonus": dig(system, "attack.roll.bonus"),
        "damage": formula(dig(damage, "value")),
        "damage_type": dig(damage, "type"),
        "direct": dig(damage, "direct") or dig(system, "attack.damage.direct"),
        # Every adversary stores a second roll, but only a horde's means anything.
        "horde_damage": weakened if dig(system, "type") == "horde" else None,
    }


def _character(system: object, items: list[object]) -> Values:
    classes = [item for item in _of_type(items, "class") if not dig(item, "system.isMulticlass")]
    if not classes:
        raise UnusableRow("It has no class, which its HP and Evasion come from. Choose one in Foundry.")
    gained: Counter[str] = Counter()
    for level_up in each(system, "levelData.levelups"):
        gained["proficiency"] += count(level_up, "achievements.proficiency")
        for choice in each(level_up, "selections"):
            # A raised trait or Experience is named in `data`.
            for raised in (dig(choice, "type"), *each(choice, "data")):
                gained[cells.line(raised)] += count(choice, "value") or 1
    level = count(system, "levelData.level.current") or 1
    class_hp = count(classes[0], "system.hitPoints")
    worn = _of_type(items, "armor")
    unarmored: Values = {"major": level, "severe": 2 * level, "armor_score": 0}
    return _marks(system) | {
        "level": level,
        "class_name": dig(classes[0], "name"),
        "hp": count(system, "resources.hitPoints.max") + class_hp + gained["hitPoint"],
        "stress": (count(system, "resources.stress.max") or _STARTING_STRESS) + gained["stress"],
        "base_evasion": count(system, "evasion") + count(classes[0], "system.evasion") + gained["evasion"],
        "proficiency": (count(system, "proficiency") or 1) + gained["proficiency"],
        "traits": {name: count(system, f"traits.{name}.value") + gained[name] for name in TRAITS},
        "spellcast": next(
            (dig(one, "system.spellcastingTrait") for one in _of_type(items, "subclass")), None
        ),
        "experiences": [
            {"name": dig(one, "name"), "value": count(one, "value") + gained[key]}
            for key, one in keyed(system, "experiences")
        ],
        "weapons": [{"name": dig(one, "name"), **_weapon(one)} for one in _of_type(items, "weapon")],
        "hope": dig(system, "resources.hope.value"),
        "scar_count": len(each(system, "scars")) or count(system, "scars"),
        **(_armor(worn[0]) if worn else unarmored),
    }


def _own_features(item: object, listing: str) -> list[Values]:
    """An armor or a weapon names its features, and keeps their texts with its effects and actions."""
    texts = {
        cells.line(dig(effect, "name")).casefold(): prose.plain(dig(effect, "description"))
        for effect in (*each(item, "effects"), *each(item, "system.actions"))
    }
    names = (prose.title(dig(feature, "value")) for feature in each(item, f"system.{listing}"))
    return [{"name": name, "text": texts.get(name.casefold())} for name in names]


def _weapon(item: object) -> Values:
    system = dig(item, "system")
    damage = _damage(system)
    return {
        "trait": dig(system, "attack.roll.trait"),
        "range": dig(system, "attack.range"),
        "damage": f"{cells.line(dig(damage, 'value.dice'))}{count(damage, 'value.bonus'):+}",
        "damage_type": dig(damage, "type"),
        "features": _own_features(item, "weaponFeatures"),
    }


def _armor(item: object) -> Values:
    system = dig(item, "system")
    return {
        "armor": dig(item, "name"),
        "base_major": dig(system, "baseThresholds.major"),
        "base_severe": dig(system, "baseThresholds.severe"),
        "armor_score": count(system, "armor.max") or count(system, "baseScore"),
        "marked_slots": count(system, "armor.current") or count(system, "marks.value"),
        "armor_features": _own_features(item, "armorFeatures"),
    }
