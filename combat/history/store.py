"""Between a table in memory and its rows in the database."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from django.db import connection, models, transaction
from msgspec import to_builtins
from msgspec.json import encode

from campaigns.models import Bond as BondRow
from campaigns.models import Character as CharacterRow
from combat.history import log, versions
from combat.history.entries import Entry, Write
from combat.models import LogEntry, TableRecord, Version
from combat.rules.records import Character, Record
from combat.rules.rulebook import Rulebook
from combat.rules.spirit.records import Bond
from combat.rules.table import Changes, Table, kind_of

# The columns that each model is written with, after the campaign, and those that a later write replaces.
_COLUMNS: dict[type[models.Model], tuple[str, str]] = {
    LogEntry: ("seq command name seat at moment data", ""),
    Version: ("key seq state", ""),
    CharacterRow: ("key name playable state seat_id", "name playable state"),
    TableRecord: ("key state", "state"),
}


@cache
def _statement(model: type[models.Model]) -> str:
    """Plain SQL, the same for both databases: the ORM would cost more than the rest of a hit together."""
    columns, replaced = (names.split() for names in _COLUMNS[model])
    names = ", ".join(f'"{name}"' for name in ["campaign_id", *columns])
    insert = f"INSERT INTO {model._meta.db_table} ({names}) VALUES (%s{', %s' * len(columns)})"
    updates = ", ".join(f'"{name}" = excluded."{name}"' for name in replaced)
    return f'{insert} ON CONFLICT (campaign_id, "key") DO UPDATE SET {updates}' if replaced else insert


def _rows(write: Write) -> Iterator[tuple[type[models.Model], tuple[Any, ...]]]:
    entry = write.entry
    yield (
        LogEntry,
        (
            entry.seq,
            entry.command,
            entry.name,
            entry.seat,
            entry.at,
            entry.moment.value,
            encode(entry).decode(),
        ),
    )
    states = dict.fromkeys(entry.mentioned, Version.MENTIONED) | dict.fromkeys(
        write.relied_on, Version.RELIED_ON
    )
    for key, record in write.changes.items():
        state = encode(record).decode()
        states[key] = versions.stored(entry.seq, write.before.get(key), record, state)
        if isinstance(record, Character):
            yield CharacterRow, (key, record.name, not record.foe, state, write.owner)
        elif kind_of(key) == Character.kind:
            yield CharacterRow, (key, "", False, state, None)
        elif kind_of(key) != Bond.kind:
            yield TableRecord, (key, state)
    for key, state in states.items():
        yield Version, (key, entry.seq, state)


def _store_bonds(write: Write) -> None:
    """Bonds change seldom, so they can afford the ORM and a column for each field."""
    for key, record in write.changes.items():
        if isinstance(record, Bond):
            BondRow.objects.update_or_create(to_builtins(record), campaign_id=write.campaign, key=key)
        elif kind_of(key) == Bond.kind:
            BondRow.objects.filter(campaign=write.campaign, key=key).delete()


def commit(writes: Sequence[Write]) -> None:
    """Store entries with the records they changed, all or nothing."""
    rows = defaultdict(list)
    for write in writes:
        for model, row in _rows(write):
            rows[model].append((write.campaign, *row))
    with transaction.atomic(), connection.cursor() as cursor:
        for model, values in rows.items():
            cursor.executemany(_statement(model), values)
        for write in writes:
            _store_bonds(write)


def last_seq(campaign: str) -> int:
    return (
        LogEntry.objects.filter(campaign=campaign).order_by("-seq").values_list("seq", flat=True).first() or 0
    )


def load(campaign: str, book: Rulebook, seq: int | None = None) -> Table:
    """The table as it stands. With a recent `seq`, just as it stood then, though others write meanwhile."""
    records: dict[str, Record | None] = {}
    for model in (CharacterRow, TableRecord):
        rows = model.objects.filter(campaign=campaign).exclude(state=Version.GONE)
        records |= {key: book.decode(key, state) for key, state in rows.values_list("key", "state")}
    bonds = BondRow.objects.filter(campaign=campaign).values(*Bond.__struct_fields__)
    records |= {row["key"]: book.built(row["key"], row) for row in bonds}
    if seq is not None:
        later = log.decoded(LogEntry.objects.filter(campaign=campaign, seq__gt=seq))
        records |= versions.at(campaign, book, {key: seq for entry in later for key in entry.changed})
    return Table().changed(records)


def since(campaign: str, book: Rulebook, table: Table, seq: int, most: int) -> list[tuple[Entry, Changes]]:
    """The entries after `seq`, oldest first, each with what it changed. `table` is as it stood at `seq`."""
    entries = log.decoded(LogEntry.objects.filter(campaign=campaign, seq__gt=seq).order_by("seq")[:most])
    states = versions.stored_for(campaign, entries)
    latest: dict[str, Record | None] = {}
    missed: list[tuple[Entry, Changes]] = []
    for entry in entries:
        for key in entry.changed:
            latest[key] = versions.after(book, key, latest.get(key, table.get(key)), states[key, entry.seq])
        missed.append((entry, {key: latest[key] for key in entry.changed}))
    return missed
