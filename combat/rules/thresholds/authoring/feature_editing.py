"""Adding, changing and dropping the features of a hero, their armor, a foe or the place."""

from typing import Literal, cast

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name, Text
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.equipment import owned
from combat.rules.thresholds.data.effects import OF_FOES, STATS
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Kind, Move
from combat.rules.thresholds.data.patterns import PATTERNS
from combat.rules.thresholds.data.terms import RestKind
from combat.rules.thresholds.playing import paying
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.reading.reader import carried_over, read_features, reread
from combat.rules.thresholds.scene import places
from combat.rules.thresholds.sheets import Body, Foe, Hero
from combat.rules.thresholds.sheets.body import MOST_FEATURES
from combat.rules.turn import Turn

commands = Commands()


def holder(turn: Turn, who: str) -> Mover:
    """A character that the actor plays, or the place."""
    return Mover(turn, places.in_play(turn).key if who == places.Place.kind else turn.own(who, Body).key)


def held(owner: Mover, feature_id: str) -> Feature:
    for feature in owner.sheet.every_feature:
        if feature.id == feature_id:
            return feature
    raise Refusal(f"{owner.name} no longer has that feature.")


def swap(owner: Mover, old: Feature, new: Feature | None) -> None:
    """What comes with a form follows it to a new name, or goes with it."""

    def swapped(own: Feature) -> Feature | None:
        if old.move.form and own.within == old.name:
            return new and replace(own, within=new.name if new.move.form else "")
        return new if own.id == old.id else own

    owner.write(paying.resized(owner.sheet, owner.sheet.with_features(swapped)))


def require_sound(owner: Mover, move: Move, form: str = "feature") -> None:
    for mechanism in move.mechanisms:
        if mechanism.amount < 1 and mechanism.on_hits:
            raise Refusal("The amount must be 1 or more.", f"{form}.amount")
        if mechanism.effect == "slots_only" and not mechanism.against:
            raise Refusal("Say which type of damage the slots work against.", f"{form}.against")
        if mechanism.effect in STATS and (
            mechanism.severity or (mechanism.against and mechanism.effect != "damage")
        ):
            raise Refusal("A changed stat holds against every hit.", f"{form}.against")
        if not owner.hero and (
            mechanism.effect not in OF_FOES or mechanism.cost or mechanism.asks or mechanism.counted
        ):
            raise Refusal("A foe is never asked about a hit, so its defences must be free.", f"{form}.effect")


def _made(owner: Mover, given: Feature) -> list[Feature]:
    """What is stated outright stands. Otherwise the text is read."""
    foe = not owner.hero
    if given.move:
        require_sound(owner, given.move)
        return [replace(given, corrected=not given.stated and bool(given.text))]
    kept = {name: getattr(given, name) for name in ("until", "against", "severity") if getattr(given, name)}
    read = read_features(given.name, given.text, foe=foe, kind=given.kind)
    return [f if f.stated else replace(f, on_prompt=f.on_prompt or given.on_prompt, **kept) for f in read]


def gain(owner: Mover, features: list[Feature], piece: str = "") -> None:
    """Fresh copies, with any pool that fills by itself full."""
    turn, before = owner.turn, owner.sheet
    sheet = before
    for feature in features:
        fresh = replace(
            feature,
            id=f"{sheet.fresh_number(turn.seq)}f",
            used=0,
            active=False,
            tokens=0,
            dice=(),
            gift=False,
        )
        if fresh.move.pool and fresh.move.pool.refill:
            fresh = replace(fresh, **paying.filled(sheet, fresh, turn.cup))
        sheet = _with(owner, sheet, fresh, piece)
    owner.write(paying.resized(before, sheet))


def _with(owner: Mover, sheet: Body, feature: Feature, piece: str) -> Body:
    armor = (
        owned(owner.turn.write(owner.turn.own(owner.key, Hero), cast(Hero, sheet)), piece) if piece else None
    )
    if len((armor or sheet).features) >= MOST_FEATURES:
        raise Refusal(f"A sheet or an armor holds at most {MOST_FEATURES} features.")
    if armor and isinstance(sheet, Hero):
        return sheet.with_armor(replace(armor, features=(*armor.features, feature)))
    sheet = replace(sheet, features=(*sheet.features, feature))
    if isinstance(sheet, Foe):
        move = feature.move
        return replace(
            sheet,
            horde=sheet.horde or move.horde,
            minion=sheet.minion or (move.minion if sheet.hp == 1 else 0),
        )
    return sheet


@commands.anyone
def add_feature(
    turn: Turn, who: Key, feature: Feature | None = None, pattern: Label = "", piece: Label = ""
) -> None:
    """Add a ready-made `pattern`, or a feature whose text is then read. With `piece`, to that armor."""
    owner = holder(turn, who)
    if not (given := feature or PATTERNS.get(pattern)):
        raise Refusal("Pick a pattern, or describe a feature.", "pattern")
    features = _made(owner, given)
    gain(owner, features, piece)
    for new in features:
        owner.say(f"gains the feature {new.name}.{new.summary and f' {new.summary}.'}")


@commands.anyone
def edit_feature(turn: Turn, who: Key, id: Key, feature: Feature) -> None:
    """Replace a feature. Unless it says what it does, its text is read, or its corrected move kept."""
    owner = holder(turn, who)
    old = held(owner, id)
    if feature.move:
        new = _made(owner, feature)[0]
    elif old.corrected:
        new = replace(feature, move=old.move, corrected=True, voice=old.voice)
    else:
        new = reread(feature, foe=not owner.hero)
    _change(owner, old, carried_over(old, new))


def _change(owner: Mover, old: Feature, new: Feature) -> None:
    swap(owner, old, new)
    owner.say(f"has the feature {new.name} changed.{new.summary and f' {new.summary}.'}")


@commands.anyone
def reword_feature(
    turn: Turn,
    who: Key,
    id: Key,
    name: Name | None = None,
    text: Text | None = None,
    kind: Kind | None = None,
    until: RestKind | Literal[""] | None = None,
    on_prompt: bool | None = None,
) -> None:
    """Change only what is given. New text is read, unless the feature's move was set by hand."""
    owner = holder(turn, who)
    new = old = held(owner, id)
    if text not in (None, old.text) or (old.voice == "foe" and name not in (None, old.name)):
        new = replace(old, name=name or old.name, text=old.text if text is None else text)
        new = new if old.corrected or old.stated else reread(new, foe=not owner.hero)
    given = {"name": name if new is old else None, "kind": kind, "until": until, "on_prompt": on_prompt}
    if (new := replace(new, **{field: value for field, value in given.items() if value is not None})) != old:
        _change(owner, old, new)


@commands.anyone
def drop_feature(turn: Turn, who: Key, id: Key) -> None:
    """Take a feature off a sheet, its gear or the place."""
    owner = holder(turn, who)
    old = held(owner, id)
    swap(owner, old, None)
    owner.say(f"loses the feature {old.name}.")
