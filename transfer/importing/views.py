"""The import box. The browser sends the file for each review and again to agree, so nothing waits here."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.access import seated
from campaigns.models import Role, Seat, new_token
from combat.live import rooms
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.screens.view import Scene
from transfer.importing.mappings import mapping_for
from transfer.importing.review import NOUNS, Order, holdings
from transfer.importing.storing import step_for
from transfer.importing.worker import reviewed
from transfer.reading import FIELDS, MAX_BYTES, MAX_ROWS, TOO_LARGE, Kind, Unreadable

LEAVE_OUT = "-"
_OUR_OWN = re.compile(rb'\W{0,20}app"\s*:\s*"scathe"')
_ELSEWHERE = (
    "That is a file that Scathe saved. A character’s goes in More, “Bring in a character’s file”. "
    "A whole campaign is restored on the host’s page, as a campaign of its own."
)


@require_http_methods(["GET", "HEAD", "POST"])
@seated(Role.GM)
def box(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _page(request, seat)
    scene = rooms.scene_for(seat)
    try:
        order = _order(request, scene)
        if "agree" in request.GET:
            return _store(request, seat, scene, order)
        context = {"review": reviewed(order), "order": order, "command": new_token()}
    except (Unreadable, Refusal) as cause:
        return render(request, "transfer/importing/refused.html", {"cause": str(cause)}, status=422)
    kinds = {kind: NOUNS[kind][1] for kind in NOUNS if kind in mapping_for(scene.book).makers}
    fields = {field.name: field.label for field in FIELDS}
    context |= {"kinds": kinds, "fields": fields, "leave_out": LEAVE_OUT}
    return render(request, "transfer/importing/review.html", context)


def _page(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"seat": seat, "most_bytes": MAX_BYTES, "most_rows": MAX_ROWS}
    try:
        mapping = mapping_for(RULEBOOKS[seat.table.rulebook])
    except Unreadable as cause:
        return render(request, "transfer/importing/page.html", context | {"cause": str(cause)})
    nouns = [nouns[1] for kind, nouns in NOUNS.items() if kind in mapping.makers]
    return render(
        request, "transfer/importing/page.html", context | {"nouns": nouns, "example": mapping.example}
    )


def _order(request: HttpRequest, scene: Scene) -> Order:
    """The file is the whole body: Daphne would take a multipart form apart on the event loop."""
    data = request.read(MAX_BYTES + 1)
    if _OUR_OWN.match(data):
        raise Unreadable(_ELSEWHERE)
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    columns = {
        name.removeprefix("column:"): "" if field == LEAVE_OUT else str(field)
        for name, field in request.GET.items()
        if name.startswith("column:")
    }
    kind = next((kind for kind in Kind if kind == request.GET.get("kind")), None)
    return Order(scene.book.key, data, columns, kind, holdings(scene.book, scene.table))


def _store(request: HttpRequest, seat: Seat, scene: Scene, order: Order) -> HttpResponse:
    """The review gave out the command's id, so agreeing twice lands once."""
    if not re.fullmatch(r"[\w-]{1,50}", command := request.GET.get("agree", ""), re.ASCII):
        raise Refusal("Review the file again before you import it.")
    review = reviewed(order)
    step = step_for(scene.book, review, order.held)
    entry = rooms.run(seat.table.id, "import", step, seat=seat.id, command=f"import-{command}")
    library = any(draft.kind is not Kind.CHARACTER for draft in review.drafts)
    return render(
        request, "transfer/importing/done.html", {"receipt": entry.lines[0].text, "library": library}
    )
