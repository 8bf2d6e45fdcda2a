"""Armor that is owned and worn, and the features on a sheet or its armor."""

from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label
from combat.rules.library import Saved, shelve, tell_saved
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.choices import paid, with_features
from combat.rules.thresholds.features import PATTERNS, STATS, Feature
from combat.rules.thresholds.hits import require_conscious
from combat.rules.thresholds.sheets import MOST, Armor, Body, Hero
from combat.rules.turn import Turn

commands = Commands()
MOST_FEATURES = 60
Slots = Annotated[int, Meta(ge=0, le=MOST)]
Base = Annotated[int, Meta(ge=0, le=999)]


class SavedArmor(Saved, frozen=True, kw_only=True):
    kind = "armor"
    noun = "armor"
    public = True

    armor: Armor


def hero_type(turn: Turn) -> type[Hero]:
    """This rulebook's hero: the first of its sheets."""
    hero: type[Hero] = get_args(turn.book.sheet)[0]
    return hero


class ArmorValues(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Armor as a form gives it, with base thresholds."""

    name: Label = ""
    minor: Base | None = None
    major: Base | None = None
    severe: Base | None = None
    score: Slots | None = None

    def over(self, armor: Armor | None, turn: Turn) -> Armor | None:
        """These values laid over a piece of armor, or making a new one. No values make none."""
        given = {name: value for name, value in asdict(self).items() if value not in (None, "")}
        if armor is None:
            if not given:
                return None
            for needed in hero_type(turn).armor_needs:
                if needed not in given:
                    label = "an Armor Score" if needed == "score" else f"a base {needed.title()} threshold"
                    raise Refusal(f"Armor needs {label}.", f"armor.{needed}")
            armor = Armor(name="Armor", major=0, score=0)
        armor = replace(armor, **given)
        bases = [base for base in (armor.minor, armor.major, armor.severe) if base is not None]
        if bases != sorted(bases):
            raise Refusal("Each threshold must be at least the one before it.", "armor.major")
        return armor


def numbered(features: tuple[Feature, ...], stem: str) -> tuple[Feature, ...]:
    """Fresh copies, each with an id of its own."""
    return tuple(replace(f, id=f"{stem}{n}", used=0, active=False) for n, f in enumerate(features))


def equipped(sheet: Hero, armor: Armor, armor_id: str) -> Hero:
    armor = replace(armor, id=armor_id, features=numbered(armor.features, f"{armor_id}a"))
    return replace(sheet, armors=(*sheet.armors, armor), worn=armor_id)


def _owned(hero: Character[Hero], piece: str) -> Armor:
    for armor in hero.sheet.armors:
        if armor.id == piece:
            return armor
    raise Refusal(f"{hero.name} no longer has that armor.")


def _described(sheet: Hero) -> str:
    return f"thresholds {'/'.join(map(str, sheet.thresholds))}, Armor Score {sheet.armor_score}"


@commands.anyone
def add_armor(turn: Turn, who: Key, armor: ArmorValues | None = None, saved_armor: Label = "") -> None:
    hero = turn.own(who, Hero)
    picked = turn.find(saved_armor, SavedArmor, "armor").armor if saved_armor else None
    new = (armor or ArmorValues()).over(picked, turn)
    if not new:
        raise Refusal("Pick an armor from the library, or type its numbers.", "armor.major")
    if len(hero.sheet.armors) >= MOST:
        raise Refusal(f"A character owns at most {MOST} armors.")
    hero = turn.write(hero, equipped(hero.sheet, new, str(turn.seq)))
    turn.say(hero, f"puts on {new.name}: {_described(hero.sheet)}.")


@commands.anyone
def edit_armor(turn: Turn, who: Key, piece: Key, armor: ArmorValues) -> None:
    hero = turn.own(who, Hero)
    changed = armor.over(_owned(hero, piece), turn)
    assert changed
    hero = turn.write(hero, hero.sheet.with_armor(changed))
    turn.say(hero, f"has {changed.name} altered: {_described(hero.sheet)}.")


@commands.anyone
def wear(turn: Turn, who: Key, piece: Label = "") -> None:
    """With no piece, go unarmored."""
    hero = turn.own(who, Hero)
    words = f"puts on {_owned(hero, piece).name}" if piece else "goes unarmored"
    hero = turn.update(hero, worn=piece)
    turn.say(hero, f"{words}: {_described(hero.sheet)}.")


@commands.anyone
def drop_armor(turn: Turn, who: Key, piece: Key) -> None:
    hero = turn.own(who, Hero)
    gone, sheet = _owned(hero, piece), hero.sheet
    kept = tuple(armor for armor in sheet.armors if armor is not gone)
    turn.update(hero, armors=kept, worn="" if sheet.worn == piece else sheet.worn)
    turn.say(hero, f"parts with {gone.name}.")


@commands.gm
def save_armor(turn: Turn, who: Key, piece: Key) -> None:
    armor = _owned(turn.seen(who, Hero), piece)
    fresh = replace(armor, marked=0, id="", features=numbered(armor.features, ""))
    tell_saved(turn, shelve(turn, SavedArmor, armor.name, armor=fresh))


@commands.anyone
def add_feature(
    turn: Turn, who: Key, feature: Feature | None = None, pattern: Label = "", piece: Label = ""
) -> None:
    """From a pattern's name or in full; on the sheet, or on one `piece` of armor."""
    character = turn.own(who, Body)
    new = _usable(character, feature or PATTERNS.get(pattern), f"{turn.seq}f")
    holder = _owned(turn.own(who, Hero), piece) if piece else character.sheet
    if len(holder.features) >= MOST_FEATURES:
        raise Refusal(f"A sheet or an armor holds at most {MOST_FEATURES} features.")
    if isinstance(holder, Armor):
        hero = turn.own(who, Hero)
        turn.write(hero, hero.sheet.with_armor(replace(holder, features=(*holder.features, new))))
    else:
        turn.update(character, features=(*holder.features, new))
    turn.say(character, f"gains the feature {new.name}.")


def _usable(character: Character[Body], feature: Feature | None, feature_id: str) -> Feature:
    if not feature:
        raise Refusal("Pick a pattern, or describe a feature.", "pattern")
    if feature.amount < 1 and feature.on_hits:
        raise Refusal("The amount must be 1 or more.", "feature.amount")
    if feature.effect == "slots_only" and not feature.against:
        raise Refusal("Say which type of damage the slots work against.", "feature.against")
    if feature.effect in STATS and (feature.against or feature.severity):
        raise Refusal("A changed stat holds against every hit.", "feature.against")
    automatic = feature.effect in ("subtract", "step_down") and not feature.optional
    if character.foe and not (automatic or feature.effect == "remind"):
        raise Refusal("A foe's feature is a reminder, or subtracts or steps down for free.", "feature.effect")
    return replace(feature, id=feature_id, used=0, active=False)


def _feature(character: Character[Body], feature_id: str) -> Feature:
    armors = character.sheet.armors if isinstance(character.sheet, Hero) else ()
    for feature in (*character.sheet.features, *(f for armor in armors for f in armor.features)):
        if feature.id == feature_id:
            return feature
    raise Refusal(f"{character.name} no longer has that feature.")


def _swap(turn: Turn, character: Character[Body], old: Feature, new: Feature | None) -> None:
    if isinstance(character.sheet, Hero):
        turn.write(character, with_features(character.sheet, lambda own: new if own.id == old.id else own))
    else:
        swapped = (new if own is old else own for own in character.sheet.features)
        turn.update(character, features=tuple(filter(None, swapped)))


@commands.anyone
def edit_feature(turn: Turn, who: Key, id: Key, feature: Feature) -> None:
    character = turn.own(who, Body)
    old = _feature(character, id)
    _swap(turn, character, old, replace(_usable(character, feature, id), used=min(old.used, feature.uses)))
    turn.say(character, f"has the feature {feature.name} changed.")


@commands.anyone
def drop_feature(turn: Turn, who: Key, id: Key) -> None:
    character = turn.own(who, Body)
    old = _feature(character, id)
    _swap(turn, character, old, None)
    turn.say(character, f"loses the feature {old.name}.")


@commands.anyone
def use_feature(turn: Turn, who: Key, id: Key) -> None:
    """Pay for a reminder or start a change to a stat; used again, that change ends."""
    hero = turn.own(who, Hero)
    feature = _feature(hero, id)
    if feature.on_hits or not feature.optional:
        raise Refusal(f"{feature.name} {'is offered on a hit' if feature.optional else 'works by itself'}.")
    if not feature.active:
        require_conscious(hero)
        hero = turn.write(hero, paid(hero.sheet, feature))
    used = _feature(hero, id)
    _swap(turn, hero, used, replace(used, active=feature.effect in STATS and not feature.active))
    price = f" for {feature.price}" * bool(feature.price)
    turn.say(hero, f"ends {feature.name}." if feature.active else f"uses {feature.name}{price}.")
