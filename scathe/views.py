"""Answers for machines: a monitor, and a phone's home screen."""

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from combat.live import database

NIGHT = "#16141a"


@require_safe
async def health(request: HttpRequest) -> HttpResponse:
    """Asks by the way that the live tables do. Redis is left out, because play goes on without it."""
    try:
        await database.read(Campaign.objects.exists)
    except Error:
        return HttpResponse("The database is away.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def manifest(request: HttpRequest, seat: str) -> HttpResponse:
    """The same for every seat, so it needs no pass: "./" is the sheet that it was fetched beside."""
    icons = [{"src": static(f"icon-{n}.png"), "sizes": f"{n}x{n}", "type": "image/png"} for n in (192, 512)]
    app = {"name": "Scathe", "start_url": "./", "scope": "/", "display": "standalone", "icons": icons}
    colours = {"background_color": NIGHT, "theme_color": NIGHT}
    return JsonResponse(app | colours, content_type="application/manifest+json")
