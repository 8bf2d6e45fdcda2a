"""Taking one change out of a record that has changed again since."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import bounds, shapes
from combat.rules.over_limits import capped

_IDENTITIES = ("id", "key", "seq", "name")


class TakenUp(Exception):
    """The change asked a question, which some later entry has settled."""


def identified(items: tuple[Any, ...]) -> dict[Any, Any]:
    """Items by what tells each from the others, even as it changes. Twins go by their order."""
    met: Counter[Any] = Counter()
    found = {}
    for item in items:
        identity = next((value for name in _IDENTITIES if (value := getattr(item, name, None))), None)
        mark = repr(item) if identity is None else identity
        met[mark] += 1
        found[mark, met[mark]] = item
    return found


def is_question(item: object) -> bool:
    """Something that waits on a sheet, such as a hit, is known by the entry that put it there."""
    return hasattr(item, "seq")


def without(before: Any, after: Any, now: Any) -> Any:
    """`now`, had `before` not become `after`. Where both changed a value, the later change stands."""
    if before == after:
        return now
    if now == after:
        return before
    if type(before) is type(after) is type(now):
        if isinstance(now, Struct):
            return _struct_without(before, after, now)
        if isinstance(now, tuple):
            return _items_without(before, after, now)
    return now


def _struct_without(before: Struct, after: Struct, now: Struct) -> Any:
    values = {}
    for field in shapes.fields(now):
        was, became, stands = (getattr(struct, field.name) for struct in (before, after, now))
        if field.tally and was != became:
            least, most = bounds.span(field.kind)
            values[field.name] = max(least, min(most, stands - (became - was)))
        else:
            values[field.name] = without(was, became, stands)
    return capped(replace(now, **values))


def _items_without(before: tuple[Any, ...], after: tuple[Any, ...], now: tuple[Any, ...]) -> tuple[Any, ...]:
    if any(isinstance(item, int) for item in now):
        # Numbers such as thresholds make sense only together.
        return now
    was, became, stands = map(identified, (before, after, now))
    if any(is_question(item) and was.get(at) != item and at not in stands for at, item in became.items()):
        raise TakenUp
    kept = [
        without(was[at], became[at], item) if at in was and at in became else item
        for at, item in stands.items()
        if at in was or at not in became
    ]
    for place, (at, item) in enumerate(was.items()):
        if at not in became and at not in stands:
            kept.insert(place, item)
    return tuple(kept)
