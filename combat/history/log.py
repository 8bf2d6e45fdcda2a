"""Reading the log. No query here grows with its length."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from django.db import connection
from django.db.models import QuerySet
from msgspec import Struct

from combat.history import together
from combat.history.entries import UNDO, Entry, decode_entry
from combat.models import LogEntry, Version

# The entries that are read for one page. A viewer may see fewer of them.
PAGE = 40
# Such as a call on a whole field, which is then on the page of every phone there.
LONG = 10_000
_decode_long = lru_cache(maxsize=PAGE)(decode_entry)


class Page(Struct, frozen=True):
    """Newest first."""

    entries: list[Entry]
    undone: frozenset[int]
    # The seq that the next page starts below, or 0 if there is none.
    older: int


def decoded(rows: QuerySet[LogEntry]) -> list[Entry]:
    stored = rows.values_list("data", flat=True)
    return [_decode_long(data) if len(data) > LONG else decode_entry(data) for data in stored]


def at(campaign: str, seqs: Collection[int]) -> list[Entry]:
    return decoded(LogEntry.objects.filter(campaign=campaign, seq__in=seqs).order_by("-seq"))


# Plain SQL: every page asks this, and so does every process for each entry that another has written.
_BETWEEN = (
    f"SELECT seq, data FROM {LogEntry._meta.db_table} WHERE campaign_id = %s AND seq > %s AND seq <= %s"
)


def after(wanted: Sequence[tuple[str, int, int]]) -> list[list[Entry]]:
    """For each campaign, seq and count: at most so many of the entries that follow, oldest first."""
    found = together.fetch([(_BETWEEN, (campaign, seq, seq + most)) for campaign, seq, most in wanted])
    return [[decode_entry(data) for _, data in sorted(rows)] for rows in found]


def by_command(campaign: str, command: str) -> Entry | None:
    return next(iter(decoded(LogEntry.objects.filter(campaign=campaign, command=command))), None)


def undone_by(campaign: str, seq: int) -> dict[int, int]:
    """For each undone entry from `seq` on, its undo. An undo that was itself undone counts for nothing."""
    undone: dict[int, int] = {}
    for undo in decoded(LogEntry.objects.filter(campaign=campaign, name=UNDO, seq__gt=seq).order_by("-seq")):
        if undo.seq not in undone:
            undone |= dict.fromkeys(undo.undoes, undo.seq)
    return undone


def undone_since(campaign: str, seq: int) -> frozenset[int]:
    return frozenset(undone_by(campaign, seq))


# Plain SQL, because a whole field of phones may ask at once, and the ORM would take ten times as long.
_NEWEST_ABOUT = (
    f'SELECT seq FROM {Version._meta.db_table} WHERE campaign_id = %s AND "key" = %s AND seq <= %s '
    f"ORDER BY seq DESC LIMIT {PAGE}"
)
Subjects = frozenset[str] | None


def _newest_about(campaign: str, up_to: int, about: frozenset[str]) -> list[int]:
    with connection.cursor() as cursor:
        seqs: set[int] = set()
        for key in about:
            cursor.execute(_NEWEST_ABOUT, [campaign, key, up_to])
            seqs.update(seq for (seq,) in cursor.fetchall())
    return sorted(seqs, reverse=True)[:PAGE]


def pages(campaign: str, up_to: int, wanted: Collection[Subjects]) -> dict[Subjects, Page]:
    """For each set of characters, the entries about them up to a seq; for None, all. Each is read once."""
    seqs = {about: _newest_about(campaign, up_to, about) for about in wanted if about is not None}
    known = {entry.seq: entry for entry in at(campaign, set().union(*seqs.values()))}
    found: dict[Subjects, list[Entry]] = {about: [known[seq] for seq in own] for about, own in seqs.items()}
    if None in wanted:
        found[None] = decoded(
            LogEntry.objects.filter(campaign=campaign, seq__lte=up_to).order_by("-seq")[:PAGE]
        )
    oldest = min((entries[-1].seq for entries in found.values() if entries), default=0)
    undone = undone_since(campaign, oldest) if oldest else frozenset[int]()
    return {
        about: Page(entries, undone, entries[-1].seq - 1 if len(entries) == PAGE else 0)
        for about, entries in found.items()
    }


def page(campaign: str, up_to: int, about: Subjects = None) -> Page:
    return pages(campaign, up_to, [about])[about]


def between(campaign: str, start: int, up_to: int) -> tuple[list[Entry], frozenset[int]]:
    """A stretch of the log, oldest first, and the entries that have been undone since it began."""
    rows = LogEntry.objects.filter(campaign=campaign, seq__gt=start, seq__lte=up_to).order_by("seq")
    return decoded(rows), undone_since(campaign, start)
