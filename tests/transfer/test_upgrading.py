"""A campaign from before moves, played on with patches over one reading of its text, opened with another."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from msgspec.json import encode

from campaigns.models import Character
from combat.history import store, versions
from combat.history.entries import Entry
from combat.rules.thresholds.reading import upgrading
from tests.support.carrying import Restored, export, reports
from tests.support.cast import Cast

SPIT = "Targets must succeed on an Agility Reaction Roll (12) or take 1d6 magic damage and are Restrained."
# What the first release of format 2 stored: the old record whole, and then patches over its reading.
PLAYED = (
    [
        ["sheet.features.0.move.reaction.difficulty", 15],
        ["sheet.features.0.move.reaction.failure.conditions", 0, 0, ["Restrained"]],
        ["sheet.features.0.corrected", True],
    ],
    [["sheet.hp_marked", 2]],
)
MOVE = {"reaction": {"trait": "agility", "difficulty": 15, "failure": {"conditions": ["Restrained"]}}}


def toad(key, hp_marked=0, **feature):
    features = [{"name": "Spit", "text": SPIT, "id": "i0"} | feature]
    sheet = {"sheet": "foe", "hp_marked": hp_marked, "features": features}
    return {"key": key, "name": "Toad", "foe": True, "sheet": sheet}


def read_nothing(monkeypatch):
    read = upgrading.read_feature
    monkeypatch.setattr(upgrading, "read_feature", lambda name, text, foe: read(name, "Damp.", foe=foe))


class Old(Cast):
    """It is written behind the back of any room."""

    def __init__(self, *patches):
        super().__init__("thresholds")
        self.first = store.last_seq(self.campaign.id) + 1
        self.key, rows = f"character-{self.first}", store.Rows(self.campaign.id)
        for seq, state in enumerate((toad(self.key), *patches), self.first):
            entry = Entry(seq=seq, command=f"old {seq}", name="old", at=1, changed=(self.key,))
            rows.add_entry(entry, {self.key: json.dumps(state)}, ())
        store.insert([rows])
        now = toad(self.key, 2, move=MOVE, corrected=True, voice="foe") if patches else toad(self.key)
        Character.objects.create(campaign=self.campaign, key=self.key, playable=False, state=json.dumps(now))

    def migrate(self):
        import_module("combat.migrations.0003_upgrade_records").upgrade_records(apps, None)

    def assert_sound(self):
        """The history ends in the table, and so does a restored export."""
        last = store.last_seq(self.campaign.id)
        assert versions.at(self.campaign.id, self.book, [self.key], last)[self.key] == self.named("Toad")
        assert Restored(export(self.gm)).table.records == self.table.records


@pytest.mark.parametrize("reads", [True, False])
def test_a_database_keeps_the_move_that_was_played_with(transactional_db, monkeypatch, reads):
    old = Old(*PLAYED)
    if not reads:
        read_nothing(monkeypatch)
    old.migrate()
    old.assert_sound()
    old.gm.do("undo", seq=old.gm.do("remove", who=old.key).seq)
    assert json.loads(encode(old.named("Toad").sheet.features[0].move)) == MOVE
    old.gm.do("undo", seq=old.first + 2, only=True)
    assert old.named("Toad").sheet.hp_marked == 0
    old.assert_sound()


def test_once_migrated_no_later_reading_changes_a_campaign(transactional_db, monkeypatch):
    old = Old()
    old.migrate()
    old.gm.do("correct_move", who=old.key, id="i0", reaction={"difficulty": 15})
    read_nothing(monkeypatch)
    old.assert_sound()
    assert store.load(old.campaign.id, old.book).get(old.key).sheet.features[0].move.damage.dice == "1d6"


def test_text_that_gave_no_move_is_not_read_again_beneath_its_patches(transactional_db, monkeypatch):
    old = Old()
    with monkeypatch.context() as patched:
        read_nothing(patched)
        old.migrate()
    old.gm.do("mark", targets=[old.key], track="hp", amount=1)
    old.assert_sound()


def test_a_file_does_not_double_a_correction_that_is_now_read(transactional_db):
    copy = Restored(export(Old(*PLAYED).gm))
    reaction = copy.named("Toad").sheet.features[0].move.reaction
    assert (reaction.difficulty, reaction.failure.conditions) == (15, ("Restrained",))
    assert Restored(export(copy.gm)).table.records == copy.table.records


def test_a_file_restores_though_a_corrected_part_is_no_longer_read(transactional_db, monkeypatch):
    file = export(Old(*PLAYED).gm)
    read_nothing(monkeypatch)
    copy = Restored(file)
    assert copy.named("Toad").sheet.hp_marked == 2
    assert Restored(export(copy.gm)).table.records == copy.table.records


def test_any_other_patch_of_an_old_record_must_still_fit(transactional_db):
    file = export(Old([["sheet.features.7.used", 1]]).gm)
    assert "sheet.features.7.used" in reports(file)[-1]["error"]
