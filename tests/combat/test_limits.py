"""Each stated limit refuses clearly, and changes nothing."""

import pytest
from asgiref.sync import async_to_sync

from campaigns.views import joining
from combat.live import rooms
from combat.live.rate_limit import BURST_SECONDS, NotNow
from combat.rules.fields import MOST_CHARACTERS
from combat.rules.refusal import Refusal


def test_a_campaign_holds_500_characters(cast):
    sheet, room = cast.party[0].sheet, MOST_CHARACTERS - len(list(cast.table.characters))
    rooms.run(cast.campaign.id, "fill", lambda turn: [turn.add(f"Extra {n}", sheet) for n in range(room - 1)])
    with pytest.raises(Refusal, match="at most 500 characters"):
        cast.gm.do("add_foe", name="Rat", count=2)
    cast.gm.do("add_foe", name="Rat")
    assert len(list(cast.table.characters)) == MOST_CHARACTERS


def test_a_seat_that_sends_too_fast_is_told_to_wait_and_others_are_not(cast, settings, monkeypatch):
    player = cast.player
    settings.COMMANDS_PER_SECOND = 2
    monkeypatch.setattr("combat.live.rate_limit.time", type("Stopped", (), {"monotonic": lambda: 0.0}))
    for _ in range(2 * BURST_SECONDS + 1):
        cast.gm.do("fear", change=1)
    with pytest.raises(NotNow, match="at most 2 commands a second"):
        cast.gm.do("fear", change=1)
    assert player.do("stress", targets=[player.key])


def test_previews_have_a_rate_of_their_own(cast, settings, monkeypatch):
    seat, hit = cast.player.seat.id, {"targets": [cast.player.key], "amount": 3}
    preview = async_to_sync(rooms._open[cast.campaign.id].preview)
    settings.COMMANDS_PER_SECOND = 2
    monkeypatch.setattr("combat.live.rate_limit.time", type("Stopped", (), {"monotonic": lambda: 0.0}))
    for _ in range(2 * BURST_SECONDS + 1):
        assert preview(seat, "hit", hit).lines
    with pytest.raises(NotNow, match="at most 2 previews a second"):
        preview(seat, "hit", hit)
    assert cast.player.do("hit", **hit)


def test_text_has_a_length(cast):
    with pytest.raises(Refusal, match="1 to 60 characters"):
        cast.gm.do("rename", who=cast.party[0].key, name="x" * 61)
    with pytest.raises(Refusal, match="at most 2000 characters"):
        cast.gm.do("set_notes", who=cast.party[0].key, notes="x" * 2001)


def test_a_campaign_has_only_so_many_seats(cast, monkeypatch):
    monkeypatch.setattr(joining, "MOST_SEATS", 1)
    assert "no seat left" in cast.stranger.post(cast.invitation, {"new": ""}).text
    assert cast.campaign.seats.count() == 1
