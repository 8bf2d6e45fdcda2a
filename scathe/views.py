"""Answers for machines: a monitor, and a phone's home screen."""

from asgiref.sync import sync_to_async
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from combat.live import database

NIGHT = "#16141a"
LOCK_PATIENCE_MS = 2000


def _take_the_write_lock() -> None:
    """SQLite can be read while another program has it locked, but no hit could be saved."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE_MS}")
        with transaction.atomic():
            pass


@require_safe
async def health(request: HttpRequest) -> HttpResponse:
    """Reads by the way that the live tables do. Redis is left out, because play goes on without it."""
    try:
        await sync_to_async(_take_the_write_lock)()
        await database.read(Campaign.objects.exists)
    except Error:
        return HttpResponse("The database is away or locked.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def manifest(request: HttpRequest, seat: str) -> HttpResponse:
    """The same for every seat, so it needs no pass: "./" is the sheet that it was fetched beside."""
    icons = [{"src": static(f"icon-{n}.png"), "sizes": f"{n}x{n}", "type": "image/png"} for n in (192, 512)]
    app = {"name": "Scathe", "start_url": "./", "scope": "/", "display": "standalone", "icons": icons}
    colours = {"background_color": NIGHT, "theme_color": NIGHT}
    return JsonResponse(app | colours, content_type="application/manifest+json")
