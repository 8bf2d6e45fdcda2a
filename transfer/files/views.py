"""Downloading Scathe's files, and sending them back."""

import gzip
import io
import logging
from typing import IO, Any, cast

from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.json import encode

from campaigns import links
from campaigns.access import PEOPLE, may_create, only, seated
from campaigns.models import Role, Seat
from campaigns.quotas import creating
from combat.live import rooms
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.turn import Actor
from combat.screens import visibility
from combat.screens.view import Scene
from transfer.files import characters, restoring, saving, spreadsheets
from transfer.streams import Chunks, streamed

logger = logging.getLogger(__name__)
CSV = "text/csv; charset=utf-8"


def _download(response: HttpResponseBase, name: str, ending: str) -> HttpResponseBase:
    filename = f"{slugify(name, allow_unicode=True) or 'scathe'}-{timezone.now():%Y-%m-%d}{ending}"
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response


@require_safe
@seated(Role.GM)
def campaign(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    chunks = saving.campaign_file(seat.table.id, rooms.scene_for(seat))
    return _download(streamed(request, chunks, "application/json"), seat.table.name, ".json")


@require_safe
@seated(Role.GM)
def roster(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    response = HttpResponse(spreadsheets.roster(rooms.scene_for(seat)), CSV)
    return _download(response, seat.table.name, "-roster.csv")


@require_safe
@seated(Role.GM)
def whole_log(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    chunks = spreadsheets.whole_log(seat.table.id, rooms.scene_for(seat))
    return _download(streamed(request, chunks, CSV), seat.table.name, "-log.csv")


def own_character(scene: Scene, seat: Seat, key: str) -> Character[Any]:
    """One of the party that this seat plays, as the seat may see them."""
    viewer = scene.viewer(seat.id)
    seen = visibility.record(scene.table.get(key), viewer, scene.table)
    if not isinstance(seen, Character) or seen.foe or not (viewer.gm or key in viewer.owns):
        raise Http404
    return seen


@require_safe
@seated(*PEOPLE)
def character(request: HttpRequest, seat: Seat, key: str) -> HttpResponseBase:
    scene = rooms.scene_for(seat)
    seen = own_character(scene, seat, key)
    file = characters.character_file(scene, scene.viewer(seat.id), seen)
    return _download(HttpResponse(file, "application/json"), seen.name, ".json")


@require_http_methods(["GET", "HEAD", "POST"])
@seated(*PEOPLE)
def bring(request: HttpRequest, seat: Seat) -> HttpResponse:
    joined = error = ""
    if request.method == "POST":
        scene = rooms.scene_for(seat)
        viewer = scene.viewer(seat.id)
        try:
            if "file" not in request.FILES:
                raise Refusal("Choose a character’s file first.")
            found = characters.read(cast(IO[bytes], request.FILES["file"]), scene)
            step = characters.arrival(found, Actor(viewer.gm, viewer.owns))
            rooms.run(seat.table.id, "bring_character", step, seat=seat.id)
            joined = found.character.name
        except Refusal as refusal:
            error = refusal.reason
    return render(request, "transfer/bring.html", {"joined": joined, "error": error})


@require_POST
@only(may_create)
@creating
def restore(request: HttpRequest) -> HttpResponseBase:
    """The body is the file, gzipped. The answer is lines of JSON: progress, then a link or an error."""
    file = cast(IO[bytes], gzip.GzipFile(fileobj=cast(io.BytesIO, request), mode="rb"))
    return streamed(request, _reports(file), "application/x-ndjson", packed=False)


def _reports(file: IO[bytes]) -> Chunks:
    steps, shown = restoring.restore(file), -1
    try:
        while True:
            if (percent := int(100 * next(steps))) != shown:
                yield encode({"percent": (shown := percent)}) + b"\n"
    except StopIteration as done:
        outcome = {"link": links.seat_link(done.value)}
    except Refusal as refusal:
        outcome = {"error": f"{refusal.reason} Nothing was restored."}
    except Exception as error:
        # The answer has begun, so no error page can follow.
        logger.exception("Could not restore a campaign")
        cause = "The database did not take it" if isinstance(error, Error) else "Something went wrong"
        outcome = {"error": f"{cause}: the server’s log says why. Nothing was restored."}
    finally:
        steps.close()
    yield encode(outcome) + b"\n"
