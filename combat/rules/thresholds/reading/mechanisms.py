"""The features of an imported row, read into moves."""

import re
from collections.abc import Iterable

from combat.rules.imports.builder import Builder
from combat.rules.imports.items import FeatureText, Item, Kind
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.equipment import MOST_FEATURES, numbered
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.terms import DamageType
from combat.rules.thresholds.grammar.sentences import read
from combat.rules.thresholds.reading.reader import read_features

_TYPES: tuple[DamageType, ...] = ("physical", "magic")


def _types(words: str) -> list[DamageType]:
    return [kind for kind in _TYPES if re.search(rf"\b{kind[:3]}(?:s|sical|ic|ical)?\b", words.casefold())]


def features(
    builder: Builder, written: tuple[FeatureText, ...], stem: str, *, foe: bool = False
) -> tuple[Feature, ...]:
    made = []
    for one in written[: MOST_FEATURES + 1]:
        name = builder.fitted(one.name, "A feature’s name", 60) or "Reminder"
        made += read_features(
            name, builder.fitted(one.text, f"The text of {name}"), foe=foe, kind=one.form, actions=one.actions
        )
    if len(made) > MOST_FEATURES:
        raise Refusal(f"It has {max(len(made), len(written))} features, and at most {MOST_FEATURES} fit.")
    return tuple(feature.stocked() if foe else feature for feature in numbered(tuple(made), stem))


def defences(builder: Builder, item: Item) -> dict[str, tuple[DamageType, ...]]:
    """Resistances and immunities: from their columns, and from features that state one with no condition."""
    if strange := [word for word in (*item.resist, *item.immune) if not _types(word)]:
        builder.remarks.append(f"Damage is physical or magic, so this was left out: {', '.join(strange)}.")
    foe = item.kind is not Kind.CHARACTER
    moves = (read(one.text or one.name, foe=foe, name=one.name).move for one in item.features)
    always = [m for move in moves for m in move.mechanisms if not (m.in_state or m.needs)]
    return {
        how: tuple(_types(" ".join((*stated, *(m.against for m in always if m.effect == how)))))
        for how, stated in (("resist", item.resist), ("immune", item.immune))
    }


def note_bonuses(builder: Builder, item: Item, working: Iterable[Feature]) -> None:
    """Say which of the source's own bonuses no mechanism has taken up."""
    applied = {f.name.casefold() for f in working if f.move.mechanisms or f.move.rider}
    applied |= {"horde"} if item.horde_damage else set()
    if left := [f"{b.name} ({b.text})" for b in item.bonuses if b.name.casefold() not in applied]:
        builder.remarks.append(f"These bonuses were not applied: {'; '.join(left)}.")
