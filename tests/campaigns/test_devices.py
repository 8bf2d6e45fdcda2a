"""Which devices hold a seat, and what is left to someone who has lost theirs."""

import re

from django.test import Client

from campaigns import links
from campaigns.models import Knock, Role
from combat.live.audience import SEAT_GONE
from tests.support.carrying import code_of
from tests.support.mirror import parse

IPHONE = {
    "User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile Safari/604.1"
}


def knock(cast, key):
    phone = Client(headers=IPHONE)
    phone.post(cast.invitation, {"me": key})
    return phone


def offer_move(person):
    return re.search(r"/move/[\w-]+", person.post("move").text)[0]


def test_this_is_me_signs_the_old_phone_out_and_both_are_told(cast):
    old, desk, unused = cast.player.watch(), cast.gm.watch(), offer_move(cast.player)
    knock(cast, cast.player.key)
    assert "Their phone is still connected" in desk.mirror.text
    cast.gm.post(f"knocks/{Knock.objects.get().id}/yes")
    assert (old.closed, cast.player.get().status_code) == (SEAT_GONE, 403)
    assert "played on another device now" in cast.player.get().text
    assert "the old one signed out" in desk.mirror.text
    assert cast.player.client.post(unused).status_code == 404
    assert [li.span.text for li in parse(cast.gm.page("people")).select(f"#seat-{old.seat} .devices li")] == [
        "Safari on iPhone · just now"
    ]


def test_this_is_me_ends_the_tokens_that_the_old_phone_made(cast):
    token = re.search(r"Bearer ([\w-]+)", cast.player.post("tokens", {"name": "Bot"}).text)[0]
    assert Client().get("/api/table", headers={"Authorization": token}).status_code == 200
    knock(cast, cast.player.key)
    cast.gm.post(f"knocks/{Knock.objects.get().id}/yes")
    assert Client().get("/api/table", headers={"Authorization": token}).status_code == 401


def test_a_move_signs_the_old_phone_out_unless_both_are_kept(cast):
    player, desk, tablet = cast.player, cast.gm.watch(), Client()
    player.client.post(offer_move(player))
    tablet.post(offer_move(player), {"both": ""})
    assert player.get().status_code == 200
    assert "Mira’s player adds another device" in desk.mirror.text
    Client().post(offer_move(player))
    assert (player.get().status_code, tablet.get(player.home).status_code) == (403, 200)
    assert "Mira’s player moves to another device" in desk.mirror.text


def test_the_gm_signs_out_one_device_and_the_seat_stays(cast):
    phone = cast.player.watch()
    assert f"people/sign_out/{phone.pass_id}" in cast.gm.page("people")
    cast.gm.post(f"people/sign_out/{phone.pass_id}")
    assert phone.closed == SEAT_GONE
    assert "This device was signed out" in cast.player.get().text
    assert cast.player.seat.characters.count() == 1


def test_returning_players_are_approved_together_but_not_the_doubtful_or_the_unseen(cast):
    keys = [character.key for character in cast.party]
    seats = [cast.join(key) for key in keys[:4]]
    seats[2].watch()
    desk, phones = cast.gm.watch(), [knock(cast, key) for key in (*keys[:4], keys[3])]
    desk.assert_current()
    assert "Approve all 2" in desk.mirror.text
    seen = desk.mirror.page.select_one("#returning [name=seen]")["value"]
    latecomer = knock(cast, keys[0])
    cast.gm.post("knocks/yes", {"seen": seen})
    statuses = [phone.get(seat.home).status_code for phone, seat in zip(phones, seats, strict=False)]
    assert statuses == [200, 200, 403, 403]
    assert latecomer.get(seats[0].home).status_code == 403


def test_a_co_gm_keeps_nothing_to_come_back_by(cast):
    cast.gm.post("people/add_gm")
    cast.gm.post("people/add_gm")
    second = cast.by_link(cast.campaign.seats.filter(role=Role.GM).latest("created"))
    assert re.findall(r"/k/[^\"]+", second.page("people")) == [links.seat_link(second.seat)]
    assert second.post("people/add_gm").status_code == 403
    assert second.post(f"people/sign_out/{cast.gm.watch().pass_id}").status_code == 404
    known = [links.seat_link(second.seat), cast.invitation, code_of(second, cast.party[0].key)]
    known.append(re.search(r"/k/[^\"]+", second.post("displays/display").text)[0])
    cast.gm.post(f"people/remove/{second.seat.id}")
    pages = [Client().get(link) for link in known]
    assert [page.status_code for page in pages] == [404, 404, 200, 404]
    assert "ask the GM" in pages[2].text


def test_removing_a_player_spoils_their_sheets_and_nobody_elses(cast):
    keys = [character.key for character in cast.party[:3]]
    own, once_theirs, others = (code_of(cast.gm, key) for key in keys)
    cast.player.client.post(cast.invitation, {"pick": keys[1]})
    cast.gm.post(f"people/free/{keys[1]}")
    assert "Play " in Client().get(once_theirs).text
    cast.gm.post(f"people/remove/{cast.player.seat.id}")
    assert "You have left this table" in cast.player.get().text
    for client, code in ((Client(), own), (Client(), once_theirs), (cast.player.client, others)):
        assert client.post(code).url.startswith("/waiting/")
    assert Client().post(others).url.startswith("/s/")
    assert Client().post(code_of(cast.gm, keys[0])).url.startswith("/s/")


def test_renewing_the_invitation_spoils_every_sheet(cast):
    code = code_of(cast.gm, cast.party[0].key)
    cast.gm.post("people/renew")
    assert Client().post(code).url.startswith("/waiting/")
