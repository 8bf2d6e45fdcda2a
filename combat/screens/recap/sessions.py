"""Splitting a campaign's log into sessions of play."""

from django.core.cache import cache
from msgspec import Struct

from combat.models import LogEntry, Moment

GAP_SECONDS = 6 * 3600
# A longer session is told in parts, which bounds the work of one recap.
MOST_ENTRIES = 10_000
KEPT_SECONDS = 7 * 24 * 3600


class Session(Struct):
    """A run of entries with no long gap in it."""

    first: int
    last: int
    began: float
    ended: float
    # False for one spent preparing: no hit, roll, rest or the like.
    played: bool = False


def sessions(campaign: str, up_to: int) -> list[Session]:
    """Those with any play in them, newest first. The log only grows, so each entry is looked at once."""
    found: list[Session] = cache.get(key := f"sessions:{campaign}", [])
    unread = LogEntry.objects.filter(
        campaign=campaign, seq__gt=found[-1].last if found else 0, seq__lte=up_to
    )
    for seq, at, moment in unread.order_by("seq").values_list("seq", "at", "moment").iterator():
        if not found or at - found[-1].ended >= GAP_SECONDS or seq - found[-1].first >= MOST_ENTRIES:
            found.append(Session(seq, seq, at, at))
        session = found[-1]
        session.last, session.ended = seq, max(at, session.ended)
        session.played = session.played or moment != Moment.QUIET
    cache.set(key, found, KEPT_SECONDS)
    return [session for session in reversed(found) if session.played]
