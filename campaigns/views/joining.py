"""Taking up an invitation: picking a character, making one, or asking for one's own back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import devices, revoking
from campaigns.access import Turned
from campaigns.models import Campaign, Character, Knock, Revocation, Role, Seat
from campaigns.seating import seating_changed

MOST_SEATS = 1000
# A whole LARP may be making their characters at once, or coming back at a new address.
MOST_EMPTY_SEATS = 200
MOST_KNOCKS, MOST_KNOCKS_FOR_ONE = 500, 3
KNOCK_LASTS = EMPTY_SEAT_LASTS = timedelta(minutes=30)


def _own_seat(request: HttpRequest, campaign: Campaign) -> Seat | None:
    held = devices.passes(request.COOKIES).filter(seat__campaign=campaign, seat__role=Role.PLAYER).last()
    return held.seat if held else None


def _make_room(campaign: Campaign) -> None:
    """Seats with no character are few, so that they cannot use up the table's. A long-empty one gives way."""
    if (empty := campaign.empty_seats).count() < MOST_EMPTY_SEATS:
        return
    if not (
        lapsed := empty.filter(created__lt=timezone.now() - EMPTY_SEAT_LASTS).order_by("created").first()
    ):
        raise Turned("Too many people have yet to make a character. Pick a free one, or ask the GM for room.")
    revoking.drop_seat(lapsed, Revocation.Reason.SIGNED_OUT)


def sit(
    request: HttpRequest, campaign: Campaign, character: Character | None, panel: str = ""
) -> HttpResponse:
    """Seat this device with a free character, or with none and a panel in which to get one."""
    with transaction.atomic():
        seat = _own_seat(request, campaign)
        if not seat and not character:
            _make_room(campaign)
        if not seat and campaign.seats.count() >= MOST_SEATS:
            raise Turned("This table has no seat left. Ask the GM to remove some players.")
        seat = seat or campaign.seats.create(role=Role.PLAYER)
        free = campaign.characters.filter(Q(seat=None) | Q(seat=seat))
        if character and not free.filter(id=character.id).update(seat=seat):
            raise Turned(f"Someone has just taken {character.name}.")
        response = devices.admit(request, seat, f"?panel={panel}" if panel else "")
    seating_changed(campaign.id, f"A player sits down{f' as {character.name}' if character else ''}.")
    return response


def knock(request: HttpRequest, character: Character) -> HttpResponse:
    campaign = character.campaign
    campaign.knocks.filter(created__lt=timezone.now() - KNOCK_LASTS).delete()
    campaign.knocks.filter(digest=devices.own_digest(request.COOKIES)).delete()
    if campaign.knocks.filter(character=character).count() >= MOST_KNOCKS_FOR_ONE:
        raise Turned(f"The GM has already been asked about {character.name}. Have a word with them.")
    if campaign.knocks.count() >= MOST_KNOCKS:
        raise Turned("Too many people are waiting for the GM. Try again when they have been let in.")
    response = redirect("waiting", character.id)
    device = devices.recognise(request, response)
    campaign.knocks.create(character=character, digest=device, label=devices.describe(request))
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
                return sit(
                    request, campaign, None, "bring" if request.POST["new"] == "file" else "new_character"
                )
            if (asked := by_key.get(request.POST.get("me", ""))) and asked.seat_id:
                return knock(request, asked)
            if picked := asked or by_key.get(request.POST.get("pick", "")):
                return sit(request, campaign, picked)
            error = "That character is no longer at this table."
        except Turned as turned:
            error = str(turned)
    context = {
        "campaign": campaign,
        "free": [character for character in characters if not character.seat_id],
        "taken": [character for character in characters if character.seat_id],
        "seat": _own_seat(request, campaign),
        "error": error,
    }
    return render(request, "pages/join.html", context, status=409 if error else 200)


@require_safe
def waiting(request: HttpRequest, character: int) -> HttpResponse:
    wanted = Character.objects.filter(id=character)
    if held := devices.passes(request.COOKIES).filter(seat__characters__in=wanted).first():
        return redirect(held.seat)
    device = devices.own_digest(request.COOKIES)
    asked = Knock.objects.filter(character__in=wanted, digest=device).select_related("character").first()
    return render(request, "pages/waiting.html", {"knock": asked})
