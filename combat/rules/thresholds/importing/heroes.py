"""An item as a hero: a new one, or one who is in play, brought up to date."""

import re
from typing import Any

from msgspec.structs import asdict, replace

from combat.rules.imports.builder import Builder
from combat.rules.imports.items import Attack, Item
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.shapes import label
from combat.rules.thresholds.authoring.arms import armed
from combat.rules.thresholds.authoring.collection import SavedCard, SavedClass, SavedWeapon
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.importing import gear
from combat.rules.thresholds.importing.dressing import at_rest, dressed
from combat.rules.thresholds.importing.experiences import experienced
from combat.rules.thresholds.importing.merging import merged
from combat.rules.thresholds.playing.paying import resized
from combat.rules.thresholds.reading import mechanisms
from combat.rules.thresholds.sheets import MOST_HOPE, Hero, Weapon


def hero(builder: Builder, item: Item) -> Character[Hero]:
    calling = builder.saved(SavedClass, item.class_name)
    if item.class_name and not (calling or item.features):
        builder.remark(f"The library has no class called {item.class_name}, so it brings no features.")
    if calling and not builder.old:
        item = replace(item, hp=item.hp or calling.hp, stress=item.stress or calling.stress)
        if item.evasion is None:
            item = replace(item, evasion=calling.evasion, evasion_is_base=True)
    builder.wants(item, "level", "hp", "evasion")
    made = builder.character(
        item, "edit", level=item.level, hp=item.hp, stress=item.stress, evasion=item.evasion
    )
    made = builder.do(
        "edit",
        who=made.key,
        traits=item.traits,
        spellcast=item.spellcast,
        proficiency=item.proficiency or (None if builder.old else _dice_rolled(item.weapons)),
        **mechanisms.defences(builder, item),
    )
    made = experienced(builder, made, item)
    sheet = replace(made.sheet, features=_features(builder, made.sheet, item, calling))
    for attack in item.weapons:
        sheet = _wielding(builder, sheet, attack)
    sheet = dressed(builder, _with_boxes(sheet, item), item)
    if item.evasion is not None and not item.evasion_is_base:
        sheet = replace(sheet, base_evasion=sheet.base_evasion + item.evasion - at_rest(sheet).evasion)
    made = _marked(builder, builder.turn.write(made, sheet), item)
    mechanisms.note_bonuses(builder, item, made.sheet.all_features)
    return builder.finished(item, made)


def _with_boxes(sheet: Hero, item: Item) -> Hero:
    """Foundry stores HP and Stress without the boxes that features give, and lists those as bonuses."""
    owed = {bonus.name.casefold() for bonus in item.bonuses}
    without = replace(sheet, features=tuple(f for f in sheet.features if f.name.casefold() not in owed))
    return resized(without, sheet)


def _dice_rolled(weapons: tuple[Attack, ...]) -> int | None:
    """The Proficiency that their weapons' damage agrees on."""
    counts = {int(found[0]) for weapon in weapons if (found := re.match("[1-6](?=d)", weapon.damage))}
    return counts.pop() if len(counts) == 1 else None


def _features(builder: Builder, sheet: Hero, item: Item, calling: SavedClass | None) -> tuple[Feature, ...]:
    """A name with no text is one that they have, or a card in the library."""
    own = {feature.name.casefold() for feature in sheet.features}
    read: list[Feature] = []
    for written in item.features:
        card = (
            None if written.text or written.name.casefold() in own else builder.saved(SavedCard, written.name)
        )
        read += card.first_features if card else mechanisms.features(builder, (written,), "")
    listed = {feature.name.casefold() for feature in read}
    read += [
        feature for feature in (calling.features if calling else ()) if feature.name.casefold() not in listed
    ]
    return merged(sheet.features, tuple(read), adding=not item.features)


def _wielding(builder: Builder, sheet: Hero, attack: Attack) -> Hero:
    """Weapons that the file lacks stay, since they may have been found in play."""
    own = next((one for one in sheet.weapons if one.name.casefold() == attack.name.casefold()), None)
    saved = builder.saved(SavedWeapon, attack.name)
    if not (own or saved or attack.damage):
        builder.remark(f"The library has no {attack.name}, and the file gives it no damage.")
        return sheet
    weapon = gear.weapon(builder, attack, own or (saved.weapon if saved else None), sheet.proficiency)
    if not own:
        return armed(sheet, weapon)
    return replace(sheet, weapons=tuple(weapon if one is own else one for one in sheet.weapons))


def _marked(builder: Builder, made: Character[Hero], item: Item) -> Character[Hero]:
    if item.scar_count is not None and item.scar_count != len(made.sheet.scars):
        if item.scar_count >= MOST_HOPE:
            raise Refusal(f"With {MOST_HOPE} scars, a character has retired.")
        scars = (*made.sheet.scars, *[""] * item.scar_count)[: item.scar_count]
        made = builder.turn.write(made, replace(made.sheet, scars=scars).hopeful(0))
    marks = {
        # A file is older than the table, so its HP raises nobody who has fallen.
        "hp_marked": item.marked_hp if made.status == "conscious" else None,
        "stress_marked": item.marked_stress,
        "slots_marked": item.marked_slots,
    }
    try:
        return builder.do("set_by_hand", who=made.key, hope=item.hope, **marks)
    except Refusal as refusal:
        raise Refusal(f"{label(refusal.field)} is more than the sheet has room for.") from None


def _written(weapon: Weapon) -> str:
    damage = f"{weapon.damage} {'/'.join(kind[:3] for kind in weapon.types)}"
    return f"{weapon.name} ({', '.join(filter(None, (weapon.trait.title(), weapon.range, damage)))})"


def roster_cells(sheet: Hero) -> dict[str, Any]:
    resting = at_rest(sheet)
    traits = {name: bonus for name, bonus in asdict(sheet.traits).items() if bonus}
    return {
        "evasion": resting.evasion,
        "thresholds": resting.thresholds,
        "armor_score": resting.armor_score,
        "slots_marked": min(sheet.slots_marked, resting.armor_score),
        "traits": [f"{name.title()} {bonus:+}" for name, bonus in traits.items()],
        "experiences": [f"{one.name} {one.bonus:+}" for one in sheet.experiences],
        "weapons": [_written(weapon) for weapon in sheet.weapons],
    }
