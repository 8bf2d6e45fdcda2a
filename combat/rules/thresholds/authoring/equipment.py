"""Armor that is owned and worn."""

from typing import Annotated, get_args

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.collection import SavedArmor
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.sheets import MOST, Armor, Hero
from combat.rules.thresholds.sheets.body import MOST_FEATURES as MOST_FEATURES
from combat.rules.turn import Turn

commands = Commands()
OPTIONAL_BASES = ("minor", "severe")
Slots = Annotated[int, Meta(ge=0, le=MOST)]
Base = Annotated[int, Meta(ge=0, le=999)]


def hero_type(turn: Turn) -> type[Hero]:
    """This rulebook's hero: the first of its sheets."""
    hero: type[Hero] = get_args(turn.book.sheet)[0]
    return hero


class ArmorValues(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Armor as a form gives it, with base thresholds. None takes an optional base away."""

    name: Label = ""
    minor: Base | UnsetType | None = UNSET
    major: Base | None = None
    severe: Base | UnsetType | None = UNSET
    score: Slots | None = None

    def over(self, armor: Armor | None, turn: Turn) -> Armor | None:
        """These values laid over a piece of armor, or making a new one. No values make none."""
        given = {name: value for name, value in asdict(self).items() if value not in (UNSET, "")}
        given = {name: value for name, value in given.items() if value is not None or name in OPTIONAL_BASES}
        values = (asdict(armor) if armor else {}) | given
        if all(value is None for value in values.values()):
            return None
        for needed in hero_type(turn).armor_needs:
            if values.get(needed) is None:
                label = "an Armor Score" if needed == "score" else f"a base {needed.title()} threshold"
                raise Refusal(f"Armor needs {label}.", f"armor.{needed}")
        armor = replace(armor or Armor(name="Armor", major=0, score=0), **given)
        bases = [base for base in (armor.minor, armor.major, armor.severe) if base is not None]
        if bases != sorted(bases):
            raise Refusal("Each threshold must be at least the one before it.", "armor.major")
        return armor


def numbered(features: tuple[Feature, ...], stem: str) -> tuple[Feature, ...]:
    """Fresh copies, each with an id of its own."""
    return tuple(
        replace(f, id=f"{stem}{n}", used=0, active=False, tokens=0, dice=()) for n, f in enumerate(features)
    )


def equipped(sheet: Hero, armor: Armor, armor_id: str) -> Hero:
    armor = replace(armor, id=armor_id, features=numbered(armor.features, f"{armor_id}a"))
    return replace(sheet, armors=(*sheet.armors, armor), worn=armor_id)


def owned(hero: Character[Hero], piece: str) -> Armor:
    for armor in hero.sheet.armors:
        if armor.id == piece:
            return armor
    raise Refusal(f"{hero.name} no longer has that armor.")


def _described(sheet: Hero) -> str:
    return f"thresholds {'/'.join(map(str, sheet.thresholds))}, Armor Score {sheet.armor_score}"


@commands.anyone
def add_armor(turn: Turn, who: Key, armor: ArmorValues | None = None, saved_armor: Label = "") -> None:
    """Give a hero an armor, from the library or from its numbers, and put it on."""
    hero = turn.own(who, Hero)
    picked = turn.find(saved_armor, SavedArmor, "armor").armor if saved_armor else None
    new = (armor or ArmorValues()).over(picked, turn)
    if not new:
        raise Refusal("Pick an armor from the library, or type its numbers.", "armor.major")
    if len(hero.sheet.armors) >= MOST:
        raise Refusal(f"A character owns at most {MOST} armors.")
    hero = turn.write(hero, equipped(hero.sheet, new, str(hero.sheet.fresh_number(turn.seq))))
    turn.say(hero, f"puts on {new.name}: {_described(hero.sheet)}.")


@commands.anyone
def edit_armor(turn: Turn, who: Key, piece: Key, armor: ArmorValues) -> None:
    """Change the name or the numbers of an armor. What is left out stays."""
    hero = turn.own(who, Hero)
    changed = armor.over(owned(hero, piece), turn)
    assert changed
    hero = turn.write(hero, hero.sheet.with_armor(changed))
    turn.say(hero, f"has {changed.name} altered: {_described(hero.sheet)}.")


@commands.anyone
def wear(turn: Turn, who: Key, piece: Label = "") -> None:
    """With no piece, go unarmored."""
    hero = turn.own(who, Hero)
    words = f"puts on {owned(hero, piece).name}" if piece else "goes unarmored"
    hero = turn.update(hero, worn=piece)
    turn.say(hero, f"{words}: {_described(hero.sheet)}.")


@commands.anyone
def drop_armor(turn: Turn, who: Key, piece: Key) -> None:
    """Take an armor away from a hero."""
    hero = turn.own(who, Hero)
    gone, sheet = owned(hero, piece), hero.sheet
    kept = tuple(armor for armor in sheet.armors if armor is not gone)
    turn.update(hero, armors=kept, worn="" if sheet.worn == piece else sheet.worn)
    turn.say(hero, f"parts with {gone.name}.")
