"""The history of each record: mostly patches, with a whole copy now and then to start reading from."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any
from zlib import crc32

from django.db import connection
from msgspec.json import decode, encode

from combat.history import patches
from combat.history.entries import Entry
from combat.models import Version
from combat.rules.records import Record
from combat.rules.rulebook import Rulebook
from combat.rules.table import kind_of

# For each key, the record as it stood at each seq, oldest first.
History = dict[str, dict[int, Record | None]]
# What the whole copies add to a version, on average, however large the record.
BYTES_FOR_WHOLES = 100
KEYS_A_QUERY = 1000
# For each key, its rows from the last whole copy at or before `since`, up to `until`.
_ROWS = """
    WITH wanted ("key", since, until) AS (VALUES {values})
    SELECT v."key", v.seq, v.state FROM wanted w CROSS JOIN {table} v
    WHERE v.campaign_id = %s AND v."key" = w."key" AND v.seq <= w.until AND v.seq >= COALESCE((
        SELECT whole.seq FROM {table} whole
        WHERE whole.campaign_id = %s AND whole."key" = w."key" AND whole.seq <= w.since
            AND SUBSTR(whole.state, 1, 1) IN ('{{', 'n')
        ORDER BY whole.seq DESC LIMIT 1
    ), 0)
    ORDER BY v."key", v.seq
"""


def stored(seq: int, old: Record | None, new: Record | None, whole: str) -> str:
    """The version to keep of a record, which is `whole` as JSON.

    Which versions are whole goes by a hash, so that a writer need not know when the last one was.
    """
    if old is None or new is None or not crc32(b"%d" % seq) % (1 + len(whole) // BYTES_FOR_WHOLES):
        return whole
    return min(whole, encode([*patches.between(old, new)]).decode(), key=len)


def after(book: Rulebook, key: str, record: Record | None, state: str) -> Record | None:
    """A record with its next version laid over it."""
    if not state.startswith("["):
        return book.decode(key, state)
    patched: Record = patches.applied(record, book.kinds[kind_of(key)], decode(state))
    return patched


def stored_for(campaign: str, entries: Sequence[Entry]) -> dict[tuple[str, int], str]:
    """By key and seq, the versions that a run of entries left, as they are stored."""
    if not (keys := {key for entry in entries for key in entry.changed}):
        return {}
    rows = Version.objects.filter(
        campaign=campaign, key__in=keys, seq__range=(entries[0].seq, entries[-1].seq)
    )
    return {(key, seq): state for key, seq, state in rows.values_list("key", "seq", "state")}


def _rows(campaign: str, spans: Mapping[str, tuple[int, int]]) -> Iterator[tuple[str, int, str]]:
    wanted = iter(spans.items())
    while some := [*islice(wanted, KEYS_A_QUERY)]:
        values: list[Any] = [value for key, span in some for value in (key, *span)]
        query = _ROWS.format(values=", ".join(["(%s, %s, %s)"] * len(some)), table=Version._meta.db_table)
        with connection.cursor() as cursor:
            cursor.execute(query, [*values, campaign, campaign])
            yield from cursor.fetchall()


def of(campaign: str, book: Rulebook, spans: Mapping[str, tuple[int, int]]) -> History:
    """For each key and (since, until): the record as it stood at `since`, then as each entry left it."""
    found: History = {key: {since: None} for key, (since, _) in spans.items()}
    for key, seq, state in _rows(campaign, spans):
        if state not in Version.MARKERS:
            own = found[key]
            own[max(seq, spans[key][0])] = after(book, key, next(reversed(own.values())), state)
    return found


def at(campaign: str, book: Rulebook, seqs: Mapping[str, int]) -> dict[str, Record | None]:
    """Each record as it stood after the entry with that seq."""
    found = of(campaign, book, {key: (seq, seq) for key, seq in seqs.items()})
    return {key: found[key][seq] for key, seq in seqs.items()}
