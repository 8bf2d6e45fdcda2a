"""Taking up an invitation: picking a character, making one, or asking for one's own back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import devices
from campaigns.models import Campaign, Character, Knock, Role, Seat
from campaigns.seating import seating_changed

MOST_SEATS = 1000
MOST_KNOCKS = 50
KNOCK_LASTS = timedelta(minutes=30)


class Turned(Exception):
    """Why someone cannot sit down."""


def _own_seat(request: HttpRequest, campaign: Campaign) -> Seat | None:
    held = devices.passes(request.COOKIES).filter(seat__campaign=campaign, seat__role=Role.PLAYER).last()
    return held.seat if held else None


def sit(request: HttpRequest, campaign: Campaign, character: Character | None) -> HttpResponse:
    """Seat this device with a free character, or with none so that it can make one."""
    with transaction.atomic():
        seat = _own_seat(request, campaign)
        if not seat and campaign.seats.count() >= MOST_SEATS:
            raise Turned("This table has no seat left. Ask the GM to remove some players.")
        seat = seat or campaign.seats.create(role=Role.PLAYER)
        free = campaign.characters.filter(Q(seat=None) | Q(seat=seat))
        if character and not free.filter(id=character.id).update(seat=seat):
            raise Turned(f"Someone has just taken {character.name}.")
        response = devices.admit(request, seat, "" if character else "?panel=new_character")
    seating_changed(campaign.id, f"A player sits down{f' as {character.name}' if character else ''}.")
    return response


def knock(request: HttpRequest, character: Character) -> HttpResponse:
    campaign = character.campaign
    campaign.knocks.filter(created__lt=timezone.now() - KNOCK_LASTS).delete()
    campaign.knocks.filter(digest=devices.digest(request.COOKIES.get(devices.COOKIE, ""))).delete()
    if campaign.knocks.count() >= MOST_KNOCKS:
        raise Turned("Too many people are waiting for the GM. Try again when they have been let in.")
    response = redirect("waiting", character.id)
    campaign.knocks.create(character=character, digest=devices.recognise(request, response))
    seating_changed(campaign.id, f"A phone asks to play {character.name}.")
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invitation=invitation)
    characters = list(campaign.characters.filter(playable=True).defer("state").order_by("id"))
    error = ""
    if request.method == "POST":
        by_key = {character.key: character for character in characters}
        try:
            if "new" in request.POST:
                return sit(request, campaign, None)
            if (asked := by_key.get(request.POST.get("me", ""))) and asked.seat_id:
                return knock(request, asked)
            if picked := asked or by_key.get(request.POST.get("pick", "")):
                return sit(request, campaign, picked)
            error = "That character is no longer at this table."
        except Turned as turned:
            error = str(turned)
    context = {"campaign": campaign, "characters": characters, "seat": _own_seat(request, campaign)}
    return render(request, "pages/join.html", context | {"error": error}, status=409 if error else 200)


@require_safe
def waiting(request: HttpRequest, character: int) -> HttpResponse:
    wanted = Character.objects.filter(id=character)
    if held := devices.passes(request.COOKIES).filter(seat__characters__in=wanted).first():
        return redirect(held.seat)
    device = devices.digest(request.COOKIES.get(devices.COOKIE, ""))
    asked = Knock.objects.filter(character__in=wanted, digest=device).select_related("character").first()
    return render(request, "pages/waiting.html", {"knock": asked})
