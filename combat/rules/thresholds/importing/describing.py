"""What the review says of a hero or an entry: a phrase for each thing that an import can change."""

from typing import Any

from msgspec.structs import asdict

from combat.rules.imports.builder import Made
from combat.rules.library import Saved, SavedFoe
from combat.rules.receipts import counted, listed
from combat.rules.records import Character
from combat.rules.thresholds.authoring.collection import SavedArmor, SavedCard, SavedClass, SavedWeapon
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.scene.places import SavedPlace
from combat.rules.thresholds.sheets import Armor, Body, Foe, Hero, Weapon


def describe(made: Made) -> list[Any]:
    tier, role = made.rank if isinstance(made, Saved) else (0, "")
    rank = f"{f'Tier {tier}' if tier else ''} {role}".strip()
    match made:
        case Character():
            return [
                *_hero(made.sheet),
                made.soul.deity,
                made.soul.marks and counted(made.soul.marks, "soul mark"),
            ]
        case SavedFoe():
            return [rank, *_foe(made.sheet)]
        case SavedPlace():
            return [rank, made.difficulty and f"Difficulty {made.difficulty}", *_features(made.features)]
        case SavedArmor(armor=armor):
            return [
                rank,
                f"Base thresholds {_bases(armor)}",
                f"Score {armor.score}",
                *_features(armor.features),
            ]
        case SavedWeapon(weapon=weapon):
            return [rank, _weapon(weapon), *_features(weapon.features)]
        case SavedClass():
            return [f"HP {made.hp}", f"Evasion {made.evasion}", *_features(made.features)]
    assert isinstance(made, SavedCard)
    return [made.level and f"Level {made.level}", role, *_features(made.features)]


def _features(features: tuple[Feature, ...]) -> list[str]:
    return [f"{f.name} ({f.summary})" if f.summary else f.name for f in features]


def _bases(armor: Armor) -> str:
    return "/".join(str(base) for base in (armor.minor, armor.major, armor.severe) if base is not None)


def _weapon(weapon: Weapon) -> str:
    return ", ".join(
        filter(None, (weapon.trait.title(), weapon.range, f"{weapon.damage} {listed([*weapon.types])}"))
    )


def _body(sheet: Body) -> list[str]:
    return [
        f"HP {f'{sheet.hp_left} of ' if sheet.hp_marked else ''}{sheet.hp}",
        f"Stress {sheet.stress}{f', {sheet.stress_marked} marked' if sheet.stress_marked else ''}",
        f"Thresholds {'/'.join(map(str, sheet.thresholds)) or 'none'}",
        f"Resists: {listed([*sheet.resist])}" if sheet.resist else "",
        f"Immune to: {listed([*sheet.immune])}" if sheet.immune else "",
    ]


def _experiences(sheet: Body) -> list[str]:
    return [f"{one.name} {one.bonus:+}" for one in sheet.experiences]


def _hero(sheet: Hero) -> list[Any]:
    return [
        f"Level {sheet.level}",
        *_body(sheet),
        f"Evasion {sheet.evasion}",
        f"Armor: {f'{sheet.armor.name}, base {_bases(sheet.armor)}' if sheet.armor else 'none'}",
        f"Armor Score {sheet.armor_score}{f', {sheet.slots_marked} marked' if sheet.slots_marked else ''}",
        f"Hope {sheet.hope}",
        sheet.scars and counted(len(sheet.scars), "scar"),
        *(f"{name.title()} {bonus:+}" for name, bonus in asdict(sheet.traits).items() if bonus),
        sheet.spellcast and f"Spellcast: {sheet.spellcast.title()}",
        sheet.proficiency > 1 and f"Proficiency {sheet.proficiency}",
        *(f"{weapon.name}: {_weapon(weapon)}" for weapon in sheet.weapons),
        *_experiences(sheet),
        *_features(sheet.all_features),
    ]


def _foe(sheet: Foe) -> list[Any]:
    bonus = sheet.bonus if sheet.bonus.startswith("-") else f"+{sheet.bonus}"
    damage = f"{sheet.damage} {'direct ' if sheet.direct else ''}{listed([*sheet.types])}"
    return [
        *_body(sheet),
        f"Difficulty {sheet.difficulty}",
        sheet.damage and f"{sheet.attack or 'Attack'} {bonus}, {damage}",
        sheet.minion and f"Minion {sheet.minion}",
        sheet.horde and f"At half HP {sheet.horde}",
        *_experiences(sheet),
        *_features(sheet.features),
    ]
