"""Reading the log. No query here grows with its length."""

from collections.abc import Collection

from django.db.models import QuerySet
from msgspec import Struct

from combat.history.entries import UNDO, Entry, decode_entry
from combat.models import LogEntry, Version

# The entries that are read for one page. A viewer may see fewer of them.
PAGE = 40


class Page(Struct, frozen=True):
    """Newest first."""

    entries: list[Entry]
    undone: frozenset[int]
    # The seq that the next page starts below, or 0 if there is none.
    older: int


def decoded(rows: QuerySet[LogEntry]) -> list[Entry]:
    return [decode_entry(data) for data in rows.values_list("data", flat=True)]


def at(campaign: str, seqs: Collection[int]) -> list[Entry]:
    return decoded(LogEntry.objects.filter(campaign=campaign, seq__in=seqs).order_by("-seq"))


def by_command(campaign: str, command: str) -> Entry | None:
    return next(iter(decoded(LogEntry.objects.filter(campaign=campaign, command=command))), None)


def undone_since(campaign: str, seq: int) -> frozenset[int]:
    """Right for entries from `seq` on. An undo that was itself undone counts for nothing."""
    undone: set[int] = set()
    for undo in decoded(LogEntry.objects.filter(campaign=campaign, name=UNDO, seq__gt=seq).order_by("-seq")):
        if undo.seq not in undone:
            undone.update(undo.undoes)
    return frozenset(undone)


def page(campaign: str, up_to: int, about: frozenset[str] | None = None) -> Page:
    """The entries up to a seq, or only those about some characters."""
    if about is None:
        entries = decoded(LogEntry.objects.filter(campaign=campaign, seq__lte=up_to).order_by("-seq")[:PAGE])
    else:
        versions = Version.objects.filter(campaign=campaign, seq__lte=up_to).order_by("-seq")
        seqs = {seq for key in about for seq in versions.filter(key=key).values_list("seq", flat=True)[:PAGE]}
        entries = at(campaign, sorted(seqs)[-PAGE:])
    if not entries:
        return Page([], frozenset(), 0)
    oldest = entries[-1].seq
    return Page(entries, undone_since(campaign, oldest), oldest - 1 if len(entries) == PAGE else 0)


def between(campaign: str, after: int, up_to: int) -> tuple[list[Entry], frozenset[int]]:
    """A stretch of the log, oldest first, and the entries that have been undone since it began."""
    rows = LogEntry.objects.filter(campaign=campaign, seq__gt=after, seq__lte=up_to).order_by("seq")
    return decoded(rows), undone_since(campaign, after)
