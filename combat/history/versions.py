"""The history of each record: mostly patches, with a whole copy now and then to start reading from."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from zlib import crc32

from django.db import connection
from msgspec.json import decode, encode

from combat.history import patches, together
from combat.history.entries import Entry
from combat.history.patches import Edit
from combat.models import Version
from combat.rules.records import Record
from combat.rules.rulebook import Rulebook
from combat.rules.table import kind_of

# A record as it stood at each seq, oldest first.
Versions = dict[int, Record | None]
History = dict[str, Versions]
# By key and seq, versions as they are stored.
Stored = dict[tuple[str, int], str]
# One version in so many is whole, and fewer of a large record: wholes add at most these bytes a version.
ONE_WHOLE_IN, BYTES_FOR_WHOLES = 24, 200
SPANS_A_QUERY = 1000
# For each span, its key's rows from the last whole copy at or before `since`, up to `until`.
_ROWS = """
    WITH wanted (place, "key", since, until) AS (VALUES {values})
    SELECT w.place, v.seq, v.state FROM wanted w CROSS JOIN {table} v
    WHERE v.campaign_id = %s AND v."key" = w."key" AND v.seq <= w.until AND v.seq >= COALESCE((
        SELECT whole.seq FROM {table} whole
        WHERE whole.campaign_id = %s AND whole."key" = w."key" AND whole.seq <= w.since
            AND SUBSTR(whole.state, 1, 1) IN ('{{', 'n')
        ORDER BY whole.seq DESC LIMIT 1
    ), 0)
    ORDER BY w.place, v.seq
"""


def stored(seq: int, whole: str, patch: list[Edit] | None) -> str:
    """The version to keep of a record: its JSON, or the patch that makes it of the one before, if any.

    Which versions are whole goes by a hash, so that a writer need not know when the last one was.
    """
    if patch is None or not crc32(b"%d" % seq) % (ONE_WHOLE_IN + len(whole) // BYTES_FOR_WHOLES):
        return whole
    return min(whole, encode(patch).decode(), key=len)


def after(book: Rulebook, key: str, record: Record | None, state: str) -> Record | None:
    """A record with its next version laid over it."""
    if not state.startswith("["):
        return book.decode(key, state)
    patched: Record = patches.applied(record, book.kinds[kind_of(key)], decode(state))
    return patched


def stored_for(runs: Sequence[tuple[str, Sequence[Entry]]]) -> list[Stored]:
    """For each campaign and run of its entries, the versions that they left."""
    queries = {}
    for place, (campaign, entries) in enumerate(runs):
        if keys := {key for entry in entries for key in entry.changed}:
            select = (
                f'SELECT "key", seq, state FROM {Version._meta.db_table} WHERE campaign_id = %s '
                f'AND seq BETWEEN %s AND %s AND "key" IN ({", ".join(["%s"] * len(keys))})'
            )
            queries[place] = select, [campaign, entries[0].seq, entries[-1].seq, *keys]
    found = dict(zip(queries, together.fetch([*queries.values()]), strict=True))
    return [{(key, seq): state for key, seq, state in found.get(place, ())} for place in range(len(runs))]


def _read(campaign: str, book: Rulebook, spans: Sequence[tuple[str, int, int]]) -> list[Versions]:
    found: list[Versions] = [{since: None} for _, since, _ in spans]
    for start in range(0, len(spans), SPANS_A_QUERY):
        some = spans[start : start + SPANS_A_QUERY]
        query = _ROWS.format(values=", ".join(["(%s, %s, %s, %s)"] * len(some)), table=Version._meta.db_table)
        values = [value for place, span in enumerate(some, start) for value in (place, *span)]
        with connection.cursor() as cursor:
            cursor.execute(query, [*values, campaign, campaign])
            for place, seq, state in cursor.fetchall():
                if state not in Version.MARKERS:
                    (key, since, _), own = spans[place], found[place]
                    own[max(seq, since)] = after(book, key, next(reversed(own.values())), state)
    return found


def of(campaign: str, book: Rulebook, spans: Mapping[str, tuple[int, int]]) -> History:
    """For each key and (since, until): the record as it stood at `since`, then as each entry left it."""
    return dict(zip(spans, _read(campaign, book, [(key, *span) for key, span in spans.items()]), strict=True))


def each_at(
    campaign: str, book: Rulebook, wanted: Collection[tuple[str, int]]
) -> dict[tuple[str, int], Record | None]:
    """For each key and seq, the record as it stood after that entry."""
    found = _read(campaign, book, [(key, seq, seq) for key, seq in wanted])
    return {(key, seq): own[seq] for (key, seq), own in zip(wanted, found, strict=True)}


def at(campaign: str, book: Rulebook, keys: Iterable[str], seq: int) -> dict[str, Record | None]:
    """These records as they stood after one entry."""
    return {key: record for (key, _), record in each_at(campaign, book, [(key, seq) for key in keys]).items()}
