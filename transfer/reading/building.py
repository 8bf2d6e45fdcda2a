"""Making an item of a row, where one field's meaning depends on the others."""

from msgspec.structs import replace

from combat.rules.imports.items import Attack, FeatureText, Item, Kind, WornArmor
from transfer.reading import cells, dice, foes, gear, lists
from transfer.reading.fields import BY_NAME
from transfer.reading.results import UnusableRow
from transfer.reading.rows import Fault, Row

_AS_READ = (
    "name hp level armor_rating stress evasion difficulty tier armor_score marked_hp marked_stress "
    "marked_slots hope scar_count role minion deity undead state soul_marks player team resist immune "
    "vulnerable class_name spellcast proficiency"
)
_SLOTTED = {"evasion", "base_evasion", "stress"}
_OF_ATTACKS = {"attack", "attack_bonus", "damage", "damage_type", "direct"}
# What a kind can do without, beyond the fields that are spare to all.
_SPARE = {
    Kind.CHARACTER: _OF_ATTACKS,
    Kind.CLASS: _OF_ATTACKS,
    Kind.CARD: _OF_ATTACKS,
    Kind.PLACE: {"difficulty"},
}
_STAGES = {"foundations": "Foundation", "specializations": "Specialization", "masteries": "Mastery"}


def settle(row: Row) -> None:
    """Sort out the two headings that hold a name in some files and a number in others."""
    values = row.values
    if attack := values.pop("attack", None):
        if not dice.is_bonus(attack):
            values.setdefault("attack_name", attack)
        elif "d" in attack.lower() and attack[0].isalnum():
            fix = "That could be a bonus or damage. Head the column ATK or Damage."
            row.faults["attack"] = Fault("Attack", attack, fix)
        else:
            values.setdefault("attack_bonus", dice.bonus(attack))
    if dice.is_bonus(worn := values.get("armor")):
        has_slots = row.thresholds() or row.thresholds("base_") or values.keys() & _SLOTTED
        field, label = ("armor_score", "Armor Score") if has_slots else ("armor_rating", "Armor Rating")
        if field not in values:
            try:
                values[field] = cells.number(values.pop("armor"))
            except UnusableRow as fix:
                raise UnusableRow(f"Armor is “{worn}”. {fix}") from None
            row.notes.append(f"A number under Armor was read as the {label}.")


def build(row: Row, kind: Kind) -> Item:
    """Of the row's faults, those that remain afterwards are cells that were left out."""
    for field, fault in row.faults.items():
        if not (BY_NAME[field].spare or field in _SPARE.get(kind, ())):
            raise UnusableRow(str(fault))
    values = row.values
    known = {field: values[field] for field in _AS_READ.split() if field in values}
    features = _features(row, kind)
    attack, weapons = _attack(row, features), tuple(one for some in row.all("weapons") for one in some)
    if kind is Kind.CHARACTER and attack:
        weapons, attack = (*_wielded(attack), *weapons), None
    if kind is Kind.WEAPON:
        known["role"] = ", ".join(filter(None, map(values.get, ("hand", "burden", "role"))))
    if kind is Kind.CARD:
        known["role"] = values.get("domain", "Subclass" if "foundations" in values else known.get("role", ""))
    if "base_evasion" in values and "evasion" not in values:
        known |= {"evasion": values["base_evasion"], "evasion_is_base": kind is Kind.CHARACTER}
    if "current_hp" in values:
        if values["current_hp"] > values.get("hp", float("-inf")):
            raise UnusableRow(f"It has {values['current_hp']} HP left. Give an HP total of at least that.")
        known.setdefault("marked_hp", values["hp"] - values["current_hp"])
    if kind is Kind.FOE:
        known.setdefault("minion", foes.minion_number(features, values.get("role", "")))
        weakened = values.get("horde_damage")
        known["horde_damage"] = weakened.dice if weakened else foes.horde_damage(features)
    if kind is Kind.ARMOR:
        features += _armor_features(row)
    traits = values.get("traits", {}) | values
    item = Item(
        kind=kind,
        thresholds=_thresholds(row, kind),
        armor=None if kind is Kind.ARMOR else _worn_armor(row),
        attack=attack,
        weapons=weapons,
        traits={name: traits[name] for name in gear.TRAITS if name in traits},
        experiences=tuple(one for some in row.all("experiences") for one in some),
        skills={name: ranks for some in row.all("skills") for name, ranks in some.items()},
        truths=(
            *values.get("truths", ()),
            *(lists.truth(*pair) for pair in row.pairs("truth", "truth_links")),
        ),
        notes=_notes(row, kind),
        features=features,
        **known,
    )
    _check(item)
    return item


