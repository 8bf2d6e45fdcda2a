"""A campaign file becomes a new campaign, or nothing at all."""

import threading
from collections.abc import Generator
from datetime import timedelta
from typing import IO

from django.utils import timezone

from campaigns.erasing import erase
from campaigns.models import Campaign, Role, Seat
from combat.history import store
from combat.history.store import Rows
from combat.rules import over_limits
from combat.rules.bounds import MOST_NUMBER
from combat.rules.refusal import Refusal
from combat.rules.table import age
from transfer.files import limits, saving, trial_render, validation
from transfer.files.document import Document
from transfer.files.replay import Replay
from transfer.files.validation import within
from transfer.streams import breather

# Rows in one transaction, for the length of which SQLite makes every other table wait; and their text.
BATCH, BATCH_TEXT = 1500, 1_000_000
# A Bond is written through the ORM, and costs as much as many rows.
BONDS_IN_A_BATCH = 10
ABANDONED = timedelta(days=1)
# Each restore takes its share of the interpreter from the live tables.
_turns = threading.BoundedSemaphore(2)


def restore(file: IO[bytes]) -> Generator[float, None, Seat]:
    """Yields how far along it is, from 0 to 1, and returns the GM's seat."""
    if not _turns.acquire(blocking=False):
        raise Refusal("The server is busy restoring other campaigns. Try again in a minute.")
    try:
        return (yield from _restore(file))
    finally:
        _turns.release()


def _restore(file: IO[bytes]) -> Generator[float, None, Seat]:
    document = Document(file, "campaign", limits.MOST_MEGABYTES)
    with within("The file is damaged"):
        name = validation.name(document.head.get("campaign"))
    total, first = document.head.get("entries"), document.head.get("first", 1)
    if type(total) is not int or total < 1 or type(first) is not int or not 0 < first < MOST_NUMBER / 2:
        raise Refusal("The file is damaged: it does not say how many entries it has.")
    if total > limits.MOST_ENTRIES:
        raise Refusal(
            f"That campaign has {total:,} log entries, and at most {limits.MOST_ENTRIES:,} can be restored."
        )
    for cut_off in Campaign.objects.filter(seats=None, created__lt=timezone.now() - ABANDONED):
        erase(cut_off)
    # Until it has a GM's seat, no page lists the campaign and no link leads to it.
    campaign = Campaign.objects.create(name=name, rulebook=document.book.key)
    try:
        yield from _fill(campaign, document, first, total)
        return campaign.seats.create(role=Role.GM)
    except BaseException:
        erase(campaign)
        raise


def _fill(campaign: Campaign, document: Document, first: int, total: int) -> Generator[float, None, None]:
    replay, breathe = Replay(campaign.id, document.book, first), breather()
    for item in document.log():
        if replay.count == total:
            raise Refusal(f"The file is damaged: it has more than the {total:,} entries that it should.")
        replay.take(item)
        breathe()
        if len(replay.rows.values) >= BATCH or replay.text >= BATCH_TEXT:
            _store(replay.rows)
            replay.text = 0
        yield replay.count / total
    if replay.count != total:
        raise Refusal(f"The file is damaged: it has {replay.count:,} of its {total:,} entries.")
    with within("The file is damaged"):
        _finish(replay, format_1=document.head["format"] == 1)


def _finish(replay: Replay, *, format_1: bool) -> None:
    """Format 1 had looser bounds, so what it left past them is cut to fit. A later file is refused."""
    rows, table, breathe = replay.rows, replay.table, breather()
    if not format_1 and (found := next(over_limits.corrections(table), None)):
        raise Refusal(found[1])
    correction = (
        saving.correcting_entry(rows.campaign, replay.book, table, replay.seq + 1) if format_1 else None
    )
    table = table.changed(correction.changes) if correction else table
    for key in sorted(replay.keys, key=age):
        if record := table.get(key):
            validation.sound(record)
        rows.add_record(key, record)
        breathe()
    trial_render.whole_table(replay.book, table)
    _store(rows.add_write(correction) if correction else rows)


def _store(rows: Rows) -> None:
    """In short transactions. Nobody can see the campaign yet, so even one entry may be split among them."""
    breathe, lot, text = breather(), Rows(rows.campaign), 0
    for model, row in rows.values:
        lot.values.append((model, row))
        # A row ends with its JSON, or with that and a seat, of which a restored character has none.
        text += len(row[-1] or row[-2])
        if len(lot.values) >= 2 * BATCH or text >= BATCH_TEXT:
            store.insert([lot])
            lot, text = Rows(rows.campaign), 0
            breathe()
    for key, bond in rows.bonds.items():
        lot.bonds[key] = bond
        if len(lot.bonds) >= BONDS_IN_A_BATCH:
            store.insert([lot])
            lot = Rows(rows.campaign)
            breathe()
    store.insert([lot])
    rows.values, rows.bonds = [], {}
