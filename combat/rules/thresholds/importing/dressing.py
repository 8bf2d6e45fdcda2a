"""Putting a hero in the armor that a file gives, so that the sheet shows the file's numbers."""

from itertools import count

from msgspec.structs import replace

from combat.rules.imports.builder import Builder
from combat.rules.imports.items import Item, WornArmor
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.collection import SavedArmor
from combat.rules.thresholds.authoring.equipment import equipped
from combat.rules.thresholds.importing import gear
from combat.rules.thresholds.importing.merging import read_over
from combat.rules.thresholds.sheets import Armor, Hero


def at_rest(sheet: Hero) -> Hero:
    """Without whatever holds only for now. A file's numbers are those of this sheet."""
    lasting = sheet.with_features(lambda one: None if one.until or one.gift else replace(one, active=False))
    return replace(lasting, armors=tuple(replace(one, marked=0) for one in lasting.armors), bonus_marked=0)


def dressed(builder: Builder, sheet: Hero, item: Item) -> Hero:
    worn, final = item.armor or WornArmor(), gear.steps(builder, item.thresholds)
    bases = gear.steps(builder, worn.base_thresholds)
    # Base numbers with the level added leave the features' bonuses still to come.
    if final == {step: base + sheet.level for step, base in bases.items()} or _are_outdated(
        builder, sheet, final
    ):
        final = {}
    bare = replace(sheet, worn="")
    unarmored = (bare.base_thresholds[-2:], at_rest(bare).thresholds[-2:])
    if not item.armor and final and item.thresholds[-2:] in unarmored and not _shows(sheet, final):
        return _scored(bare, item.armor_score)
    if not item.armor and (not final or _shows(sheet, final)):
        return _scored(sheet, item.armor_score)
    known = _known(builder, sheet, worn.name)
    if not (known or bases or final):
        wearing = f"stay in {sheet.armor.name}" if sheet.armor else "are unarmored"
        builder.remark(
            f"The library has no {worn.name}, and the file gives it no thresholds, so they {wearing}."
        )
        return sheet if sheet.armor else _scored(sheet, item.armor_score)
    # Numbers that the file does not give are the known piece's, or else those of the one it replaces.
    model = known or (sheet.armor and replace(sheet.armor, name="Armor", features=(), id=""))
    score = worn.score if bases and worn.score is not None else None if model else 0
    sheet = _wearing(
        builder, sheet, gear.piece(builder, worn.name, bases or ({} if known else final), score, model), worn
    )
    return _scored(_showing(builder, sheet, final), None if bases else item.armor_score)


def _by_step(thresholds: tuple[int, ...]) -> dict[str, int]:
    return dict(zip(gear.STEPS[-len(thresholds) :], thresholds, strict=True))


def _shows(sheet: Hero, final: dict[str, int]) -> bool:
    return final.items() <= _by_step(at_rest(sheet).thresholds).items()


def _are_outdated(builder: Builder, sheet: Hero, final: dict[str, int]) -> bool:
    """Whether the level was changed in the file, and the thresholds beside it were not."""
    old = builder.old and builder.old.sheet
    if outdated := bool(old and final and old.level != sheet.level and _shows(old, final)):
        builder.remark("The file’s thresholds are those of their old level, so they follow the new one.")
    return outdated


def _known(builder: Builder, sheet: Hero, name: str) -> Armor | None:
    """The piece that a row means: one that they own, or one from the library."""
    if not name:
        return sheet.armor
    saved = builder.saved(SavedArmor, name)
    owned = (armor for armor in sheet.armors if armor.name.casefold() == name.casefold())
    return next(owned, saved.armor if saved else None)


def _wearing(builder: Builder, sheet: Hero, armor: Armor, worn: WornArmor) -> Hero:
    """A piece that is new to them takes over the marks of the one that they wore."""
    if not armor.id:
        piece = next(f"i{n}" for n in count() if all(own.id != f"i{n}" for own in sheet.armors))
        marked = min(armor.score or sheet.slots_marked, sheet.armor.marked) if sheet.armor else 0
        sheet = equipped(sheet, armor, piece)
        armor = replace(sheet.armors[-1], marked=marked)
    features = read_over(builder, armor.features, worn.features, f"{armor.id}a")
    return replace(sheet.with_armor(replace(armor, features=features)), worn=armor.id)


def _showing(builder: Builder, sheet: Hero, final: dict[str, int]) -> Hero:
    """With the worn armor's bases moved until the sheet shows these, level and bonuses included."""
    if _shows(sheet, final):
        return sheet
    resting = at_rest(sheet)
    shown, plain = _by_step(resting.thresholds), _by_step(resting.base_thresholds)
    bases = {step: number - sheet.level - (shown[step] - plain[step]) for step, number in final.items()}
    if min(bases.values()) < 0:
        raise Refusal("Its thresholds are below its level. Give them with the level added.")
    return sheet.with_armor(gear.piece(builder, "", bases, None, sheet.armor))


def _scored(sheet: Hero, score: int | None) -> Hero:
    """The difference goes to the worn armor, or with none to the bonus that a shield gives."""
    if score is None or not (more := score - at_rest(sheet).armor_score):
        return sheet
    if not (armor := sheet.armor):
        return replace(sheet, armor_bonus=max(0, sheet.armor_bonus + more))
    own = max(0, armor.score + more)
    return sheet.with_armor(replace(armor, score=own, marked=min(armor.marked, own)))
