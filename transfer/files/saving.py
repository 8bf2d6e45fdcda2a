"""A whole campaign as one JSON file: its log, with each entry's changes as they are stored."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.db.models import F, Min, Sum
from django.db.models.functions import Length
from msgspec import Raw, to_builtins
from msgspec.json import encode

from combat.history import entries, log, versions
from combat.history.entries import BEGIN, Entry, Write
from combat.live.state import chance
from combat.models import LogEntry, Version
from combat.rules import over_limits
from combat.rules.receipts import Line
from combat.rules.rulebook import Rulebook
from combat.rules.table import Changes, Table
from combat.rules.turn import GM
from combat.screens.view import Scene
from transfer.files import limits
from transfer.files.document import heading
from transfer.streams import Chunks, breather

BATCH = 100
# An entry that changed more than this, as an import does, is written in parts.
PART = 200_000
CHUNK = 64 * 1024
# The log is weighed in stretches of this many entries.
STRETCH = 1000
# These mean something only on the server that wrote them.
LOCAL = ("command", "seat", "seating")


def _first_seq(campaign: str) -> int:
    return int(LogEntry.objects.filter(campaign=campaign).aggregate(first=Min("seq"))["first"])


def batches(campaign: str, last: int, first: int = 0) -> Iterator[list[Entry]]:
    """The log is append-only, so what lies up to a seq stays one whole while play goes on."""
    breathe = breather()
    for start in range(first or _first_seq(campaign), last + 1, BATCH):
        rows = LogEntry.objects.filter(campaign=campaign, seq__range=(start, min(last, start + BATCH - 1)))
        yield log.decoded(rows.order_by("seq"))
        breathe()


def correcting_entry(campaign: str, book: Rulebook, table: Table, seq: int) -> Write | None:
    """The entry that brings a table within its bounds, if an earlier Scathe let it past them."""
    if not any(over_limits.corrections(table)):
        return None
    turn = book.play(table, GM, over_limits.cut_to_fit, seq=seq, now=time.time(), chance=chance)
    return entries.written(
        campaign, turn, command=f"restored {seq}", name=over_limits.cut_to_fit.__name__, seat=""
    )


def _fitting_from(campaign: str, first: int, last: int) -> int:
    """The first seq of the file: that of the log, unless restore would not accept so much."""
    sizes: Counter[int] = Counter()
    for model, size in ((LogEntry, Length("data")), (Version, Length("state") + Length("key"))):
        rows = model.objects.filter(campaign=campaign, seq__lte=last).values(stretch=F("seq") / STRETCH)
        sizes.update(dict(rows.annotate(size=Sum(size)).values_list("stretch", "size")))
    # The last entry may be one that cuts the table to fit.
    earliest = max(first, last + 2 - limits.MOST_ENTRIES)
    room = limits.MOST_MEGABYTES * limits.MEGABYTE
    if earliest == first and sizes.total() < 0.9 * room:
        return first
    # Half is left for the table as it stood then.
    kept = 0
    for stretch in sorted(sizes, reverse=True):
        if (kept := kept + sizes[stretch]) > room / 2:
            return max(earliest, min(last, (stretch + 1) * STRETCH))
    return earliest


def _wholes(changes: Changes) -> dict[str, str]:
    return {key: encode(record).decode() for key, record in changes.items()}


def _opening(campaign: str, book: Rulebook, seq: int) -> Iterator[dict[str, Any]]:
    """In place of the entries up to a seq, the table that they made."""
    keys = Version.objects.filter(campaign=campaign, seq__lte=seq).values_list("key", flat=True).distinct()
    records = {key: r for key, r in versions.at(campaign, book, keys, seq).items() if r}
    said = Line(text=f"The log begins here. The {seq:,} entries before were too many for one file.")
    entry = Entry(seq=seq, command="", name=BEGIN, at=log.at(campaign, [seq])[0].at, lines=(said,))
    return _items(entry, _wholes(records))


def _items(entry: Entry, states: dict[str, str], relied_on: Iterable[str] = ()) -> Iterator[dict[str, Any]]:
    changed: dict[str, Raw] = {}
    size = 0
    for key, state in states.items():
        if size > PART:
            yield {"part": changed}
            changed, size = {}, 0
        changed[key], size = Raw(state), size + len(state)
    item = {name: value for name, value in to_builtins(entry).items() if name not in LOCAL}
    yield item | {"changed": changed} | ({"relied_on": sorted(relied_on)} if relied_on else {})


def _log(campaign: str, first: int, last: int) -> Iterator[dict[str, Any]]:
    relied_on = defaultdict(list)
    marked = Version.objects.filter(campaign=campaign, state=Version.RELIED_ON)
    for key, seq in marked.values_list("key", "seq"):
        relied_on[seq].append(key)
    for batch in batches(campaign, last, first):
        (states,) = versions.stored_for([(campaign, batch)])
        for entry in batch:
            own = {key: states[key, entry.seq] for key in entry.changed}
            yield from _items(entry, own, relied_on.get(entry.seq, ()))


def campaign_file(campaign: str, scene: Scene) -> Chunks:
    """Always one that restores: within every bound, and with its oldest entries folded if it must be."""
    book, last, oldest = scene.book, scene.seq, _first_seq(campaign)
    first, correction = (
        _fitting_from(campaign, oldest, last),
        correcting_entry(campaign, book, scene.table, last + 1),
    )
    items = _log(campaign, first, last)
    if first > oldest:
        items = chain(_opening(campaign, book, first), _log(campaign, first + 1, last))
    if correction:
        items = chain(items, _items(correction.entry, _wholes(correction.changes), correction.relied_on))
    count = last + 1 - first + bool(correction)
    head = heading("campaign", book) | {"campaign": scene.seating.name, "entries": count, "first": first}
    chunk, comma = bytearray(encode(head)[:-1] + b',"log":['), b"\n"
    for item in items:
        chunk += comma + encode(item)
        comma = b",\n"
        if len(chunk) > CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk) + b"\n]}\n"
