"""The GM's say over who is at the table."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.timesince import timesince
from django.views.decorators.http import require_POST, require_safe

from campaigns import devices, links, origins, revoking, tunnel
from campaigns.access import is_host, seated
from campaigns.models import Character, Knock, Pass, Revocation, Role, Seat
from campaigns.seating import seating_changed

MOST_GMS = 20


class Device(NamedTuple):
    id: int
    name: str
    note: str
    in_hand: bool


class Person(NamedTuple):
    seat: Seat
    characters: list[Character]
    devices: list[Device]


@require_safe
@seated(Role.GM)
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _panel(request, seat)


def _ids(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\b[0-9]{1,18}\b", text)]


def _in_charge(me: Seat) -> QuerySet[Seat]:
    """The seats whose secrets and devices this GM may see. Of the GMs', a co-GM has only their own."""
    seats = me.table.seats.filter(role__in=(Role.GM, Role.PLAYER)).order_by("created")
    return seats if me == me.table.first_gm else seats.filter(role=Role.PLAYER) | seats.filter(id=me.id)


def _device(held: Pass, own: str) -> Device:
    name = f"Token: {held.label}" if held.kind == Pass.Kind.API else held.label or "A device"
    age = timesince(held.created, depth=1)
    note = "this device" if held.digest == own else "just now" if age.startswith("0") else f"{age} ago"
    return Device(held.id, name, note, held.digest == own)


def _panel(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, played, used = seat.table, defaultdict(list), defaultdict(list)
    for character in campaign.characters.filter(playable=True, seat__isnull=False).defer("state"):
        played[character.seat_id].append(character)
    for held in Pass.objects.filter(seat__campaign=campaign).exclude(kind=Pass.Kind.MOVE).order_by("id"):
        used[held.seat_id].append(_device(held, devices.own_digest(request.COOKIES)))
    everyone = [Person(one, played[one.id], used[one.id]) for one in _in_charge(seat)]
    players = [one for one in everyone if one.seat.role == Role.PLAYER]
    gms = [one for one in everyone if one.seat.role == Role.GM]
    first = seat == campaign.first_gm
    context = {
        "me": seat,
        "campaign": campaign,
        "room": origins.room(request),
        "addresses": origins.choices(),
        "sharing": tunnel.state,
        "may_share": origins.may_share() and is_host(request),
        "own_origin": links.origin(request),
        "players": players,
        "empty": sum(not one.characters for one in players),
        "gms": gms,
        "may_add_gm": first and len(gms) < MOST_GMS,
    }
    return render(request, "people/people.html", context)


def _renew(me: Seat, target: str) -> str:
    revoking.renew_invitation(me.table, paper=True)
    return "The invitation is renewed."


def _choose_address(me: Seat, target: str) -> str:
    if (ip := target.replace("-", ".")) not in [address.ip for address in origins.choices()]:
        raise Http404
    origins.choose(ip)
    return f"The invitation now has the address {ip}."


def _add_gm(me: Seat, target: str) -> str:
    """For the first GM alone, or a co-GM could make a second link to come back by."""
    if me != me.table.first_gm or me.table.seats.filter(role=Role.GM).count() >= MOST_GMS:
        raise PermissionDenied
    me.table.seats.create(role=Role.GM)
    return "A co-GM’s link is made."


def _free(me: Seat, target: str) -> str:
    character = get_object_or_404(me.table.characters, key=target, playable=True)
    revoking.free(character)
    me.table.knocks.filter(character=character).delete()
    return f"{character.name} is free for anyone invited."


def _remove(me: Seat, target: str) -> str:
    seat = get_object_or_404(_in_charge(me).exclude(id=me.id), id=target)
    who = seat.person
    revoking.remove(me.table, [seat])
    if seat.role == Role.GM:
        return "A co-GM is removed. The invitation, printed codes and the screens’ links are renewed."
    return f"{who} is removed, and the invitation renewed."


def _remove_empty(me: Seat, target: str) -> str:
    revoking.remove(me.table, list(me.table.empty_seats))
    return "The players with no character are removed, and the invitation renewed."


def _sign_out(me: Seat, target: str) -> str:
    theirs = Pass.objects.filter(seat__in=_in_charge(me))
    held = get_object_or_404(theirs, id__in=_ids(target))
    revoking.sign_out([held])
    return f"{held.seat.person} is signed out of {held.label or 'one device'}."


ACTIONS: dict[str, Callable[[Seat, str], str]] = {
    "renew": _renew,
    "address": _choose_address,
    "add_gm": _add_gm,
    "free": _free,
    "remove": _remove,
    "remove_empty": _remove_empty,
    "sign_out": _sign_out,
}


@require_POST
@seated(Role.GM)
def change(request: HttpRequest, seat: Seat, action: str, target: str = "") -> HttpResponse:
    if action not in ACTIONS:
        raise Http404
    with transaction.atomic():
        what = ACTIONS[action](seat, target)
    seating_changed(seat.table.id, what)
    return _panel(request, seat)


def _answer(knock: Knock, let_in: bool) -> str:
    character = knock.character
    character.refresh_from_db(fields=["seat"])
    knock.delete()
    if not let_in:
        return f"A phone is turned away as {character.name}."
    seat = character.seat = character.seat or knock.campaign.seats.create(role=Role.PLAYER)
    character.save(update_fields=["seat"])
    # With the old phone go the tokens that it could make, or whoever holds it would keep a way in.
    replaced = list(seat.passes.exclude(kind=Pass.Kind.MOVE).exclude(digest=knock.digest))
    revoking.sign_out(replaced, Revocation.Reason.MOVED)
    devices.let_in(seat, knock.digest, knock.label)
    return f"A phone is let in as {character.name}{', and the old one signed out' if replaced else ''}."


@require_POST
@seated(Role.GM)
def answer_knocks(request: HttpRequest, seat: Seat, let_in: bool, knock: int | None = None) -> HttpResponse:
    """Several are named one by one, so that nobody is let in whom the GM has not seen."""
    seen = _ids(str(knock or request.POST.get("seen", "")))
    with transaction.atomic():
        knocks = seat.table.knocks.filter(id__in=seen).select_related("character").order_by("id")
        answers = [_answer(one, let_in) for one in knocks]
    if len(answers) > 1:
        answers = [f"{len(answers)} players are let back in, and their old devices signed out."]
    for what in answers:
        seating_changed(seat.table.id, what)
    return HttpResponse(status=204)
