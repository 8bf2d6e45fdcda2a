"""The TV and the stream view: their links, what they show, and who sees the invitation."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns import erasing, links
from campaigns.models import Pass
from combat.live.audience import SEAT_GONE
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from tests.support.cast import Person
from tests.support.displays import ROLES, screen
from tests.support.mirror import parse


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_a_screen_follows_the_table_and_offers_nothing_to_press(cast_for, rulebook, role):
    cast = cast_for(rulebook)
    watcher = screen(cast, role).watch()
    cast.gm.do("rename", who=cast.party[0].key, name="<i>Odo</i>")
    foe = next(c for c in cast.table.characters if c.foe and not c.hidden)
    cast.gm.do("rename", who=foe.key, name="Gate Ogre")
    assert "<i>Odo</i>" in watcher.mirror.text
    assert "Gate Ogre" in watcher.mirror.page.find(id="foes").text
    assert not watcher.mirror.page.select("#screen :is(button, input, a)")
    watcher.assert_current()

    cast.gm.do("hide", who=foe.key)
    assert "Gate Ogre" not in watcher.mirror.text
    watcher.assert_current()


@pytest.mark.parametrize("role", ROLES)
def test_a_screen_can_only_look(cast, role):
    shown = screen(cast, role)
    with pytest.raises(Refusal, match="only shows"):
        shown.do("show_invitation")
    for path in ("recap", "log", "people", "displays", "panel/menu"):
        assert shown.get(path).status_code == 403


def test_only_the_gm_makes_links_and_only_for_screens(cast):
    assert "/k/" not in cast.gm.page("displays")
    for path in ("displays/display", "displays/stream/replace", "displays/short"):
        assert cast.player.post(path).status_code == 403
        assert cast.gm.get(path).status_code == 405
    assert cast.gm.post("displays/gm").status_code == 404
    assert cast.gm.post("displays/gm/replace").status_code == 404
    assert screen(cast, "display").seat == screen(cast, "display").seat
    assert cast.campaign.seats.filter(role__in=ROLES).count() == 1


def test_replacing_a_link_shuts_out_its_screens_and_no_others(cast):
    tv, stream = screen(cast, "display").watch(), screen(cast, "stream").watch()
    old = links.seat_link(tv.person.seat)
    panel = cast.gm.post("displays/display/replace").content.decode()
    assert (tv.closed, stream.closed) == (SEAT_GONE, None)
    assert tv.person.get().status_code == 403
    assert Client().get(old).status_code == 404
    assert Client().get(re.search(r'href="(/k/[^"]+)"', panel)[1]).url == tv.person.home


def test_the_stream_of_a_deleted_campaign_covers_nothing(cast):
    stream = screen(cast, "stream").watch()
    link = links.seat_link(stream.person.seat)
    erasing.erase(cast.campaign)
    assert stream.closed == SEAT_GONE
    for response, status in ((stream.person.get(), 403), (Client().get(link), 404)):
        assert response.status_code == status
        assert not parse(response.text).select("body *, link, style")


def test_a_short_address_lets_in_one_tv_and_soon_lapses(cast):
    def short():
        return re.search(r"/move/\w+", cast.gm.post("displays/short").content.decode())[0]

    address, tv = short(), Person()
    assert tv.sit(tv.client.post(address)).seat.role == "display"
    assert Client().post(address).status_code == 404
    address = short()
    Pass.objects.filter(kind="move").update(created=timezone.now() - timedelta(minutes=11))
    assert Client().post(address).status_code == 404
    assert Client().post(short()).status_code == 302


def test_the_invitation_is_on_the_tv_while_the_gm_chooses_and_never_on_the_stream(cast):
    tv, stream = screen(cast, "display").watch(), screen(cast, "stream").watch()
    first = cast.campaign.code
    with pytest.raises(Refusal, match="Only the GM"):
        cast.player.do("show_invitation")
    assert tv.person.page("invitation") == ""
    assert first not in "".join(tv.received)

    cast.gm.do("show_invitation")
    assert first in tv.person.page("invitation")
    cast.gm.post("people/renew")
    token, second = cast.invitation.removeprefix("/join/"), cast.campaign.code
    assert second in tv.person.page("invitation")
    assert tv.mirror.page.find(id=f"invitation-{second}")
    tv.assert_current()
    assert stream.person.get("invitation").status_code == 403
    sent = "".join([*stream.received, stream.person.page()])
    assert not [secret for secret in (first, second, token, "invitation") if secret in sent]

    cast.gm.do("show_invitation", shown=False)
    assert tv.person.page("invitation") == ""
    assert second not in str(tv.mirror.page)
    tv.assert_current()
