"""The panel in which a person makes and revokes the tokens of their own seat."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import devices, links, revoking
from campaigns.access import PEOPLE, seated
from campaigns.forms import NameForm
from campaigns.models import Pass, Seat, new_token

MOST_TOKENS = 20


def holder(token: str) -> tuple[str, str] | None:
    """The seat that a token opens, and its campaign."""
    held = Pass.objects.filter(kind=Pass.Kind.API, digest=devices.digest(token))
    return next(iter(held.values_list("seat", "seat__campaign")), None)


def _panel(request: HttpRequest, seat: Seat, token: str = "", error: str = "") -> HttpResponse:
    context = {
        "seat": seat,
        "tokens": seat.passes.filter(kind=Pass.Kind.API).order_by("id"),
        "origin": links.origin(request),
        "token": token,
        "error": error,
        "typed": request.POST.get("name", "") if error else "",
    }
    return render(request, "people/tokens.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@seated(*PEOPLE)
def tokens(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _panel(request, seat)
    form = NameForm(request.POST)
    if not form.is_valid():
        return _panel(request, seat, error="Say what the token is for, in 1 to 60 characters.")
    if seat.passes.filter(kind=Pass.Kind.API).count() >= MOST_TOKENS:
        return _panel(request, seat, error=f"A seat has at most {MOST_TOKENS} tokens. Revoke one first.")
    token = new_token()
    seat.passes.create(kind=Pass.Kind.API, digest=devices.digest(token), label=form.cleaned_data["name"])
    return _panel(request, seat, token)


@require_POST
@seated(*PEOPLE)
def revoke(request: HttpRequest, seat: Seat, token: int) -> HttpResponse:
    revoking.sign_out(seat.passes.filter(kind=Pass.Kind.API, id=token))
    return _panel(request, seat)
