"""The links to the TV and the stream view, and the invitation that the TV may show."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns import devices, links
from campaigns.access import seated
from campaigns.models import Campaign, Pass, Role, Seat, new_id
from combat.live import rooms
from combat.screens.pieces import Screens
from combat.screens.view import View

SCREENS = (Role.DISPLAY, Role.STREAM)


def _panel(request: HttpRequest, seat: Seat, short: str = "") -> HttpResponse:
    scene = rooms.scene_for(seat)
    made = {screen.role: screen for screen in seat.table.seats.filter(role__in=SCREENS)}
    context = {"made": made, "origin": links.origin(request), "short": short}
    return HttpResponse(Screens(scene).whole(scene.viewer(seat.id), "display/links", **context))


def _screen(campaign: Campaign, role: str) -> Seat:
    if role not in SCREENS:
        raise Http404
    # The lock keeps a double tap from making a second link, which the GM could never see or replace.
    with transaction.atomic():
        return Campaign.objects.select_for_update().get(id=campaign.id).seats.get_or_create(role=role)[0]


@require_safe
@seated(Role.GM)
def panel(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _panel(request, seat)


@require_POST
@seated(Role.GM)
def make_link(request: HttpRequest, seat: Seat, role: str) -> HttpResponse:
    _screen(seat.table, role)
    return _panel(request, seat)


@require_POST
@seated(Role.GM)
def replace_link(request: HttpRequest, seat: Seat, role: str) -> HttpResponse:
    links.replace_link(_screen(seat.table, role))
    return _panel(request, seat)


@require_POST
@seated(Role.GM)
def short_address(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A link that a remote control can type. It can be short because it soon lapses, and works once."""
    token = new_id()
    _screen(seat.table, Role.DISPLAY).passes.update_or_create(
        kind=Pass.Kind.MOVE, defaults={"digest": devices.digest(token), "created": timezone.now()}
    )
    return _panel(request, seat, reverse("move", args=[token]))


@require_safe
@seated(Role.DISPLAY)
def invitation(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Fetched and not pushed, because only a request knows the address that phones should use."""
    scene = rooms.scene_for(seat)
    if not (shown := View(scene, scene.viewer(seat.id)).invitation):
        return HttpResponse()
    return render(
        request, "shared/display/invitation_code.html", {"invitation": shown, "origin": links.origin(request)}
    )
