"""The recap's page."""

from datetime import UTC, datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import PEOPLE, seated
from campaigns.models import Seat
from combat.live import rooms
from combat.screens import visibility
from combat.screens.recap import chart
from combat.screens.recap.memorial import memorial
from combat.screens.recap.past import Past
from combat.screens.recap.sessions import evenings
from combat.screens.recap.summary import recap_of


@require_safe
@seated(*PEOPLE)
def recap(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The latest evening, or the one named by the seq of its first entry."""
    scene = rooms.scene_for(seat)
    viewer = scene.viewer(seat.id)
    played, asked = evenings(seat.table.id, scene.seq), request.GET.get("evening")
    chosen = next((evening for evening in played if not asked or asked == str(evening.first)), None)
    if asked and not chosen:
        raise Http404
    past = Past(seat.table.id, scene, viewer)
    context = {
        "title": scene.seating.name,
        "private": visibility.log_is_private(viewer, scene.table),
        "evenings": played,
        "evening": chosen,
        "recap": chosen and recap_of(chosen, past),
        "stones": memorial(past, scene.seq),
        "chart": chart,
        "utc": lambda at: datetime.fromtimestamp(at, UTC),
    }
    return render(request, "recap/page.html", context)
