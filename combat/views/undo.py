"""The GM's choice, when later entries have changed the same records as the one to be undone."""

import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec import Struct

from campaigns.access import seated
from campaigns.models import Role, Seat
from combat.history.undo import Undoing
from combat.live import rooms
from combat.live.state import chance
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Step
from combat.rules.turn import GM
from combat.screens import visibility
from combat.screens.view import Scene
from combat.screens.visibility import Said


class Way(Struct, frozen=True):
    """One way of undoing: what would change, or why it cannot be done."""

    changes: tuple[Said, ...] = ()
    refused: str = ""


def _tried(scene: Scene, planned: Callable[[], Step]) -> Way:
    try:
        step = planned()
        turn = scene.book.play(scene.table, GM, step, seq=scene.seq + 1, now=time.time(), chance=chance)
    except Refusal as refusal:
        return Way(refused=refusal.reason)
    return Way(visibility.lines(turn.lines, visibility.GM, scene.table))


@require_safe
@seated(Role.GM)
def choose(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    scene = rooms.scene_for(seat)
    try:
        undoing = Undoing(seat.table.id, scene.book, scene.table, scene.seq, seq)
    except Refusal as refusal:
        return render(request, "shared/undo.html", {"refused": refusal.reason})
    together = _tried(scene, undoing.with_later)
    context = {
        "refused": "",
        "target": undoing.target,
        "alone": _tried(scene, undoing.only),
        "together": together,
        "later": [] if together.refused else undoing.entangled[::-1],
        "read": lambda entry: visibility.lines(entry.lines, visibility.GM, scene.table),
    }
    return render(request, "shared/undo.html", context)
