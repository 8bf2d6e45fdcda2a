"""A browser is known by one random cookie, which the passes to its seats refer to."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

from campaigns.models import Pass, Revocation, Seat, new_token

# Cookies ignore ports, so two servers on one laptop each need a name of their own.
COOKIE = f"scathe_{salted_hmac('cookie', 'name').hexdigest()[:6]}"

# The first that a browser's description holds. Each claims to be those after it, too.
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}
BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def own_digest(cookies: Mapping[str, str]) -> str:
    return digest(cookies.get(COOKIE, ""))


def describe(request: HttpRequest) -> str:
    """Enough for a GM to tell a person's devices apart: "Safari on iPhone"."""
    said = request.headers.get("User-Agent", "")
    browser, system = (
        next((known[word] for word in known if word in said), "") for known in (BROWSERS, SYSTEMS)
    )
    return " on ".join(filter(None, (browser, system)))


def losses(cookies: Mapping[str, str]) -> QuerySet[Revocation]:
    """The times that this device lost a seat, the latest first."""
    return Revocation.objects.filter(digest=own_digest(cookies)).order_by("-created")


def passes(cookies: Mapping[str, str]) -> QuerySet[Pass]:
    held = Pass.objects.filter(kind=Pass.Kind.DEVICE, digest=own_digest(cookies))
    return held.select_related("seat__campaign")


def recognise(request: HttpRequest, response: HttpResponse) -> str:
    """Give the device a cookie, or keep its own for another year. Returns its digest."""
    secret = request.COOKIES.get(COOKIE, "")
    # A value that we never issued may have been planted by someone who knows it.
    if not (passes(request.COOKIES).exists() or losses(request.COOKIES).exists()):
        secret = new_token()
    response.set_cookie(COOKIE, secret, timedelta(days=365), httponly=True, samesite="Lax")
    return digest(secret)


def admit(request: HttpRequest, seat: Seat, query: str = "") -> HttpResponse:
    """Let this device into a seat, and send it to an address that holds no secret."""
    response = redirect(seat.get_absolute_url() + query)
    let_in(seat, recognise(request, response), describe(request))
    return response


def let_in(seat: Seat, device: str, label: str) -> None:
    seat.passes.get_or_create(kind=Pass.Kind.DEVICE, digest=device, defaults={"label": label})
