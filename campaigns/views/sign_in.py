"""The ways in: the front page with its short code, a seat's own link, and moving to another device."""

import re
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import devices, links, origins, revoking
from campaigns.access import PEOPLE, is_host, may_create, seated
from campaigns.models import Campaign, Pass, Revocation, Role, Seat, new_token
from campaigns.quotas import Quota
from campaigns.seating import seating_changed

MOVE_LASTS = timedelta(minutes=10)
# Wrong codes a minute.
WRONG_CODES_EACH, WRONG_CODES_ALL = 20, 200


@require_http_methods(["GET", "HEAD", "POST"])
def front(request: HttpRequest) -> HttpResponse:
    code, error, status = request.POST.get("code", "")[:40], "", 200
    if request.method == "POST":
        wrong = Quota("wrong", request, each=WRONG_CODES_EACH, together=WRONG_CODES_ALL, seconds=60)
        if wrong.used_up():
            error, status = "Too many wrong codes. Wait a minute, or scan the GM’s QR code.", 429
        elif campaign := Campaign.objects.filter(code=re.sub("[^A-Z0-9]", "", code.upper())).first():
            return redirect("join", campaign.invitation)
        else:
            wrong.use()
            error, status = "No table has that code. Check it with your GM.", 400
    held = devices.passes(request.COOKIES).filter(seat__role__in=PEOPLE).order_by("-id")
    context = {
        "seats": [one.seat for one in held],
        "host": is_host(request),
        "creates": may_create(request),
        "code": code,
        "error": error,
    }
    return render(request, "pages/front.html", context, status=status)


@require_safe
def enter(request: HttpRequest, seat: str, signature: str) -> HttpResponse:
    if not (found := links.seat_of(seat, signature)):
        raise Http404
    if found.role == Role.HOST and origins.is_shared(request):
        raise PermissionDenied
    return devices.admit(request, found)


@require_POST
@seated(*PEOPLE)
def offer_move(request: HttpRequest, seat: Seat) -> HttpResponse:
    token = new_token()
    seat.passes.filter(kind=Pass.Kind.MOVE).delete()
    this_device = devices.passes(request.COOKIES).get(seat=seat)
    seat.passes.create(kind=Pass.Kind.MOVE, digest=devices.digest(token), replaces=this_device)
    return render(request, "people/move.html", {"link": f"{links.origin(request)}/move/{token}"})


@require_http_methods(["GET", "HEAD", "POST"])
def move(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST spends the link, because chat apps fetch links to preview them."""
    fresh = Pass.objects.filter(kind=Pass.Kind.MOVE, created__gt=timezone.now() - MOVE_LASTS)
    found = fresh.filter(digest=devices.digest(token)).select_related("seat__campaign").first()
    if found and request.method != "POST":
        return render(request, "pages/move.html", {"seat": found.seat, "replaces": found.replaces})
    if not found or not fresh.filter(id=found.id).delete()[0]:
        raise Http404
    seat, old = found.seat, found.replaces
    response = devices.admit(request, seat)
    if old and old.digest != devices.own_digest(request.COOKIES):
        if "both" in request.POST:
            seating_changed(seat.table.id, f"{seat.person} adds another device.")
        else:
            revoking.sign_out([old], Revocation.Reason.MOVED)
            seating_changed(
                seat.table.id, f"{seat.person} moves to another device. The old one is signed out."
            )
    return response
