"""Export, restore and export again."""

import gzip
import json
import random
import time
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns import links
from combat.history import log, store
from combat.history.undo import Entangled
from combat.history.versions import of as versions_of
from combat.live import rooms
from combat.models import Version
from combat.rules import over_limits
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from tests.support import story
from tests.support.carrying import Restored, body, export
from tests.support.monkey import Monkey
from tests.support.patches import in_wholes
from transfer.files import saving


def played(cast):
    def do(command, **args):
        return cast.gm.do(command, **args).seq

    return story.tell(cast.book.key, [character.key for character in cast.party], do)


def versions(cast):
    rows = Version.objects.filter(campaign=cast.campaign).values_list("seq", "key", "state")
    return {(seq, key): state if state in Version.MARKERS else json.loads(state) for seq, key, state in rows}


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_a_restored_campaign_is_the_same_and_plays_on(cast_for, rulebook, monkeypatch):
    monkeypatch.setattr(saving, "BATCH", 4)
    cast = cast_for(rulebook)
    seats, unhurt = [cast.gm.seat, cast.player.seat], cast.party[0].sheet
    told = played(cast)
    assert cast.party[0].sheet.prompt or rulebook not in ("thresholds", "pressure", "chains")
    assert [*cast.table.of_kind("gate")]
    assert [*cast.table.of_kind("bond")]

    file = export(cast.gm)
    copy = Restored(file)
    assert json.loads(export(copy.gm)) == json.loads(file)
    assert copy.table.records == cast.table.records == store.load(copy.campaign.id, cast.book).records
    assert versions(copy) == versions(cast)

    for secret in (cast.campaign.invitation, cast.campaign.code, *(seat.id for seat in seats)):
        assert secret not in file.decode()
    assert links.seat_link(copy.gm.seat) != links.seat_link(cast.gm.seat)
    assert copy.invitation != cast.invitation

    screen = copy.player.watch()
    copy.gm.do("undo", seq=told.hit)
    assert copy.party[0].sheet == unhurt != cast.party[0].sheet
    with pytest.raises(Entangled, match="casts a Gate"):
        copy.gm.do("undo", seq=told.died)
    screen.assert_current()


def test_a_campaign_in_which_someone_is_dying_is_restored(cast_for):
    cast = cast_for("hellsgate")
    for text in ("99 basic", "two basic"):
        cast.gm.do("call", targets=[cast.named("Tamsin").key], text=text)
    assert Restored(export(cast.gm)).named("Tamsin").sheet.health == (-3, 33)


def history(cast):
    """Every entry, less what is of its own server alone, and every version of every record."""
    campaign, last = cast.campaign.id, rooms.scene_for(cast.gm.seat).seq
    entries = [replace(e, command="", seat="", seating=False) for e in log.at(campaign, range(last + 1))]
    spans = {key: (0, last) for entry in entries for key in entry.changed}
    return entries, versions_of(campaign, RULEBOOKS[cast.campaign.rulebook], spans)


def undo_at_random(cast, chance):
    """Any of the latest entries, in either way."""
    last = rooms.scene_for(cast.gm.seat).seq
    way = chance.choice([{"only": True}, {"only": True}, {"through": last}])
    cast.gm.do("undo", seq=last - chance.randrange(8), **way)


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_whatever_play_and_undo_can_reach_exports_and_restores(cast_for, rulebook):
    # A smaller seed is no simpler a game, so there is nothing to shrink.
    @settings(max_examples=2, phases=[Phase.generate])
    @given(st.integers())
    def play(seed):
        cast, chance = cast_for(rulebook), random.Random(seed)
        monkey = Monkey(chance)
        switches = {"ten_count_seconds": 600} if rulebook == "hellsgate" else {"spirit_realm": True}
        cast.gm.do("set_switches", switches=switches)
        for _ in range(20):
            monkey.look(rooms.scene_for(cast.gm.seat))
            for name, args in [monkey.command() for _ in range(8)]:
                with suppress(Refusal):
                    cast.gm.do(name, **args)
            with suppress(Refusal):
                undo_at_random(cast, chance)
        assert not [fault for _, fault in over_limits.corrections(cast.table)]
        file = export(cast.gm)
        assert json.loads(file)["entries"] > 20
        copy = Restored(file)
        assert copy.table.records == cast.table.records
        assert history(copy) == history(cast)
        assert "Recap" in copy.gm.page("recap")

    play()


