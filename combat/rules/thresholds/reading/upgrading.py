"""Records from before features had moves gain them, from their text. To do it again changes nothing."""

import re
from functools import partial
from typing import Any

from msgspec.structs import replace

from combat.rules.library import SavedFoe
from combat.rules.records import Character, Record
from combat.rules.thresholds.authoring.collection import SavedArmor, SavedClass
from combat.rules.thresholds.data.effects import STATS
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import State
from combat.rules.thresholds.reading.reader import carried_over, read_feature
from combat.rules.thresholds.sheets import Body, Foe

# What an import used to make of Unstoppable, which left it free on every hit.
_FREE_ON_EVERY_HIT = ("unstoppable", "step_down", True, 0)
_RANK = re.compile(r"Tier ([1-4])(?: (\w[\w ()/]{0,29}))?$", re.MULTILINE)


def _read(feature: Feature, foe: bool) -> Feature:
    if feature.voice or feature.corrected or (feature.move and not feature.stated):
        return feature
    outdated = (feature.name.casefold(), feature.effect, feature.asks, feature.uses) == _FREE_ON_EVERY_HIT
    if not (feature.text or outdated):
        return feature
    read = read_feature(feature.name, feature.text, foe=foe)
    if feature.stated and not outdated:
        # Its numbers were typed or checked by someone, and stand.
        return replace(feature, name=read.name, kind=read.kind) if read.kind else feature
    if not (read.move or read.kind or read.on_prompt):
        # Its voice says that it has been read, so that a better grammar leaves it as it was stored.
        return replace(feature, voice=read.voice)
    narrowed = {} if outdated else {"against": feature.against or read.against, "severity": feature.severity}
    return replace(carried_over(feature, read), until=feature.until, **narrowed)


def _of_a_hero(feature: Feature) -> Feature:
    """A bonus that was only text may have been added to the sheet by hand, so it waits to be switched on."""
    read = _read(feature, foe=False)
    move = read.move
    if move is feature.move or all(m.in_state or m.effect not in STATS for m in move.mechanisms):
        return read
    mechanisms = tuple(m.having(in_state=True) if m.effect in STATS else m for m in move.mechanisms)
    return replace(read, move=move.having(mechanisms=mechanisms, state=move.state or State(until="")))


def _sheet(sheet: Body, notes: str) -> Body:
    sheet = sheet.with_features(partial(_read, foe=True) if isinstance(sheet, Foe) else _of_a_hero)
    if isinstance(sheet, Foe) and not (sheet.tier or sheet.role) and (rank := _RANK.match(notes)):
        return replace(sheet, tier=int(rank[1]), role=rank[2] or "")
    return sheet


def _features(holder: Any) -> Any:
    return replace(holder, features=tuple(_read(feature, foe=False) for feature in holder.features))


def upgraded(record: Record) -> Record:
    if isinstance(record, Character | SavedFoe):
        sheet = _sheet(record.sheet, record.notes)
        return record if sheet is record.sheet else replace(record, sheet=sheet)
    if isinstance(record, SavedArmor):
        return replace(record, armor=_features(record.armor))
    return _features(record) if isinstance(record, SavedClass) else record
