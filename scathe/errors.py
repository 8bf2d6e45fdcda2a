"""Error pages that say what to do next."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaigns import devices, origins
from campaigns.models import Revocation, Role, Seat

COMING_BACK = "To play here again, scan the GM’s invitation and tap “This is me”. A GM opens their own link."
LOSSES: dict[str, tuple[str, str]] = {
    Revocation.Reason.MOVED: (
        "Your seat has moved",
        f"It is played on another device now, so this one is signed out. {COMING_BACK}",
    ),
    Revocation.Reason.SIGNED_OUT: ("This device was signed out", COMING_BACK),
    Revocation.Reason.REMOVED: (
        "You have left this table",
        "The GM has removed this seat. To come back, ask them for a new invitation.",
    ),
}


def _page(status: int, title: str, advice: str) -> HttpResponse:
    return HttpResponse(
        render_to_string("pages/error.html", {"title": title, "advice": advice}), status=status
    )


def _seat_in(request: HttpRequest) -> str | None:
    return request.resolver_match.kwargs.get("seat") if request.resolver_match else None


def _blank_for_a_stream(request: HttpRequest, status: int) -> HttpResponse | None:
    """A stream view lies over a video, which an error page would cover in front of its viewers."""
    if (seat := _seat_in(request)) and Seat.objects.filter(id=seat, role=Role.STREAM).exists():
        return HttpResponse(render_to_string("shared/display/gone.html"), status=status)
    return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "Use an address that Scathe printed when it started. For a tunnel, set SCATHE_PUBLIC_URL."
        return _page(400, "Scathe does not go by this name", advice)
    return _page(400, "That could not be read", "It may have been too large. Go back and try again.")


def no_seat(request: HttpRequest, exception: Exception) -> HttpResponse:
    if origins.is_shared(request) and not request.path.startswith("/s/"):
        advice = "The host’s page is not served over the internet. Open it on the computer that runs Scathe."
        return _page(403, "Only on the host’s own network", advice)
    if blank := _blank_for_a_stream(request, 403):
        return blank
    if lost := devices.losses(request.COOKIES).filter(seat=_seat_in(request)).first():
        return _page(403, *LOSSES[lost.reason])
    advice = (
        "This device has no seat here. Players: scan the GM’s invitation. GM or host: open your own link."
    )
    return _page(403, "Not your seat", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It was removed, or the link has been used, renewed or mistyped. Ask for a fresh one."
    return _blank_for_a_stream(request, 404) or _page(404, "That is no longer here", advice)


def too_large(most: str) -> HttpResponse:
    return _page(413, "That is too large", f"This address takes at most {most}. Nothing was changed.")


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _page(403, "That page had gone stale", "Go back, reload and try again. Scathe needs cookies.")


def server_error(request: HttpRequest) -> HttpResponse:
    return _page(500, "Something went wrong", "Everything that a screen has shown is saved. Try again.")
