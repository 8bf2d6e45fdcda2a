"""Getting to a table, keeping a seat, and losing one."""

import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from campaigns import devices, links
from campaigns.models import Campaign, Knock, Pass
from campaigns.views.sign_in import WRONG_CODES_EACH
from combat.live.audience import SEAT_GONE
from combat.models import LogEntry
from combat.rules.refusal import Refusal
from tests.support.cast import Person


@pytest.fixture
def host(transactional_db):
    client = Client()
    assert client.get(links.seat_link(links.host_seat())).url == "/host/"
    return client


def test_the_host_creates_renames_and_deletes(host):
    form = {"name": "Night", "rulebook": "pressure", "pressure.massive_damage": "on"}
    gm = Person()
    gm.client = host
    gm.sit(host.post("/host/", form))
    assert "twice Severe" in gm.page("panel/reference")
    watcher, manage = gm.watch(), f"/host/campaign/{gm.seat.campaign_id}"
    host.post(manage, {"name": "Dawn"})
    assert "Dawn" in watcher.mirror.text
    assert "Dawn" in host.get("/host/").text
    host.post(manage, {"delete": ""})
    assert (Campaign.objects.count(), LogEntry.objects.count(), watcher.closed) == (0, 0, SEAT_GONE)


def test_a_campaign_needs_a_name(host):
    assert "Give the campaign a name" in host.post("/host/", {"name": " "}).text


def test_a_stranger_learns_nothing_and_creates_only_if_allowed(cast, settings):
    assert cast.campaign.name not in cast.stranger.get("/").text
    assert cast.stranger.post("/host/", {"name": "Mine"}).status_code == 403
    settings.ANYONE_CREATES = True
    assert cast.campaign.name not in cast.stranger.get("/host/").text
    assert cast.stranger.post("/host/", {"name": "Mine"}).status_code == 302


def test_the_short_code_forgives_case_and_spaces_and_guesses_are_throttled(cast):
    cache.clear()
    code = cast.campaign.code
    assert cast.stranger.post("/", {"code": f"{code[:3]} {code[3:]}".lower()}).url == cast.invitation
    statuses = [cast.stranger.post("/", {"code": "WRONG"}).status_code for _ in range(WRONG_CODES_EACH)]
    assert set(statuses) == {400}
    assert cast.stranger.post("/", {"code": code}).status_code == 429
    cache.clear()


def test_looking_at_an_invitation_claims_nothing_and_names_no_foe(cast):
    page = cast.stranger.get(cast.invitation, {"pick": cast.party[0].key}).text
    assert "Mira" in page
    assert "Troll" not in page
    assert cast.campaign.seats.count() == 1
    assert cast.stranger.post(cast.invitation, {"pick": cast.named("Bog Troll").key}).status_code == 409


def test_a_claimed_character_cannot_be_taken_until_freed(cast):
    key, watcher = cast.player.key, cast.player.watch()
    assert "just taken Mira" in cast.stranger.post(cast.invitation, {"pick": key}).text
    cast.gm.post(f"people/free/{key}")
    assert "no character yet" in watcher.mirror.text
    with pytest.raises(Refusal, match="Only the GM or their player"):
        cast.player.do("stress", targets=[key])
    assert cast.join(key).do("stress", targets=[key])


def test_one_phone_holds_several_characters_and_those_it_makes(cast):
    player, watcher = cast.player, cast.player.watch()
    assert player.client.post(cast.invitation, {"pick": cast.named("Fen").key}).url == player.home
    player.do("add_character", name="Quill")
    watcher.assert_current()
    assert [h.text for h in watcher.mirror.page.select(".sheet > header h2")] == ["Mira", "Fen", "Quill"]


def test_the_gm_sees_who_is_connected(cast):
    watcher = cast.gm.watch()
    assert cast.other
    cast.player.watch()
    watcher.assert_current()
    assert "1 of 2 phones" in watcher.mirror.text


def test_removing_a_player_revokes_everything_and_renews_the_invitation(cast):
    player, watcher, invitation = cast.player, cast.player.watch(), cast.invitation
    move = re.search(r"/move/[\w-]+", player.post("move").text)[0]
    cast.gm.post(f"people/remove/{player.seat.id}")
    assert (watcher.closed, player.get().status_code) == (SEAT_GONE, 403)
    assert [player.client.post(path, {"new": ""}).status_code for path in (move, invitation)] == [404, 404]
    with pytest.raises(Refusal, match="no longer at the table"):
        player.do("stress", targets=[player.key])


def test_a_move_link_works_once_for_ten_minutes_and_a_preview_does_not_spend_it(cast):
    def offer(client):
        return re.search(r"/move/[\w-]+", client.post(f"{cast.player.home}move").text)[0]

    link, tablet = offer(cast.player.client), Client()
    assert Client().get(link).status_code == 200
    assert tablet.post(link).url == cast.player.home
    assert tablet.get(cast.player.home).status_code == 200
    assert Client().post(link).status_code == 404
    link = offer(tablet)
    Pass.objects.filter(kind="move").update(created=timezone.now() - timedelta(minutes=11))
    assert Client().post(link).status_code == 404


@pytest.mark.parametrize(("answer", "status"), [("yes", 200), ("no", 403)])
def test_this_is_me_waits_for_the_gm(cast, answer, status):
    watcher, phone = cast.gm.watch(), Client()
    waiting = phone.post(cast.invitation, {"me": cast.player.key}).url
    knock = Knock.objects.get()
    assert str(knock.number) in phone.get(waiting).text
    assert f"{knock.number}  says it is  Mira" in watcher.mirror.text
    assert phone.get(cast.player.home).status_code == 403
    cast.gm.post(f"knocks/{knock.id}/{answer}")
    assert phone.get(cast.player.home).status_code == status
    assert "says it is" not in watcher.mirror.text


def test_a_co_gm_runs_the_table_but_cannot_remove_the_first(cast):
    cast.gm.post("people/add_gm")
    second = cast.by_link(cast.campaign.seats.filter(role="gm").latest("created"))
    assert second.do("fear", change=1)
    assert second.post(f"people/remove/{cast.gm.seat.id}").status_code == 404
    cast.gm.post(f"people/remove/{second.seat.id}")
    assert second.get().status_code == 403


def test_the_host_replaces_leaked_links(cast, host):
    old_gm, old_host = links.seat_link(cast.gm.seat), links.seat_link(links.host_seat())
    thief, watcher = Client(), cast.gm.watch()
    thief.get(old_host)
    host.post(f"/host/campaign/{cast.campaign.id}", {"replace_link": ""})
    host.post("/host/link")
    assert [Client().get(link).status_code for link in (old_gm, old_host)] == [404, 404]
    assert (watcher.closed, thief.get("/host/").status_code, host.get("/host/").status_code) == (
        SEAT_GONE,
        403,
        200,
    )


def test_cookies_are_stored_only_as_hashes_and_a_planted_one_is_replaced(cast):
    phone = Client()
    phone.cookies[devices.COOKIE] = "planted"
    phone.post(cast.invitation, {"new": ""})
    secret = phone.cookies[devices.COOKIE].value
    assert secret != "planted"
    assert secret not in str(list(Pass.objects.values()))
