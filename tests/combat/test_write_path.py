"""Commit before broadcast, command ids, one order, and the log."""

import re
import threading

import pytest
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

from combat.history import log, store, together
from combat.live import rooms
from combat.live.drafts import Draft
from combat.live.rate_limit import NotNow
from combat.models import LogEntry
from combat.rules.refusal import Refusal


def test_a_command_sent_twice_lands_once(cast):
    first = cast.gm.do("fear", command_id="one", change=1)
    assert cast.gm.do("fear", command_id="one", change=1) == first
    assert cast.table.get("fear").held == 5


def test_a_retried_answer_is_acknowledged_though_its_prompt_is_gone(cast):
    key = cast.player.key
    prompt = cast.gm.do("hit", targets=[key], amount=9).seq
    first = cast.player.do("answer", command_id="one", who=key, prompt=prompt, slots=1)
    assert cast.player.do("answer", command_id="one", who=key, prompt=prompt, slots=1) == first
    with pytest.raises(Refusal, match="no longer waiting"):
        cast.gm.do("answer", who=key, prompt=prompt, slots=0)


def test_nothing_is_shown_that_was_not_stored(cast, monkeypatch):
    watcher, before = cast.gm.watch(), cast.table.records
    seen = len(watcher.received)

    def full(database, rows):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(store, "write_rows", full)
    with pytest.raises(NotNow, match="Not saved"):
        cast.gm.do("fear", change=1)
    assert (len(watcher.received), cast.table.records) == (seen, before)


def test_what_was_drawn_during_a_sync_that_fails_leaves_no_trace(cast, monkeypatch):
    watchers, key = [cast.gm.watch(), cast.player.watch()], cast.player.key
    seen, before = [len(watcher.received) for watcher in watchers], cast.table.records
    drawn, begin = threading.Event(), Draft.begin

    def failing_sync(database):
        assert drawn.wait(10)
        raise OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(Draft, "begin", lambda draft: (begin(draft), drawn.set()))
        patch.setattr(BaseDatabaseWrapper, "_commit", failing_sync)
        with pytest.raises(NotNow, match="Not saved"):
            cast.gm.do("hit", targets=[key], amount=9, direct=True)
    assert ([len(watcher.received) for watcher in watchers], cast.table.records) == (seen, before)
    cast.gm.do("hit", targets=[key], amount=9, direct=True)
    for watcher in watchers:
        watcher.assert_current()


def test_the_rows_hold_what_the_room_holds(cast):
    cast.gm.do("hit", targets=[cast.named("Mira").key], amount=9)
    cast.gm.do("remove", who=cast.named("Fen").key)
    stored = store.load(cast.campaign.id, cast.book)
    assert stored.records == cast.table.records
    assert list(stored.characters) == list(cast.table.characters)


def test_a_room_that_another_process_overtook_catches_up_before_it_writes(cast):
    watcher = cast.gm.watch()
    behind = rooms._open.pop(cast.campaign.id)
    cast.gm.do("fear", change=2)
    rooms._open[cast.campaign.id] = behind
    cast.gm.do("fear", change=1)
    assert cast.table.get("fear").held == 7
    watcher.assert_current()


def test_the_log_is_paged_to_its_first_entry(cast):
    for number in range(log.PAGE + 5):
        cast.gm.do("rename", who=cast.party[0].key, name=f"Name {number}")
    first = cast.gm.page("log")
    second = cast.gm.page(re.search(r'hx-get="(log/\d+[^"]*)"', first)[1])
    assert len(set(re.findall(r"<b>Name (\d+)", first + second))) == log.PAGE + 5
    assert "Show earlier" not in second
    assert list(LogEntry.objects.order_by("id").values_list("seq", flat=True)) == list(range(1, log.PAGE + 7))


def test_viewers_cost_no_rendering(cast, monkeypatch):
    from combat.screens.pieces import Screens

    def renders():
        drawn = []
        with monkeypatch.context() as patch:
            render = Screens._render
            patch.setattr(
                Screens, "_render", lambda *args, **more: drawn.append(args[2]) or render(*args, **more)
            )
            cast.gm.do("stress", targets=[cast.player.key])
        return sorted(drawn)

    cast.gm.watch(), cast.player.watch(), cast.other.watch()
    few = renders()
    for _ in range(5):
        cast.join().watch()
    assert renders() == few


def test_tables_that_are_behind_together_each_get_their_own_entries(cast, monkeypatch):
    monkeypatch.setattr(together, "MOST_A_TRIP", 2)
    scenes = []
    for change in (1, 1, -1):
        scenes.append(rooms.scene_for(cast.gm.seat))
        cast.gm.do("fear", change=change)
    behind = [store.Behind(cast.campaign.id, cast.book, scene.table, scene.seq, 2) for scene in scenes]
    found = store.since([behind[0]._replace(campaign="another"), *behind])
    assert [[changes["fear"].held for _, changes in missed] for missed in found] == [[], [5, 6], [6, 5], [5]]
