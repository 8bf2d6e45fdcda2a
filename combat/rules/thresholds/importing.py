"""Items as the foes, armor, classes and heroes of Thresholds."""

from typing import Any

from msgspec.structs import replace

from combat.rules.commands import checked
from combat.rules.imports.builder import BookMapping, Builder, Made
from combat.rules.imports.items import Attack, Item, Kind, WornArmor
from combat.rules.library import SavedFoe
from combat.rules.receipts import counted, listed
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds import mechanisms
from combat.rules.thresholds.editing import SavedClass
from combat.rules.thresholds.equipment import ArmorValues, SavedArmor, equipped
from combat.rules.thresholds.features import Feature
from combat.rules.thresholds.sheets import MOST, MOST_HOPE, Armor, Body, Foe, Hero


def _steps(builder: Builder, thresholds: tuple[int, ...], wanted: tuple[str, ...]) -> dict[str, int]:
    steps = dict(zip(("minor", "major", "severe")[len(thresholds) < 3 :], thresholds, strict=False))
    if steps.keys() - wanted:
        builder.remarks.append("The Minor threshold has no use here, and was left out.")
    return {step: number for step, number in steps.items() if step in wanted}


def _foe(builder: Builder, item: Item) -> SavedFoe[Foe]:
    if item.hp is None:
        raise Refusal("A foe needs HP. Fill it in, or match its column.")
    builder.wants(item, "difficulty", "stress")
    attack = item.attack or Attack()
    foe = builder.do(
        "add_foe",
        name=item.name,
        hp=item.hp,
        stress=item.stress,
        difficulty=item.difficulty,
        attack=builder.fitted(attack.name, "The attack’s name", 60),
        bonus=attack.bonus.removeprefix("+"),
        damage=attack.damage,
        types=attack.types,
        direct=attack.direct,
        minion=item.minion,
        horde=item.horde_damage,
        **_steps(builder, item.thresholds, ("major", "severe")),
        **mechanisms.defences(builder, item),
    )
    features = mechanisms.features(builder, item.features, "i", foe=True)
    mechanisms.note_bonuses(builder, item, features)
    return builder.saved_foe(item, replace(foe.sheet, features=features))


def _piece(
    builder: Builder, name: str, bases: tuple[int, ...], score: int | None, over: Armor | None
) -> Armor:
    steps = _steps(builder, bases, builder.book.for_templates["bases"])
    armor = checked({"name": name, "score": score, **steps}, ArmorValues).over(over, builder.turn)
    assert armor
    return armor


def _armor(builder: Builder, item: Item) -> SavedArmor:
    armor = _piece(builder, item.name, item.thresholds, item.armor_score, None)
    features = mechanisms.features(builder, item.features, "")
    mechanisms.note_bonuses(builder, item, features)
    return SavedArmor(key="", name=item.name, armor=replace(armor, features=features))


def _class(builder: Builder, item: Item) -> SavedClass:
    builder.wants(item, "hp", "evasion")
    sheet = builder.do(
        "add_character", name=item.name, hp=item.hp, stress=item.stress, evasion=item.evasion
    ).sheet
    features = mechanisms.features(builder, item.features, "")
    return SavedClass(
        key="", name=item.name, hp=sheet.hp, evasion=sheet.evasion, stress=sheet.stress, features=features
    )


def _known_armor(builder: Builder, sheet: Hero, name: str) -> Armor | None:
    """The piece that a row means: one that they own, or one from the library."""
    if not name:
        return sheet.armor
    saved = builder.library.get((SavedArmor.kind, name.casefold()))
    owned = (armor for armor in sheet.armors if armor.name.casefold() == name.casefold())
    return next(owned, saved.armor if isinstance(saved, SavedArmor) else None)


def _dress(builder: Builder, hero: Character[Hero], item: Item) -> Character[Hero]:
    sheet, worn, score = hero.sheet, item.armor or WornArmor(), item.armor_score
    bases, known = worn.base_thresholds, _known_armor(builder, sheet, worn.name)
    bare = not item.armor and item.thresholds[-2:] == (sheet.level, 2 * sheet.level)
    if bare or not (known or bases or item.thresholds):
        if worn.name:
            builder.remarks.append(f"The library has no {worn.name}, and the file gives it no thresholds.")
        return builder.do("edit", who=builder.turn.update(hero, worn="").key, armor_bonus=score)
    unchanged = known and known is sheet.armor and item.thresholds == sheet.thresholds
    if item.thresholds and not unchanged and item.thresholds != tuple(base + sheet.level for base in bases):
        # Final numbers already hold the level and every bonus.
        added = sheet.level + replace(sheet, worn="").bonus("thresholds")
        if item.thresholds[0] < added:
            raise Refusal("Its thresholds are below its level. Give them with the level added.")
        bases = tuple(threshold - added for threshold in item.thresholds)
    if score is not None and not worn.base_thresholds:
        score = max(0, score - sheet.armor_bonus - replace(sheet, worn="").bonus("armor_score"))
    armor = _piece(builder, worn.name, bases, score if known else score or 0, known)
    piece = armor.id or next(f"i{n}" for n in range(MOST + 1) if all(a.id != f"i{n}" for a in sheet.armors))
    if worn.features:
        armor = replace(armor, features=mechanisms.features(builder, worn.features, f"{piece}a"))
    if armor.id:
        return builder.turn.write(hero, replace(sheet.with_armor(armor), worn=piece))
    if len(sheet.armors) >= MOST:
        raise Refusal(f"A character owns at most {MOST} armors.")
    return builder.turn.write(hero, equipped(sheet, armor, piece))


