"""The recap's page."""

from datetime import UTC, datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import PEOPLE, seated
from campaigns.models import Seat
from combat.evening import chart
from combat.evening.evenings import evenings
from combat.evening.memorial import memorial
from combat.evening.past import Past
from combat.evening.recap import recap_of
from combat.live import rooms, sight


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
        "private": sight.log_is_private(viewer, scene.table),
        "evenings": played,
        "evening": chosen,
        "recap": chosen and recap_of(chosen, past),
        "stones": memorial(past, scene.seq),
        "chart": chart,
        "utc": lambda at: datetime.fromtimestamp(at, UTC),
    }
    return render(request, "evening/recap.html", context)
