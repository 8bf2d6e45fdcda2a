"""Splitting a campaign's log into evenings."""

from django.core.cache import cache
from django.db.models import Q
from msgspec import Struct

from combat.history.entries import TICK
from combat.models import LogEntry

GAP_SECONDS = 6 * 3600
# A longer evening is told in parts, which bounds the work of one recap.
MOST_ENTRIES = 10_000
KEPT_SECONDS = 7 * 24 * 3600
# Users' quotes are escaped in the stored JSON, so their text cannot pass for these.
_PLAYED = (Q(data__contains='"mood":') | Q(data__contains='"taken":')) & ~Q(name=TICK)


class Evening(Struct):
    """A run of entries with no long gap in it."""

    first: int
    last: int
    began: float
    ended: float
    # False for one spent preparing: no hit, roll, rest or the like.
    played: bool = False


def evenings(campaign: str, up_to: int) -> list[Evening]:
    """Those with any play in them, newest first. The log only grows, so each entry is looked at once."""
    found: list[Evening] = cache.get(key := f"evenings:{campaign}", [])
    unread = LogEntry.objects.filter(
        campaign=campaign, seq__gt=found[-1].last if found else 0, seq__lte=up_to
    )
    for seq, at, played in unread.annotate(played=_PLAYED).order_by("seq").values_list("seq", "at", "played"):
        if not found or at - found[-1].ended >= GAP_SECONDS or seq - found[-1].first >= MOST_ENTRIES:
            found.append(Evening(seq, seq, at, at))
        evening = found[-1]
        evening.last, evening.ended, evening.played = seq, max(at, evening.ended), evening.played or played
    cache.set(key, found, KEPT_SECONDS)
    return [evening for evening in reversed(found) if evening.played]
