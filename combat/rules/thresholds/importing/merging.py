"""A file's features laid over those that a sheet or an entry already has."""

import re
from itertools import count

from msgspec.structs import replace

from combat.rules.imports.builder import Builder
from combat.rules.imports.items import FeatureText
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.reading import mechanisms
from combat.rules.thresholds.reading.reader import carried_over

IMPORTED = "if"
# Library entries that were imported have ids of either shape.
_FROM_A_FILE = re.compile(r"i.*|\d+")


def read_over(
    builder: Builder,
    own: tuple[Feature, ...],
    written: tuple[FeatureText, ...],
    stem: str = IMPORTED,
    *,
    foe: bool = False,
    saved: bool = False,
) -> tuple[Feature, ...]:
    """A file that lists no features leaves them be."""
    if not written:
        return own
    return merged(own, mechanisms.features(builder, written, "", foe=foe), stem, saved=saved)


def merged(
    own: tuple[Feature, ...],
    read: tuple[Feature, ...],
    stem: str = IMPORTED,
    *,
    adding: bool = False,
    saved: bool = False,
) -> tuple[Feature, ...]:
    """What was made or corrected by hand stays. What an earlier file gave goes, unless `adding`.

    The same words may be read better than when they last came. Only an entry that is `saved` in the library
    takes the new reading, since on a hero's sheet a bonus may have been added by hand.
    """
    named = {feature.name.casefold(): feature for feature in own}
    taken = {feature.id for feature in own}
    ids = (fresh for n in count() if (fresh := f"{stem}{n}") not in taken)
    laid = [
        _over(old, new, saved)
        if (old := named.pop(new.name.casefold(), None))
        else replace(new, id=next(ids))
        for new in read
    ]
    relaid = {feature.id: feature for feature in laid}
    if adding:
        return (*(relaid.pop(feature.id, feature) for feature in own), *relaid.values())
    rest = (feature for feature in own if feature.id not in relaid)
    return (
        *laid,
        *(f for f in rest if f.corrected or not (f.id.startswith(stem) or _FROM_A_FILE.fullmatch(f.id))),
    )


def _over(old: Feature, new: Feature, saved: bool) -> Feature:
    by_hand = old.corrected or (old.stated and not new.move)
    better = saved and new.move and new.move != old.move
    if by_hand or (new.text in ("", old.text) and not (better and new.text == old.text)):
        return replace(old, text=new.text or old.text, kind=old.kind or new.kind)
    return carried_over(old, new)
