"""The recap's page, and the players' version of it, which the GM may print or pass on as a file."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markupsafe import Markup

from campaigns.access import PEOPLE, seated
from campaigns.models import Role, Seat
from combat.live import rooms
from combat.screens import visibility
from combat.screens.recap import chart
from combat.screens.recap.memorial import memorial
from combat.screens.recap.past import Past
from combat.screens.recap.sessions import sessions
from combat.screens.recap.summary import recap_of

# A file has no server to fetch a font from.
_FONTS = re.compile(r"@font-face\s*\{[^}]*\}")


def _context(request: HttpRequest, seat: Seat, *, for_players: bool) -> dict[str, Any]:
    """Of the latest session, or the one named by the seq of its first entry."""
    scene = rooms.scene_for(seat)
    viewer = visibility.PARTY if for_players else scene.viewer(seat.id)
    played, asked = sessions(seat.table.id, scene.seq), request.GET.get("session")
    chosen = next((session for session in played if not asked or asked == str(session.first)), None)
    if asked and not chosen:
        raise Http404
    past = Past(seat.table.id, scene, viewer)
    return {
        "title": scene.seating.name,
        "gm": seat.role == Role.GM,
        "for_players": for_players,
        "private": visibility.log_is_private(viewer, scene.table),
        "sessions": played,
        "session": chosen,
        "recap": chosen and recap_of(chosen, past),
        "stones": memorial(past),
        "chart": chart,
        "utc": lambda at: datetime.fromtimestamp(at, UTC),
    }


@require_safe
@seated(*PEOPLE)
def recap(request: HttpRequest, seat: Seat) -> HttpResponse:
    for_players = seat.role == Role.GM and "players" in request.GET
    return render(request, "recap/page.html", _context(request, seat, for_players=for_players))


def _inline(name: str) -> Markup:
    return Markup(_FONTS.sub("", Path(str(finders.find(name))).read_text("utf-8")))


@require_safe
@seated(Role.GM)
def players_file(request: HttpRequest, seat: Seat) -> HttpResponse:
    """One page that needs no server, and holds no address."""
    context = _context(request, seat, for_players=True)
    response = render(request, "recap/file.html", context | {"inline": _inline})
    day = f"-{context['utc'](context['session'].began):%Y-%m-%d}" if context["session"] else ""
    name = f"{slugify(context['title'], allow_unicode=True) or 'scathe'}-recap{day}.html"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
