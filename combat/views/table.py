"""A seat's screen, its panels, and the older pages of its log."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import devices
from campaigns.access import PEOPLE, seated
from campaigns.models import Seat
from combat import log
from combat.live import rooms, sight
from combat.live.screens import Screens
from combat.live.view import Scene
from combat.rules.records import Character
from combat.rules.table import kind_of
from combat.templating import has_template

NEWEST = 2**31 - 1


def _log_page(seat: Seat, scene: Scene, up_to: int) -> log.Page:
    about = sight.log_subjects(scene.viewer(seat.id), scene.table)
    return log.page(seat.table.id, min(up_to, scene.seq), about)


@require_safe
@seated()
def screen(request: HttpRequest, seat: Seat) -> HttpResponse:
    scene = rooms.scene_for(seat)
    html = Screens(scene).screen(scene.viewer(seat.id), _log_page(seat, scene, scene.seq))
    response = render(request, "table/page.html", {"seat": seat, "book": scene.book, "screen": html})
    devices.recognise(request, response)
    return response


@require_safe
@seated(*PEOPLE)
def panel(request: HttpRequest, seat: Seat, name: str, key: str = "") -> HttpResponse:
    """A template from a `panels` folder, or for the GM also from `gm`.

    One about a record stands in a subfolder named for what the viewer sees it as: hero, foe, or its kind.
    """
    scene = rooms.scene_for(seat)
    viewer = scene.viewer(seat.id)
    record = sight.record(scene.table.get(key), viewer, scene.table)
    if key and not record:
        raise Http404
    if record:
        side = "foe" if getattr(record, "foe", False) else "hero"
        name = f"{side if kind_of(key) == Character.kind else kind_of(key)}/{name}"
    for folder in ("gm", "panels") if viewer.gm else ("panels",):
        if has_template(scene.book, f"{folder}/{name}"):
            return HttpResponse(Screens(scene).whole(viewer, f"{folder}/{name}", key=key, c=record))
    raise Http404


@require_safe
@seated(*PEOPLE)
def older(request: HttpRequest, seat: Seat, up_to: int = NEWEST) -> HttpResponse:
    scene = rooms.scene_for(seat)
    page = _log_page(seat, scene, up_to)
    receipts = Screens(scene).receipts(scene.viewer(seat.id), page)
    return render(
        request, "table/history.html", {"receipts": receipts, "older": page.older, "first": up_to == NEWEST}
    )
