"""Correcting a campaign that an earlier Scathe let past a limit: by plain HTTP, in case no socket opens."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import FORMAT, Campaign, Role, Seat
from combat.live import rooms
from combat.rules import over_limits
from combat.rules.refusal import Refusal
from combat.rules.table import Table


def past_limits(seat: Seat, table: Table) -> list[str]:
    """What to ask the GM to correct. Once nothing is left, the campaign is not looked through again."""
    if seat.role != Role.GM or seat.table.format == FORMAT:
        return []
    if not (found := [fault for _, fault in over_limits.corrections(table)]):
        Campaign.objects.filter(id=seat.table.id).update(format=FORMAT)
    return found


@require_POST
@seated(Role.GM)
def cut_to_fit(request: HttpRequest, seat: Seat) -> HttpResponse:
    # Another window may have done it already.
    with suppress(Refusal):
        rooms.run(seat.table.id, over_limits.cut_to_fit.__name__, over_limits.cut_to_fit, seat=seat.id)
    return redirect(seat)
