"""Between a table in memory and its rows in the database."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from msgspec import to_builtins
from msgspec.json import encode

from campaigns.models import Bond as BondRow
from campaigns.models import Character as CharacterRow
from combat.history import log, patches, versions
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
# In one statement.
MOST_ROWS = 64
_MARKS = {"sqlite": "?", "postgresql": "%s"}


@cache
def _statement(model: type[models.Model], rows: int, mark: str) -> str:
    """Plain SQL, the same for both databases: the ORM would cost more than the rest of a hit together."""
    columns, replaced = (names.split() for names in _COLUMNS[model])
    names = ", ".join(f'"{name}"' for name in ["campaign_id", *columns])
    values = ", ".join([f"({mark}{f', {mark}' * len(columns)})"] * rows)
    insert = f"INSERT INTO {model._meta.db_table} ({names}) VALUES {values}"
    updates = ", ".join(f'"{name}" = excluded."{name}"' for name in replaced)
    return f'{insert} ON CONFLICT (campaign_id, "key") DO UPDATE SET {updates}' if replaced else insert


class Rows:
    """One campaign's rows, gathered for a transaction."""

    def __init__(self, campaign: str) -> None:
        self.campaign = campaign
        self.values: list[tuple[type[models.Model], tuple[Any, ...]]] = []
        self.bonds: dict[str, Record | None] = {}

    def add_entry(self, entry: Entry, states: Mapping[str, str], relied_on: Iterable[str]) -> None:
        """With the version of each record that it changed, and a marker for each that it only concerned."""
        campaign, seq, data = self.campaign, entry.seq, encode(entry).decode()
        row = campaign, seq, entry.command, entry.name, entry.seat, entry.at, int(entry.moment), data
        marked = dict.fromkeys(entry.mentioned, Version.MENTIONED)
        marked |= dict.fromkeys(relied_on, Version.RELIED_ON)
        self.values.append((LogEntry, row))
        self.values += [(Version, (campaign, key, seq, state)) for key, state in {**marked, **states}.items()]

    def add_record(self, key: str, record: Record | None, owner: str | None = None) -> str:
        """As it now stands. Returns it as JSON."""
        campaign, state = self.campaign, encode(record).decode()
        if isinstance(record, Character):
            playable = not (record.foe or record.sheet.follows)
            self.values.append((CharacterRow, (campaign, key, record.name, playable, state, owner)))
        elif kind_of(key) == Character.kind:
            self.values.append((CharacterRow, (campaign, key, "", False, state, None)))
        elif kind_of(key) == Bond.kind:
            self.bonds[key] = record
        else:
            self.values.append((TableRecord, (campaign, key, state)))
        return state

    def add_write(self, write: Write) -> "Rows":
        states = {}
        for key, new in write.changes.items():
            patch = patches.between(write.before.get(key), new)
            states[key] = versions.stored(write.entry.seq, self.add_record(key, new, write.owner), patch)
        self.add_entry(write.entry, states, write.relied_on)
        return self


def rows_of(writes: Iterable[Write]) -> list[Rows]:
    """In one order, so that two processes never wait for each other's tables."""
    return [Rows(one.campaign).add_write(one) for one in sorted(writes, key=attrgetter("campaign"))]


def _store_bonds(rows: Rows) -> None:
    """Bonds change seldom, so they can afford the ORM and a column for each field."""
    for key, bond in rows.bonds.items():
        if bond:
            BondRow.objects.update_or_create(to_builtins(bond), campaign_id=rows.campaign, key=key)
        else:
            BondRow.objects.filter(campaign=rows.campaign, key=key).delete()


def _statements(model: type[models.Model], rows: list[tuple[Any, ...]]) -> Iterator[list[tuple[Any, ...]]]:
    """The rows of each. One row at a time would take the interpreter from the event loop at every row."""
    some: dict[tuple[Any, ...], tuple[Any, ...]] = {}
    for row in rows:
        # PostgreSQL will not replace one row twice in a statement.
        which = row[:2] if _COLUMNS[model][1] else row[:3]
        if which in some or len(some) == MOST_ROWS:
            yield [*some.values()]
            some = {}
        some[which] = row
    if some:
        yield [*some.values()]


def write_rows(database: BaseDatabaseWrapper, gathered: Sequence[Rows]) -> None:
    """Within the caller's transaction."""
    by_model = defaultdict(list)
    for rows in gathered:
        for model, row in rows.values:
            by_model[model].append(row)
    if not database.connection:
        database.ensure_connection()
    # The driver's own connection: Django's cursors would add a fifth to the time of a write.
    with database.wrap_database_errors:
        # The log first, so that a process that has lost the race for a seq locks nothing else.
        for model in filter(by_model.__contains__, _COLUMNS):
            for some in _statements(model, by_model[model]):
                statement = _statement(model, len(some), _MARKS[database.vendor])
                database.connection.execute(statement, [value for row in some for value in row])
    for rows in gathered:
        _store_bonds(rows)


@transaction.atomic(savepoint=False)
def insert(gathered: Sequence[Rows]) -> None:
    """All or nothing."""
    write_rows(connections["default"], gathered)


def commit(writes: Sequence[Write]) -> None:
    """Store entries with the records they changed."""
    insert(rows_of(writes))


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
        records |= versions.at(campaign, book, {key for entry in later for key in entry.changed}, seq)
    return Table().changed(records)


class Behind(NamedTuple):
    """A table as it stood at a seq, and the most entries that it will take from there."""

    campaign: str
    book: Rulebook
    table: Table
    seq: int
    most: int


# Entries, oldest first, each with what it changed.
Missed = list[tuple[Entry, Changes]]


def since(tables: Sequence[Behind]) -> list[Missed]:
    runs = log.after([(one.campaign, one.seq, one.most) for one in tables])
    stored = versions.stored_for([(one.campaign, run) for one, run in zip(tables, runs, strict=True)])
    return [_replayed(*parts) for parts in zip(tables, runs, stored, strict=True)]


def _replayed(behind: Behind, entries: list[Entry], states: versions.Stored) -> Missed:
    latest: dict[str, Record | None] = {}
    missed: Missed = []
    for entry in entries:
        for key in entry.changed:
            before = latest.get(key, behind.table.get(key))
            latest[key] = versions.after(behind.book, key, before, states[key, entry.seq])
        missed.append((entry, {key: latest[key] for key in entry.changed}))
    return missed