def _hero(builder: Builder, item: Item) -> Character[Hero]:
    builder.wants(item, "level", "hp", "evasion")
    hero = builder.character(
        item, "edit", level=item.level, hp=item.hp, stress=item.stress, evasion=item.evasion
    )
    hero = builder.do("edit", who=hero.key, **mechanisms.defences(builder, item))
    if item.features:
        read = mechanisms.features(builder, item.features, "")
        hero = builder.turn.update(hero, features=mechanisms.merged(hero.sheet.features, read))
    hero = _dress(builder, hero, item)
    if item.evasion is not None and not item.evasion_is_base:
        hero = builder.turn.update(hero, base_evasion=item.evasion - hero.sheet.bonus("evasion"))
    if item.scar_count is not None:
        if item.scar_count >= MOST_HOPE:
            raise Refusal(f"With {MOST_HOPE} scars, a character has retired.")
        scars = (*hero.sheet.scars, *[""] * item.scar_count)[: item.scar_count]
        hero = builder.turn.write(hero, replace(hero.sheet, scars=scars).hopeful(0))
    marks = {
        # A file is older than the table, so its HP raises nobody who has fallen.
        "hp_marked": item.marked_hp if hero.status == "conscious" else None,
        "stress_marked": item.marked_stress,
        "slots_marked": item.marked_slots,
    }
    try:
        hero = builder.do("set_by_hand", who=hero.key, hope=item.hope, **marks)
    except Refusal as refusal:
        label = refusal.field.replace("_", " ").capitalize().replace("Hp", "HP")
        raise Refusal(f"{label} is more than the sheet has room for.") from None
    mechanisms.note_bonuses(builder, item, hero.sheet.all_features)
    return builder.finished(item, hero)


def _features(features: tuple[Feature, ...]) -> list[str]:
    working = [f"{f.name} ({f.summary})" for f in features if f.effect != "remind"]
    reminders = len(features) - len(working)
    return [*working, counted(reminders, "reminder") if reminders else ""]


def _body(sheet: Body) -> list[str]:
    return [
        f"HP {f'{sheet.hp_left} of ' if sheet.hp_marked else ''}{sheet.hp}",
        f"Stress {sheet.stress}",
        f"Thresholds {'/'.join(map(str, sheet.thresholds)) or 'none'}",
        f"Resists {listed([*sheet.resist])}" if sheet.resist else "",
        f"Immune to {listed([*sheet.immune])}" if sheet.immune else "",
    ]


def _describe(made: Made) -> list[Any]:
    if isinstance(made, SavedArmor):
        armor = made.armor
        bases = "/".join(str(base) for base in (armor.minor, armor.major, armor.severe) if base is not None)
        return [f"Base thresholds {bases}", f"Score {armor.score}", *_features(armor.features)]
    if isinstance(made, SavedClass):
        return [f"HP {made.hp}", f"Evasion {made.evasion}", *_features(made.features)]
    assert isinstance(made, SavedFoe | Character)
    s = made.sheet
    if isinstance(s, Hero):
        armor_words = f"{s.armor.name if s.armor else 'Unarmored'}, Score {s.armor_score}"
        return [
            f"Level {s.level}",
            *_body(s),
            f"Evasion {s.evasion}",
            armor_words,
            *_features(s.all_features),
        ]
    bonus = s.bonus if s.bonus.startswith("-") else f"+{s.bonus}"
    return [
        s.minion and f"Minion ({s.minion})",
        *_body(s),
        f"Difficulty {s.difficulty}",
        s.damage and f"{s.attack or 'Attack'} {bonus}, {s.damage} {'direct ' * s.direct}{listed([*s.types])}",
        s.horde and f"{s.horde} at half HP",
        *_features(s.features),
    ]


MAPPING = BookMapping(
    makers={Kind.FOE: _foe, Kind.ARMOR: _armor, Kind.CLASS: _class, Kind.CHARACTER: _hero},
    describe=_describe,
    reads="level hp marked_hp stress marked_stress hope scar_count evasion difficulty thresholds "
    "armor armor_score marked_slots attack minion horde_damage resist immune",
    example="Name, HP, Difficulty, Thresholds, Damage\nReed Stalker, 5, 12, 7/13, 1d8+2",
)
