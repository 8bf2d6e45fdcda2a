"""Makes features of text, with the grammar. It is used when text arrives, and never on the way of a hit."""

import re
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from combat.rules.imports.items import Action
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Kind, Move
from combat.rules.thresholds.data.patterns import PATTERNS
from combat.rules.thresholds.grammar.forms import read_form
from combat.rules.thresholds.grammar.lists import parts
from combat.rules.thresholds.grammar.sentences import about_hits, read
from combat.rules.thresholds.reading.stated_actions import overlaid, the_texts

_KNOWN = {name.casefold(): pattern for name, pattern in PATTERNS.items()}
# "Bite - Action", "Bite (Action)", or "Bite - Reaction: Countdown (4)".
_HEADING = re.compile(
    r"(?P<name>.*\S) ?(?:[-–—:] |\()(?P<kind>action|reaction|passive)\)?(?::.*)?", re.IGNORECASE
)


def read_feature(name: str, text: str, *, foe: bool, kind: str = "") -> Feature:
    """`foe` is for a place's too. The feature has no id yet."""
    if not foe and (shape := read_form(text)):
        return Feature.of(name=name, text=text, move=shape, voice="hero")
    reading = read(text or name, foe=foe, name=name)
    move = reading.move
    if heading := _HEADING.fullmatch(name[:200]):
        name, kind = heading["name"], kind or heading["kind"].lower()
    # A hero's feature that is known by name, where the file gives no words that say what it does.
    if not foe and not move.mechanisms and (known := _KNOWN.get(name.casefold())) and not (text and move):
        return replace(known, name=name, text=text, kind=cast(Kind, kind), voice="hero")
    shown = {} if foe or move.mechanisms else about_hits(text)
    voice = "foe" if foe else "hero"
    made = Feature.of(name=name, text=text, kind=kind, move=move, voice=voice, until=reading.until, **shown)
    return made.stocked() if foe else made


def read_features(
    name: str, text: str, *, foe: bool, kind: str = "", actions: Sequence[Action] = ()
) -> list[Feature]:
    """A hero's card may hold several. `actions` are what a file states of it beside its text."""
    written = [(name, text)] if foe else parts(name, text)
    first, *others = (read_feature(title[:60].strip(), words, foe=foe, kind=kind) for title, words in written)
    if others:
        named = {action.name.casefold(): action for action in actions}
        return [f.having(move=overlaid(f.move, named.get(f.name.casefold()))) for f in (first, *others)]
    main = the_texts(first.move, actions)
    first = first.having(move=overlaid(first.move, main))
    # A hero's action does not say what is rolled for it, so only the text can make a move of one.
    further = [action for action in actions if foe and action.aimed and action is not main]
    return [first, *_further(first, further)]


def _further(feature: Feature, actions: Sequence[Action]) -> list[Feature]:
    """A feature of its own for each further thing that one can do."""
    made: dict[str, Feature] = {}
    for number, action in enumerate(actions, 2):
        name = f"{feature.name[:28]}: {action.name[:26] or number}"
        name = f"{name} {number}" if name in made else name
        if move := overlaid(Move(), action):
            made[name] = Feature.of(name=name, kind=feature.kind, move=move, voice="foe")
    return [*made.values()]


def reread(feature: Feature, *, foe: bool) -> Feature:
    """With its move read afresh from its text, and as much left of it as before."""
    fresh = read_feature(feature.name, feature.text, foe=foe, kind=feature.kind)
    return replace(
        carried_over(feature, fresh),
        until=feature.until or fresh.until,
        on_prompt=fresh.on_prompt or feature.on_prompt,
    )


def carried_over(old: Feature, new: Feature) -> Feature:
    """The new feature in the old one's place, with whatever of its play still fits."""
    pool = new.move.pool
    return replace(
        new,
        id=old.id,
        gift=old.gift,
        within=old.within,
        used=min(old.used, new.move.uses),
        active=old.active and bool(new.move.state),
        tokens=(old.tokens if old.move.pool else new.tokens) if pool and not pool.rolled else 0,
        dice=old.dice if pool and pool.rolled else (),
    )
