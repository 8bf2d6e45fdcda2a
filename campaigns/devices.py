"""A browser is known by one random cookie, which the passes to its seats refer to."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

from campaigns.models import Pass, Seat, new_token

# Cookies ignore ports, so two servers on one laptop each need a name of their own.
COOKIE = f"scathe_{salted_hmac('cookie', 'name').hexdigest()[:6]}"


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def passes(cookies: Mapping[str, str]) -> QuerySet[Pass]:
    held = Pass.objects.filter(kind=Pass.Kind.DEVICE, digest=digest(cookies.get(COOKIE, "")))
    return held.select_related("seat__campaign")


def recognise(request: HttpRequest, response: HttpResponse) -> str:
    """Give the device a cookie, or keep its own for another year. Returns its digest."""
    secret = request.COOKIES.get(COOKIE, "")
    # A value that we never issued may have been planted by someone who knows it.
    if not passes(request.COOKIES).exists():
        secret = new_token()
    secure = settings.PUBLIC_URL.startswith("https:")
    response.set_cookie(COOKIE, secret, timedelta(days=365), secure=secure, httponly=True, samesite="Lax")
    return digest(secret)


def admit(request: HttpRequest, seat: Seat, query: str = "") -> HttpResponse:
    """Let this device into a seat, and send it to an address that holds no secret."""
    response = redirect(seat.get_absolute_url() + query)
    Pass.objects.get_or_create(seat=seat, kind=Pass.Kind.DEVICE, digest=recognise(request, response))
    return response
