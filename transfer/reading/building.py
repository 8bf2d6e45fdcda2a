"""Making an item of a row, where one field's meaning depends on the others."""

from combat.rules.imports.items import Attack, FeatureText, Item, Kind, WornArmor
from transfer.reading import cells, dice, foes, lists
from transfer.reading.results import UnusableRow
from transfer.reading.rows import Row

_AS_READ = (
    "name hp level armor_rating stress evasion difficulty tier armor_score marked_hp marked_stress "
    "marked_slots hope scar_count role minion deity undead state soul_marks player team resist immune "
    "vulnerable"
)
_SLOTTED = {"evasion", "base_evasion", "stress"}


def settle(row: Row) -> None:
    """Sort out the two headings that hold a name in some files and a number in others."""
    values = row.values
    if attack := values.pop("attack", None):
        if not dice.is_bonus(attack):
            values.setdefault("attack_name", attack)
        elif "d" in attack.lower() and attack[0].isalnum():
            raise UnusableRow(
                f"Attack is “{attack}”. That could be a bonus or damage. Head the column ATK or Damage."
            )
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
    values = row.values
    known = {field: values[field] for field in _AS_READ.split() if field in values}
    features = (
        *(feature for features in row.all("features") for feature in features),
        *(lists.feature(name or "", text or "") for name, text in row.pairs("feature_name", "feature_text")),
    )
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
    item = Item(
        kind=kind,
        thresholds=_thresholds(row, kind),
        armor=None if kind is Kind.ARMOR else _worn_armor(row),
        attack=_attack(row, features),
        truths=(
            *values.get("truths", ()),
            *(lists.truth(*pair) for pair in row.pairs("truth", "truth_links")),
        ),
        notes="\n".join(row.all("notes")),
        features=features,
        **known,
    )
    _check(item)
    return item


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
    damage = values.get("damage", dice.Damage("", (), False))
    return Attack(
        name=values.get("attack_name", ""),
        bonus=values.get("attack_bonus", ""),
        damage=damage.dice,
        types=damage.types or values.get("damage_type", ()),
        direct=damage.direct or values.get("direct") or foes.always_direct(features),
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
    if item == Item(kind=item.kind, name=item.name, thresholds=(), role=item.role, notes=item.notes):
        raise UnusableRow("It has a name but no numbers. Fill them in, or match their columns.")
