"""Decorators that let only the right seat into a view."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from campaigns import devices, origins
from campaigns.models import Role, Seat

View = Callable[..., HttpResponseBase]
PEOPLE = (Role.GM, Role.PLAYER)


class Turned(Exception):
    """Why someone cannot have what they may ask for, just now."""


def held_seat(request: HttpRequest, seat: str, *roles: Role) -> Seat | None:
    """The seat, if this device holds it and it has one of the roles."""
    held = devices.passes(request.COOKIES).filter(seat=seat, seat__campaign__isnull=False).first()
    return held.seat if held and (not roles or held.seat.role in roles) else None


def seated(*roles: Role) -> Callable[[View], View]:
    """For views under /s/SEAT/, which are given the Seat. With no roles, any seat may enter."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, seat: str, **parts: Any) -> HttpResponseBase:
            if not (held := held_seat(request, seat, *roles)):
                raise PermissionDenied
            return view(request, held, **parts)

        return checked

    return decorate


def is_host(request: HttpRequest) -> bool:
    return (
        not origins.is_shared(request)
        and devices.passes(request.COOKIES).filter(seat__role=Role.HOST).exists()
    )


def may_create(request: HttpRequest) -> bool:
    return (settings.ANYONE_CREATES and not origins.is_shared(request)) or is_host(request)


def only(allowed: Callable[[HttpRequest], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, **parts: Any) -> HttpResponseBase:
            if not allowed(request):
                raise PermissionDenied
            return view(request, **parts)

        return checked

    return decorate
