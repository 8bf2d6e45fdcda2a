"""Adding, changing, dropping and using the features on a sheet or its armor."""

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.choices import paid, with_features
from combat.rules.thresholds.equipment import MOST_FEATURES, owned
from combat.rules.thresholds.features import PATTERNS, STATS, Feature
from combat.rules.thresholds.hits import require_conscious
from combat.rules.thresholds.sheets import Armor, Body, Hero
from combat.rules.turn import Turn

commands = Commands()


@commands.anyone
def add_feature(
    turn: Turn, who: Key, feature: Feature | None = None, pattern: Label = "", piece: Label = ""
) -> None:
    """From a pattern's name or in full; on the sheet, or on one `piece` of armor."""
    character = turn.own(who, Body)
    new = _usable(character, feature or PATTERNS.get(pattern), f"{turn.seq}f")
    holder = owned(turn.own(who, Hero), piece) if piece else character.sheet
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
