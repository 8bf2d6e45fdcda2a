"""A campaign file becomes a new campaign, or nothing at all."""

import threading
import time
from collections import defaultdict
from collections.abc import Generator
from datetime import timedelta
from typing import IO, Any

import msgspec
from django.utils import timezone

from campaigns.models import Campaign, Role, Seat
from combat.history import store
from combat.history.entries import BEGIN, Entry, Write
from combat.models import LogEntry, Version
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook
from combat.rules.table import Changes, Table, kind_of
from transfer.files import trial_render, validation
from transfer.files.document import Document
from transfer.files.validation import MOST_ENTRIES, within
from transfer.streams import PAUSE_SECONDS, breather

MOST_MEGABYTES = 500
# Rows in one transaction, for the length of which SQLite makes every other table wait.
BATCH = 300
ABANDONED = timedelta(days=1)
# Each restore takes its share of the interpreter from the live tables.
_turns = threading.BoundedSemaphore(2)


class _Extras(msgspec.Struct):
    changed: dict[str, Any] = {}
    relied_on: frozenset[str] = frozenset()


class _Replay:
    """Turns a file's items into writes, one after another, and keeps the table that they make."""

    def __init__(self, campaign: str, book: Rulebook) -> None:
        self.campaign, self.book = campaign, book
        self.seq = 0
        self._table, self._pending = Table(), dict[str, Any]()
        self._traits: dict[str, set[validation.Trait]] = defaultdict(set)
        self._breathe = breather()

    @property
    def table(self) -> Table:
        self._table, self._pending = self._table.changed(self._pending), {}
        return self._table

    def write(self, item: Any) -> Write:
        self.seq += 1
        with within(f"Entry {self.seq:,} of the file is damaged"):
            extras = msgspec.convert(item, _Extras)
            validation.bounded(item | {"changed": None}, set())
            local = {"command": f"restored {self.seq}", "seat": "", "seating": False}
            entry = msgspec.convert(item | local | {"changed": list(extras.changed)}, Entry)
            self._check(entry)
            for key in {*entry.changed, *entry.mentioned, *extras.relied_on}:
                validation.key(key, self.seq)
            changes = self._changes(extras.changed)
        self._breathe()
        return Write(self.campaign, entry, changes, extras.relied_on)

    def _check(self, entry: Entry) -> None:
        if entry.seq != self.seq or (entry.seq == 1 and entry.name != BEGIN):
            raise Refusal("an entry is missing or out of order.")
        if not 0 <= entry.cause < entry.seq or not all(0 < seq < entry.seq for seq in entry.undoes):
            raise Refusal("it answers or undoes an entry that does not come before it.")
        if not 0 < len(entry.name) <= 40 or entry.at < 0:
            raise Refusal("its name or its time is wrong.")

    def _changes(self, states: dict[str, Any]) -> Changes:
        changes, unusual = {}, []
        for key, state in states.items():
            traits = self._traits[kind_of(key)]
            known = len(traits)
            with within(key):
                validation.bounded(state, traits)
                found = changes[key] = validation.record(self.book, key, state)
            # Undo can bring any version back. Drawing all would be slow, so those with a new value are.
            if found and len(traits) > known:
                unusual.append(found)
            self._breathe()
        self._pending |= changes
        for found in unusual:
            trial_render.record(self.book, self.table, found)
            self._breathe()
        return changes


def restore(file: IO[bytes]) -> Generator[float, None, Seat]:
    """Yields how far along it is, from 0 to 1, and returns the GM's seat."""
    if not _turns.acquire(blocking=False):
        raise Refusal("The server is busy restoring other campaigns. Try again in a minute.")
    try:
        return (yield from _restore(file))
    finally:
        _turns.release()


def _restore(file: IO[bytes]) -> Generator[float, None, Seat]:
    document = Document(file, "campaign", MOST_MEGABYTES)
    with within("The file is damaged"):
        name = validation.name(document.head.get("campaign"))
    total = document.head.get("entries")
    if type(total) is not int or total < 1:
        raise Refusal("The file is damaged: it does not say how many entries it has.")
    if total > MOST_ENTRIES:
        raise Refusal(
            f"That campaign has {total:,} log entries, and at most {MOST_ENTRIES:,} can be restored."
        )
    for cut_off in Campaign.objects.filter(seats=None, created__lt=timezone.now() - ABANDONED):
        _discard(cut_off)
    # Until it has a GM's seat, no page lists the campaign and no link leads to it.
    campaign = Campaign.objects.create(name=name, rulebook=document.book.key)
    try:
        yield from _fill(campaign, document, total)
        return campaign.seats.create(role=Role.GM)
    except BaseException:
        _discard(campaign)
        raise


def _fill(campaign: Campaign, document: Document, total: int) -> Generator[float, None, None]:
    replay = _Replay(campaign.id, document.book)
    batch: list[Write] = []
    rows = 0
    for item in document.log():
        if replay.seq == total:
            raise Refusal(f"The file is damaged: it has more than the {total:,} entries that it should.")
        batch.append(write := replay.write(item))
        rows += 1 + 2 * len(write.changes)
        if rows >= BATCH:
            store.commit(batch)
            batch, rows = [], 0
            yield replay.seq / total
    if replay.seq != total:
        raise Refusal(f"The file is damaged: it has {replay.seq:,} of its {total:,} entries.")
    with within("The file is damaged"):
        trial_render.whole_table(document.book, replay.table)
    store.commit(batch)


def _discard(campaign: Campaign) -> None:
    """A little at a time, as it was written."""
    for model in (Version, LogEntry):
        ids = model.objects.filter(campaign=campaign).values_list("id", flat=True)
        while model.objects.filter(id__in=ids[:BATCH]).delete()[0]:
            time.sleep(4 * PAUSE_SECONDS)
    campaign.delete()
