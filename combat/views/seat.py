"""A seat's screen, its panels, and the older pages of its log."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import devices
from campaigns.access import PEOPLE, seated
from campaigns.models import Seat
from combat.history import log
from combat.live import rooms
from combat.screens import log_search, panels, visibility
from combat.screens.pieces import Screens, digest, out_of_band
from combat.screens.view import Scene
from combat.views.over_limits import past_limits

NEWEST = 2**31 - 1


def _log_page(seat: Seat, scene: Scene, up_to: int) -> log.Page:
    about = visibility.log_subjects(scene.viewer(seat.id), scene.table)
    return log.page(seat.table.id, min(up_to, scene.seq), about)


@require_safe
@seated()
def screen(request: HttpRequest, seat: Seat) -> HttpResponse:
    scene = rooms.scene_for(seat)
    html = Screens(scene).screen(scene.viewer(seat.id), _log_page(seat, scene, scene.seq))
    context = {"seat": seat, "book": scene.book, "screen": html, "faults": past_limits(seat, scene.table)}
    response = render(request, "shared/page.html", context | {"digest": digest(out_of_band(str(html)))})
    devices.recognise(request, response)
    return response


@require_safe
@seated(*PEOPLE)
def panel(request: HttpRequest, seat: Seat, name: str, key: str = "") -> HttpResponse:
    scene = rooms.scene_for(seat)
    viewer = scene.viewer(seat.id)
    record = visibility.record(scene.table.get(key), viewer, scene.table)
    found = panels.available(scene.book, gm=viewer.gm, about=record).get(name)
    if not found or (key and not record):
        raise Http404
    # As in a command: of two fields with one name, the later wins if it is filled in.
    query = {field: next(filter(None, reversed(values)), "") for field, values in request.GET.lists()}
    return HttpResponse(Screens(scene).whole(viewer, found, key=key, c=record, query=query))


@require_safe
@seated(*PEOPLE)
def older(request: HttpRequest, seat: Seat, up_to: int = NEWEST) -> HttpResponse:
    """The log's panel, or with `words` (even none) one page for it."""
    scene = rooms.scene_for(seat)
    viewer, words = scene.viewer(seat.id), request.GET.get("words", "").strip()
    if words:
        page = log_search.search(seat.table.id, scene, viewer, words, min(up_to, scene.seq))
    else:
        page = _log_page(seat, scene, up_to)
    context = {"receipts": Screens(scene).receipts(viewer, page), "older": page.older, "words": words}
    context |= {"continued": up_to != NEWEST, "gm": viewer.gm}
    whole = up_to == NEWEST and "words" not in request.GET
    return render(request, "shared/history.html" if whole else "shared/history_page.html", context)
