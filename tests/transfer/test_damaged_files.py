"""A file that is damaged, hand-edited, foreign or newer is refused with its cause, and leaves nothing."""

import gzip
import json
from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone

from campaigns.models import Campaign, Character
from combat.models import LogEntry, TableRecord, Version
from combat.rules.refusal import Refusal
from tests.support.carrying import Restored, export, reports
from tests.support.patches import in_wholes
from transfer.files import limits, restoring

MARKUP = '"><img src=x>'


def rows():
    return [model.objects.count() for model in (Campaign, Character, LogEntry, TableRecord, Version)]


def played(cast):
    for _ in range(3):
        cast.gm.do("stress", targets=[cast.party[0].key])
    return export(cast.gm)


def played_in_wholes(cast):
    return json.dumps(in_wholes(played(cast))).encode()


def assert_refused(file, cause):
    before = rows()
    assert cause in reports(file)[-1].get("error", "restored")
    assert rows() == before


def edited(file, *path, to):
    document = holder = json.loads(file)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = to
    return json.dumps(document).encode()


def test_what_is_not_a_campaign_is_named(cast):
    file = played(cast)
    for foreign in (
        b"",
        b"name,hp\nRat,1",
        b"[]",
        b"{}",
        b'{"log": []}',
        b"\x89PNG\xff",
        b'{"a":' + b"[" * 99_999,
    ):
        assert_refused(foreign, "not a file that Scathe saved")
    assert_refused(cast.gm.get(f"export/{cast.party[0].key}.json").content, "holds one character")
    assert_refused(edited(file, "format", to=3), "A newer Scathe saved that file, in format 3")
    assert_refused(edited(file, "game", to="chess"), "rulebook that this server lacks: 'chess'")
    assert_refused(edited(file, "campaign", to=""), "Name must be text of 1 to 60")


def test_a_file_that_is_cut_or_too_large_is_refused(cast, monkeypatch):
    monkeypatch.setattr(restoring, "BATCH", 1)
    file = played(cast)
    assert_refused(file[:-40], "breaks off at line 5")
    assert_refused(file + b"{}", "breaks off")
    assert_refused(edited(file, "entries", to=5), "it has 4 of its 5 entries")
    assert_refused(edited(file, "entries", to=3), "more than the 3 entries")
    assert_refused(edited(file, "entries", to=500_001), "at most 500,000 can be restored")
    monkeypatch.setattr(limits, "MOST_MEGABYTES", 1)
    assert_refused(file.replace(b"\n", b" " * 300_000), "larger than 1 MB")


def test_a_hand_edited_entry_is_named(cast):
    file = played(cast)
    edits = {
        "seq": (7, "out of order"),
        "at": (float("nan"), "its time is wrong"),
        "undoes": ([4], "does not come before it"),
        "name": ("x" * 41, "its name"),
        "lines": ([{"text": "hi", "about": MARKUP}], "cannot be the key"),
        "relied_on": (["character-99"], "cannot be the key"),
        "changed": ({"dragon-1": None}, "no such kind of record"),
    }
    for field, (value, cause) in edits.items():
        assert_refused(edited(file, "log", 2, field, to=value), cause)
    patches = [
        ([["sheet.luck", 1]], "there is no 'sheet.luck' to change"),
        ([["sheet.armors.7.marked", 1]], "there is no"),
        ([["sheet.conditions", 3, 9, []]], "there is no"),
        ([["sheet.hp", "six"]], "sheet.hp cannot be 'six'"),
        ([["key", "character-1"]], "another key"),
        ([["notes", "\0"]], "is not text"),
        ([7], "is not an edit"),
    ]
    for patch, cause in patches:
        assert_refused(edited(file, "log", 2, "changed", cast.party[0].key, to=patch), cause)
    assert_refused(edited(file, "log", 2, "changed", to={"character-2": []}), "before it is there")
    assert_refused(edited(file, "log", 2, to=7), "Entry 3 of the file is damaged")
    assert_refused(file.replace(cast.party[0].key.encode(), b"character-1' onclick='x"), "cannot be the key")


def test_hand_edited_values_are_refused_in_any_version(cast):
    file, key = played_in_wholes(cast), cast.party[0].key
    edits = [
        (("sheet", "hp"), 10**12, "'hp' is 1000000000000, which no game reaches"),
        (("sheet", "hp"), "six", "sheet.hp cannot be 'six'"),
        (("notes",), "\0", "is not text"),
        (("notes",), "\ud800", "is not text"),
        (("key",), MARKUP, "another key"),
    ]
    for entry in (1, 3):
        for path, value, cause in edits:
            assert_refused(edited(file, "log", entry, "changed", key, *path, to=value), cause)


def test_a_value_past_its_bound_is_refused_in_the_present_and_no_undo_brings_one_back(cast):
    file, key = played_in_wholes(cast), cast.party[0].key
    edits = [
        (("sheet", "hp"), 9000, "Mira cannot have HP at 9,000"),
        (("sheet", "stress_marked"), 90_000, "Mira cannot have Stress marked at 90,000"),
        (("sheet", "hp_marked"), 7, "Mira cannot have HP marked at 7"),
        (("name",), "x" * 61, "more than 60 characters in name"),
    ]
    for path, value, cause in edits:
        assert_refused(edited(file, "log", 3, "changed", key, *path, to=value), cause)
        copy = Restored(edited(file, "log", 2, "changed", key, *path, to=value))
        with pytest.raises(Refusal, match=f"cannot be undone now.*{cause}"):
            copy.gm.do("undo", seq=4)


def test_markup_in_text_stays_text(cast):
    file, key = played_in_wholes(cast), cast.party[0].key
    file = edited(file, "log", 3, "lines", to=[{"text": MARKUP, "name": MARKUP}])
    file = edited(file, "log", 3, "changed", key, "name", to=MARKUP)
    file = edited(file, "log", 3, "changed", key, "sheet", "conditions", to=[MARKUP])
    copy = Restored(edited(file, "campaign", to=MARKUP))
    for page in (
        copy.gm.page(),
        copy.player.page(),
        copy.gm.page("paper"),
        copy.gm.page(f"panel/edit/{key}"),
    ):
        assert "&lt;img" in page
        assert "<img" not in page


def test_a_restore_that_is_given_up_or_cut_off_leaves_nothing(cast, monkeypatch):
    monkeypatch.setattr(restoring, "BATCH", 1)
    file, before = played(cast), rows()
    steps = restoring.restore(BytesIO(file))
    assert [next(steps), next(steps)] == [0.25, 0.5]
    other = restoring.restore(BytesIO(file))
    next(other)
    assert_refused(file, "busy restoring other campaigns")
    steps.close()
    other.close()
    assert rows() == before

    crashed = Campaign.objects.create(name="Cut off", rulebook="thresholds")
    Campaign.objects.update(created=timezone.now() - timedelta(days=2))
    Restored(file)
    assert not Campaign.objects.filter(id=crashed.id).exists()
    assert Campaign.objects.count() == 2


def test_only_someone_who_may_create_campaigns_restores(cast):
    packed = gzip.compress(export(cast.gm))
    for client in (cast.stranger, cast.gm.client):
        assert client.post("/host/restore", packed, content_type="application/gzip").status_code == 403