def _features(row: Row, kind: Kind) -> tuple[FeatureText, ...]:
    values = row.values
    features = (
        *(feature for features in row.all("features") for feature in features),
        *(lists.feature(name or "", text or "") for name, text in row.pairs("feature_name", "feature_text")),
        *(replace(one, stage=stage) for field, stage in _STAGES.items() for one in values.get(field, ())),
    )
    if kind is Kind.CARD and (text := values.get("text", "" if features else "\n".join(row.all("notes")))):
        return *lists.of_card(values["name"], text), *features
    return features


def _notes(row: Row, kind: Kind) -> str:
    values, special = row.values, row.faults.pop("difficulty", None)
    labelled = {BY_NAME[field].label: values.get(field) for field in ("impulses", "potential_foes")}
    labelled["Difficulty"] = special and special.cell
    lines = [*row.all("notes"), "" if kind is Kind.CARD else values.get("text")]
    return "\n".join(
        filter(None, [*lines, *(text and f"{label}: {text}" for label, text in labelled.items())])
    )


def _wielded(attack: Attack) -> tuple[Attack, ...]:
    """A character's Weapon cell may hold its numbers too."""
    if attack.damage:
        return (replace(attack, name=attack.name or "Weapon"),)
    return gear.weapons(attack.name)


def _thresholds(row: Row, kind: Kind) -> tuple[int, ...]:
    final, base = row.thresholds(), row.thresholds("base_")
    if kind is Kind.ARMOR:
        return base or final
    if final or (kind is Kind.CHARACTER and "level" not in row.values):
        return final
    return tuple(step + row.values.get("level", 0) for step in base)


def _armor_features(row: Row) -> tuple[FeatureText, ...]:
    return tuple(feature for features in row.all("armor_features") for feature in features)


def _worn_armor(row: Row) -> WornArmor | None:
    name, base, features = row.values.get("armor", ""), row.thresholds("base_"), _armor_features(row)
    return (
        WornArmor(name, base, row.values.get("armor_score"), features) if name or base or features else None
    )


def _attack(row: Row, features: tuple[FeatureText, ...]) -> Attack | None:
    values = row.values
    if not values.keys() & {"attack_name", "attack_bonus", "damage"}:
        return None
    name = values.get("attack_name", "")
    said = Attack(name) if "damage" in values else gear.whole_attack(name)
    damage = values.get("damage", dice.Damage(said.damage, said.types, False))
    return Attack(
        name=said.name,
        bonus=values.get("attack_bonus", said.bonus),
        damage=damage.dice,
        types=damage.types or values.get("damage_type", ()),
        direct=damage.direct or values.get("direct") or foes.always_direct(features),
        range=values.get("range", said.range),
        trait=values.get("trait", said.trait),
    )


def _check(item: Item) -> None:
    if item.hp == 0:
        raise UnusableRow("Its HP total is 0. Write the most it can have, 1 or more.")
    match item.kind:
        case Kind.FOE if item.hp is None and not item.truths:
            raise UnusableRow("A foe needs HP or truths. Fill them in, or match their column.")
        case Kind.ARMOR if not item.thresholds and item.armor_score is None and item.armor_rating is None:
            raise UnusableRow("Armor needs thresholds or a score. Fill them in, or match their column.")
        case Kind.CLASS if item.hp is None and item.evasion is None:
            raise UnusableRow("A class needs HP or Evasion. Fill them in, or match their column.")
        case Kind.WEAPON if not (item.attack and item.attack.damage):
            raise UnusableRow("A weapon needs damage, such as d8+3. Fill it in, or match its column.")
        case Kind.CARD if not item.features:
            raise UnusableRow("A card needs its text or features. Fill them in, or match their column.")
        case Kind.PLACE:
            return
    if item == Item(kind=item.kind, name=item.name, thresholds=(), role=item.role, notes=item.notes):
        raise UnusableRow("It has a name but no numbers. Fill them in, or match their columns.")
