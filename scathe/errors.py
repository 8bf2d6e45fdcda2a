"""Error pages that say what to do next."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def _page(status: int, title: str, advice: str) -> HttpResponse:
    return HttpResponse(
        render_to_string("pages/error.html", {"title": title, "advice": advice}), status=status
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "Use an address that Scathe printed when it started. For a tunnel, set SCATHE_PUBLIC_URL."
        return _page(400, "Scathe does not go by this name", advice)
    return _page(400, "That could not be read", "It may have been too large. Go back and try again.")


def no_seat(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        "This device has no seat here. Players: scan the GM’s invitation. GM or host: open your own link."
    )
    return _page(403, "Not your seat", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It was removed, or the link has been used, renewed or mistyped. Ask for a fresh one."
    return _page(404, "That is no longer here", advice)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _page(403, "That page had gone stale", "Go back, reload and try again. Scathe needs cookies.")


def server_error(request: HttpRequest) -> HttpResponse:
    return _page(500, "Something went wrong", "Everything that a screen has shown is saved. Try again.")
