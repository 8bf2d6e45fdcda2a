"""What a campaign costs to store, and that its export always fits what restore accepts."""

import json

import pytest
from django.db import connection
from django.db.models import Sum
from django.db.models.functions import Length
from django.test.utils import CaptureQueriesContext

from campaigns import erasing
from campaigns.models import Campaign
from combat.history import store, versions
from combat.live import rooms
from combat.models import LogEntry, Version
from tests.support.carrying import Restored, body, export
from transfer.files import limits, saving


def tap(cast, times):
    key = cast.party[0].key
    return [cast.gm.do(("mark", "clear")[n % 2], targets=[key], track="hp") for n in range(times)]


def test_a_tap_stores_what_changed_and_every_version_reads_back(cast):
    key = cast.party[0].key
    for number in range(20):
        cast.gm.do("add_feature", who=key, feature={"name": f"Knack {number}", "text": "Lore. " * 80})
    taps, after = [], []
    for _ in range(20):
        for name in ("mark", "clear"):
            taps.append(cast.gm.do(name, targets=[key], track="hp").seq)
            after.append(cast.table.get(key))
    sizes = Version.objects.filter(seq__in=taps).aggregate(size=Sum(Length("state")))
    assert sizes["size"] < 600 * len(taps)
    read = versions.each_at(cast.campaign.id, cast.book, [(key, seq) for seq in taps])
    assert list(read.values()) == after


def test_a_table_is_loaded_as_of_its_seq_though_another_process_writes_on(cast):
    scene = rooms.scene_for(cast.gm.seat)
    cast.gm.do("hit", targets=[cast.party[0].key], amount=15)
    cast.gm.do("add_foe", name="Gate Ogre")
    table = store.load(cast.campaign.id, cast.book, scene.seq)
    assert table.records == scene.table.records
    for _, changes in store.since([store.Behind(cast.campaign.id, cast.book, table, scene.seq, 10)])[0]:
        table = table.changed(changes)
    assert table.records == cast.table.records


@pytest.mark.parametrize("limit", [("MOST_ENTRIES", 12), ("MOST_MEGABYTES", 0.1)])
def test_a_log_too_long_for_one_file_is_folded_at_its_oldest_end(cast, monkeypatch, limit):
    for number in range(50):
        cast.gm.do("set_notes", who=cast.party[1].key, notes=f"{number} {'lore ' * 390}")
    last = tap(cast, 3)[-1]
    monkeypatch.setattr(limits, *limit)
    monkeypatch.setattr(saving, "STRETCH", 5)
    file = export(cast.gm)
    assert 1 < json.loads(file)["first"] < last.seq - 5
    copy = Restored(file)
    assert copy.table.records == cast.table.records
    assert "were too many for one file" in body(copy.gm.get("export/log.csv")).decode()
    assert "Mira" in copy.gm.page("recap")
    assert Restored(export(copy.gm)).table.records == cast.table.records
    copy.gm.do("undo", seq=last.seq)
    assert copy.party[0].sheet.hp_marked == 0


def test_a_large_entry_is_written_in_parts(cast, monkeypatch):
    monkeypatch.setattr(saving, "PART", 1000)
    file = export(cast.gm)
    assert sum("part" in item for item in json.loads(file)["log"]) > 3
    assert Restored(file).table.records == cast.table.records


def test_a_campaign_is_deleted_in_short_transactions_and_its_screens_close(cast, monkeypatch):
    monkeypatch.setattr(erasing, "BATCH", 5)
    watcher = cast.player.watch()
    tap(cast, 20)
    with CaptureQueriesContext(connection) as queries:
        erasing.erase(cast.campaign)
    deletions = [q for q in queries if q["sql"].startswith(f'DELETE FROM "{LogEntry._meta.db_table}"')]
    assert len(deletions) > 4
    assert [model.objects.count() for model in (Campaign, LogEntry, Version)] == [0, 0, 0]
    assert watcher.closed
