"""Items as library entries. One that replaces another keeps the features that were corrected by hand."""

from msgspec.structs import replace

from combat.rules.imports.builder import Builder
from combat.rules.imports.items import Attack, Item
from combat.rules.library import Saved, SavedFoe
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.collection import SavedArmor, SavedCard, SavedClass, SavedWeapon
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.terms import TRAITS
from combat.rules.thresholds.importing import gear
from combat.rules.thresholds.importing.experiences import experienced
from combat.rules.thresholds.importing.merging import read_over
from combat.rules.thresholds.reading import mechanisms
from combat.rules.thresholds.scene.places import SavedPlace
from combat.rules.thresholds.sheets import Foe


def _features(builder: Builder, item: Item, *, foe: bool = False) -> tuple[Feature, ...]:
    figure = builder.former.figure if isinstance(builder.former, Saved) else None
    own = figure.sheet.all_features if figure else ()
    features = read_over(builder, own, item.features, foe=foe, saved=True)
    mechanisms.note_bonuses(builder, item, features)
    return features


def _role(builder: Builder, item: Item) -> str:
    filed = builder.former.rank[1] if isinstance(builder.former, Saved) else ""
    return builder.fitted(item.role, "The type", 60) or filed


def foe(builder: Builder, item: Item) -> SavedFoe[Foe]:
    if item.hp is None:
        raise Refusal("A foe needs HP. Fill it in, or match its column.")
    builder.wants(item, "difficulty", "stress")
    attack = item.attack or Attack()
    made = builder.do(
        "add_foe",
        name=item.name,
        tier=item.tier,
        role=_role(builder, item),
        hp=item.hp,
        stress=item.stress,
        difficulty=item.difficulty,
        attack=builder.fitted(attack.name, "The attack’s name", 60),
        range=builder.fitted(attack.range, "The range", 60),
        bonus=attack.bonus.removeprefix("+"),
        damage=attack.damage,
        types=attack.types,
        direct=attack.direct,
        minion=item.minion,
        horde=item.horde_damage,
        **gear.steps(builder, item.thresholds, ("major", "severe")),
        **mechanisms.defences(builder, item),
    )
    made = experienced(builder, made, item)
    return builder.saved_foe(item, replace(made.sheet, features=_features(builder, item, foe=True)))


def place(builder: Builder, item: Item) -> SavedPlace:
    return SavedPlace(
        key="",
        name=item.name,
        tier=item.tier or 0,
        role=_role(builder, item),
        difficulty=item.difficulty or 0,
        notes=builder.notes(item),
        features=_features(builder, item, foe=True),
    )


def armor(builder: Builder, item: Item) -> SavedArmor:
    made = gear.piece(builder, item.name, gear.steps(builder, item.thresholds), item.armor_score, None)
    return SavedArmor(
        key="", name=item.name, tier=item.tier or 0, armor=replace(made, features=_features(builder, item))
    )


def weapon(builder: Builder, item: Item) -> SavedWeapon:
    made = gear.weapon(builder, replace(item.attack or Attack(), name=item.name), None)
    made = replace(made, features=_features(builder, item))
    return SavedWeapon(key="", name=item.name, tier=item.tier or 0, role=_role(builder, item), weapon=made)


def hero_class(builder: Builder, item: Item) -> SavedClass:
    builder.wants(item, "hp", "evasion")
    sheet = builder.do(
        "add_character", name=item.name, hp=item.hp, stress=item.stress, evasion=item.evasion
    ).sheet
    numbers = {"hp": sheet.hp, "evasion": sheet.evasion, "stress": sheet.stress}
    return SavedClass(key="", name=item.name, features=_features(builder, item), **numbers)


def card(builder: Builder, item: Item) -> SavedCard:
    return SavedCard(
        key="",
        name=item.name,
        role=_role(builder, item),
        level=item.level or 0,
        features=_features(builder, item),
        spellcast=next((trait for trait in TRAITS if trait == item.spellcast), ""),
        stages={one.name[:60]: one.stage for one in item.features if one.stage},
    )
