"""Decorators that let only the right seat into a view."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from campaigns import devices
from campaigns.models import Role

View = Callable[..., HttpResponseBase]
PEOPLE = (Role.GM, Role.PLAYER)


def seated(*roles: Role) -> Callable[[View], View]:
    """For views under /s/SEAT/, which are given the Seat. With no roles, any seat may enter."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, seat: str, **parts: Any) -> HttpResponseBase:
            held = devices.passes(request.COOKIES).filter(seat=seat, seat__campaign__isnull=False).first()
            if not held or (roles and held.seat.role not in roles):
                raise PermissionDenied
            return view(request, held.seat, **parts)

        return checked

    return decorate


def is_host(request: HttpRequest) -> bool:
    return devices.passes(request.COOKIES).filter(seat__role=Role.HOST).exists()


def may_create(request: HttpRequest) -> bool:
    return bool(settings.ANYONE_CREATES) or is_host(request)


def only(allowed: Callable[[HttpRequest], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, **parts: Any) -> HttpResponseBase:
            if not allowed(request):
                raise PermissionDenied
            return view(request, **parts)

        return checked

    return decorate
