"""The GM's say over who is at the table."""

from collections import defaultdict
from collections.abc import Callable

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from campaigns import links
from campaigns.access import seated
from campaigns.models import Campaign, Pass, Role, Seat
from campaigns.seating import seating_changed


@require_safe
@seated(Role.GM)
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _panel(request, seat)


def _panel(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, played = seat.table, defaultdict(list)
    for character in campaign.characters.filter(playable=True, seat__isnull=False).defer("state"):
        played[character.seat_id].append(character)
    seats = list(campaign.seats.order_by("created"))
    context = {
        "me": seat,
        "campaign": campaign,
        "origin": links.origin(request),
        "gms": [one for one in seats if one.role == Role.GM],
        "players": [(one, played[one.id]) for one in seats if one.role == Role.PLAYER],
    }
    return render(request, "people/people.html", context)


def _renew(campaign: Campaign, me: Seat, target: str) -> str:
    campaign.renew_invitation()
    return "The invitation is renewed."


def _add_gm(campaign: Campaign, me: Seat, target: str) -> str:
    campaign.seats.create(role=Role.GM)
    return "A co-GM’s link is made."


def _free(campaign: Campaign, me: Seat, target: str) -> str:
    character = get_object_or_404(campaign.characters, key=target, playable=True)
    campaign.characters.filter(id=character.id).update(seat=None)
    campaign.knocks.filter(character=character).delete()
    return f"{character.name} is free for anyone invited."


def _remove(campaign: Campaign, me: Seat, target: str) -> str:
    """Their passes go with the seat. They know the invitation, so it is renewed."""
    first_gm = campaign.seats.filter(role=Role.GM).earliest("created")
    seat = get_object_or_404(campaign.seats.exclude(id__in=[me.id, first_gm.id]), id=target)
    seat.delete()
    campaign.renew_invitation()
    return f"A {'co-GM' if seat.role == Role.GM else seat.role} is removed, and the invitation renewed."


ACTIONS: dict[str, Callable[[Campaign, Seat, str], str]] = {
    "renew": _renew,
    "add_gm": _add_gm,
    "free": _free,
    "remove": _remove,
}


@require_POST
@seated(Role.GM)
def change(request: HttpRequest, seat: Seat, action: str, target: str = "") -> HttpResponse:
    if action not in ACTIONS:
        raise Http404
    with transaction.atomic():
        what = ACTIONS[action](seat.table, seat, target)
    seating_changed(seat.table.id, what)
    return _panel(request, seat)


@require_POST
@seated(Role.GM)
def answer_knock(request: HttpRequest, seat: Seat, knock: int, let_in: bool) -> HttpResponse:
    with transaction.atomic():
        asked = seat.table.knocks.filter(id=knock).select_related("character").first()
        if not asked:
            return HttpResponse(status=204)
        character = asked.character
        if let_in:
            character.seat = character.seat or seat.table.seats.create(role=Role.PLAYER)
            character.save(update_fields=["seat"])
            character.seat.passes.get_or_create(kind=Pass.Kind.DEVICE, digest=asked.digest)
        asked.delete()
    seating_changed(seat.table.id, f"A phone is {'let in' if let_in else 'turned away'} as {character.name}.")
    return HttpResponse(status=204)
