"""What strangers can use up: seats, guesses and campaigns."""

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from campaigns import links, quotas
from campaigns.views import joining
from campaigns.views.sign_in import WRONG_CODES_EACH


@pytest.fixture(autouse=True)
def nothing_counted():
    cache.clear()
    yield
    cache.clear()


def test_empty_seats_are_few_and_keep_nobody_from_a_character(cast, monkeypatch):
    monkeypatch.setattr(joining, "MOST_EMPTY_SEATS", 2)
    first, second = cast.join(), cast.join()
    assert "yet to make a character" in Client().post(cast.invitation, {"new": ""}).text
    assert cast.player.get().status_code == 200
    cast.campaign.seats.filter(id=first.seat.id).update(created=timezone.now() - joining.EMPTY_SEAT_LASTS)
    third = cast.join()
    assert [person.get().status_code for person in (first, second, third)] == [403, 200, 200]
    assert "Remove all 2 with no character" in cast.gm.page("people")
    cast.gm.post("people/remove_empty")
    assert [person.get().status_code for person in (second, third, cast.player)] == [403, 403, 200]


def browser(cookie):
    client = Client()
    client.cookies["csrftoken"] = cookie * 32
    return client


def proxied(address):
    return Client(headers={"X-Forwarded-For": address})


@pytest.mark.parametrize(
    ("public", "guesser", "same", "other"),
    [
        (True, proxied("203.0.113.7"), proxied("198.51.100.1, 203.0.113.7"), proxied("203.0.113.8")),
        (True, proxied("2001:db8:0:1::1"), proxied("2001:db8:0:1::2"), proxied("2001:db8:0:2::1")),
        (True, browser("a"), browser("a"), browser("b")),
        (False, proxied("203.0.113.7"), proxied("203.0.113.8"), Client(REMOTE_ADDR="192.168.1.9")),
    ],
    ids=["behind a proxy", "one household", "a proxy that names nobody", "no proxy to believe"],
)
def test_wrong_codes_lock_out_only_whoever_typed_them(cast, settings, public, guesser, same, other):
    settings.PUBLIC_URL = "http://testserver" if public else ""
    for _ in range(WRONG_CODES_EACH):
        guesser.post("/", {"code": "WRONG"})
    assert [client.post("/", {"code": cast.campaign.code}).status_code for client in (same, other)] == [
        429,
        302,
    ]


def test_strangers_start_only_so_many_campaigns_and_the_host_any_number(
    transactional_db, settings, monkeypatch
):
    settings.ANYONE_CREATES = True
    monkeypatch.setattr(quotas, "NEW_CAMPAIGNS_EACH", 1)
    monkeypatch.setattr(quotas, "MOST_CAMPAIGNS", 2)
    first, second, third, host = (Client(REMOTE_ADDR=f"192.168.1.{n}") for n in range(4))
    assert [first.post("/host/", {"name": name}).status_code for name in (" ", "Mine")] == [400, 302]
    for path in ("/host/", "/host/sample/chains", "/host/restore"):
        assert "an hour" in first.post(path, {"name": "More"}).text
    assert second.post("/host/", {"name": "Ours"}).status_code == 302
    assert "only its host can add more" in third.post("/host/", {"name": "Late"}).text
    host.get(links.seat_link(links.host_seat()))
    assert host.post("/host/", {"name": "The host’s"}).status_code == 302