def test_an_open_prompt_is_answered_after_a_restore(cast):
    hit = played(cast).hit
    copy = Restored(export(cast.gm))
    copy.player.do("answer", who=copy.player.key, prompt=hit, slots=1)
    assert (copy.party[0].sheet.hp_left, copy.party[0].sheet.slots_free) == (4, 2)


def test_a_tag_team_is_finished_after_a_restore_and_its_choice_undone(cast):
    first, second = (hero.key for hero in cast.party[:2])
    cast.gm.do("hope", who=first, change=3)
    began = cast.player.do("tag_team", who=first, ally=second).seq
    for who in (first, second):
        cast.gm.do("swing", who=who, targets=[cast.named("Bog Troll").key], dice="12 11")
    copy = Restored(export(cast.gm))
    before = copy.table.records
    chosen = copy.player.do("choose_roll", who=first, prompt=began, of=second)
    assert copy.named("Bog Troll").sheet.hp_marked > 0
    copy.gm.do("undo", seq=chosen.seq)
    assert {key: copy.table.get(key) for key in before} == before


def test_a_ten_count_that_ran_out_on_the_way_ends_on_arrival(cast_for, monkeypatch):
    cast = cast_for("hellsgate")
    cast.gm.do("call", targets=[cast.party[0].key], text="99 pummel")
    assert cast.party[0].status == "unconscious"
    file, later = export(cast.gm), time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert Restored(file).party[0].sheet.hp_now == 1


def test_a_file_that_an_editor_has_laid_out_anew_restores(cast):
    played(cast)
    file = export(cast.gm)
    laid_out = json.dumps(json.loads(file), indent=40, sort_keys=True).replace("\n", "\r\n")
    assert len(laid_out) > 128 * 1024
    assert json.loads(export(Restored(laid_out.encode("utf-8-sig")).gm)) == json.loads(file)


def test_an_export_is_of_one_moment_though_play_goes_on(cast):
    before = export(cast.gm)
    begun = cast.gm.client.get(f"{cast.gm.home}export/campaign.json", headers={"Accept-Encoding": "gzip"})
    played(cast)
    assert gzip.decompress(body(begun)) == before


def test_a_long_log_makes_the_trip_with_progress_while_another_table_plays(server):
    gm, host = server.sample(), server.host()
    with gm.connect() as wire:
        mira = gm.keys()["Mira"]
        for command in ("mark", "clear"):
            wire.do(command, targets=[mira], track="hp")
        long = gm.get(f"{gm.home}export/campaign.json").json()
        first, *pair = long["log"]
        long |= {"entries": 3000, "log": [first, *(pair[seq % 2] | {"seq": seq} for seq in range(2, 3001))]}
        headers = {"X-CSRFToken": gm.http.cookies["csrftoken"]}
        packed, percents = gzip.compress(json.dumps(long).encode()), []
        with gm.http.stream("POST", "/host/restore", content=packed, headers=headers) as answer:
            for report in map(json.loads, answer.iter_lines()):
                if not percents:
                    assert "error" not in wire.do("stress", targets=[mira])
                percents.append(report.get("percent", 100))
    assert len(percents) > 20
    assert percents == sorted(percents)
    host.sit(host.get(report["link"]))
    assert in_wholes(host.get(f"{host.home}export/campaign.json").content) == in_wholes(json.dumps(long))
