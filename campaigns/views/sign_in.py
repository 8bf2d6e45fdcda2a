"""The ways in: the front page with its short code, a seat's own link, and moving to another device."""

import re
from datetime import timedelta

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import devices, links
from campaigns.access import PEOPLE, is_host, may_create, seated
from campaigns.models import Campaign, Pass, Seat, new_token

MOVE_LASTS = timedelta(minutes=10)
# Wrong codes a minute. Behind a proxy all addresses are one, so there is a limit on all together too.
WRONG_CODES_EACH, WRONG_CODES_ALL = 20, 200


@require_http_methods(["GET", "HEAD", "POST"])
def front(request: HttpRequest) -> HttpResponse:
    code, error, status = request.POST.get("code", "")[:40], "", 200
    if request.method == "POST":
        counters = {f"wrong:{request.META.get('REMOTE_ADDR')}": WRONG_CODES_EACH, "wrong": WRONG_CODES_ALL}
        if any(cache.get(key, 0) >= most for key, most in counters.items()):
            error, status = "Too many wrong codes. Wait a minute, or scan the GM’s QR code.", 429
        elif campaign := Campaign.objects.filter(code=re.sub("[^A-Z0-9]", "", code.upper())).first():
            return redirect("join", campaign.invitation)
        else:
            for key in counters:
                cache.add(key, 0, timeout=60)
                cache.incr(key)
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
    if found := links.seat_of(seat, signature):
        return devices.admit(request, found)
    raise Http404


@require_POST
@seated(*PEOPLE)
def offer_move(request: HttpRequest, seat: Seat) -> HttpResponse:
    token = new_token()
    seat.passes.filter(kind=Pass.Kind.MOVE).delete()
    seat.passes.create(kind=Pass.Kind.MOVE, digest=devices.digest(token))
    return render(request, "people/move.html", {"link": f"{links.origin(request)}/move/{token}"})


@require_http_methods(["GET", "HEAD", "POST"])
def move(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST spends the link, because chat apps fetch links to preview them."""
    fresh = Pass.objects.filter(kind=Pass.Kind.MOVE, created__gt=timezone.now() - MOVE_LASTS)
    found = fresh.filter(digest=devices.digest(token)).select_related("seat__campaign").first()
    if found and request.method != "POST":
        return render(request, "pages/move.html", {"seat": found.seat})
    if found and fresh.filter(id=found.id).delete()[0]:
        return devices.admit(request, found.seat)
    raise Http404
