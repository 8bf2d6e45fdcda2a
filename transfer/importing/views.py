"""The import box. The browser sends the file for each review and again to agree, so nothing waits here."""

import re

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import devices
from campaigns.access import is_host, seated
from campaigns.models import Campaign, Role, Seat, new_token
from combat.history import store
from combat.live import rooms
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.screens.templating import folders
from combat.screens.view import Scene
from transfer.importing.mappings import NOUNS, mapping_for
from transfer.importing.review import Order, Review, holdings, library_of, review_of_copies
from transfer.importing.storing import step_for
from transfer.importing.worker import MOST_SECONDS, SMALL, reviewed
from transfer.reading import FIELDS, Kind, Unreadable, check_size, limits

LEAVE_OUT = "-"
_OUR_OWN = re.compile(rb'\W{0,20}app"\s*:\s*"scathe"')
_ELSEWHERE = (
    "That is a file that Scathe saved. A character’s goes in More, “Bring in a character’s file”. "
    "A whole campaign is restored on the host’s page, as a campaign of its own."
)
# The page that each seat's PDF has reached in this process, and how many it has.
_pages: dict[str, tuple[int, int]] = {}


@require_http_methods(["GET", "HEAD", "POST"])
@seated(Role.GM)
def box(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _page(request, seat)
    scene = rooms.scene_for(seat)
    order = _order(request, scene)
    try:
        makers = mapping_for(scene.book).makers
        review = _copies(request, seat, order) if "from" in request.GET else _file(request, seat, order)
        if "agree" in request.GET:
            return _store(request, seat, scene, order, review)
    except (Unreadable, Refusal) as cause:
        return render(request, "transfer/importing/refused.html", {"cause": str(cause)}, status=422)
    context = {
        "review": review,
        "order": order,
        "command": new_token(),
        "nouns": NOUNS,
        "kinds": [kind for kind in NOUNS if kind in makers],
        "fields": {field.name: field.label for field in FIELDS},
        "leave_out": LEAVE_OUT,
    }
    return render(request, "transfer/importing/review.html", context)


@require_safe
@seated(Role.GM)
def progress(request: HttpRequest, seat: Seat) -> HttpResponse:
    return JsonResponse(_pages.get(seat.id, (0, 0)), safe=False)


def _page(request: HttpRequest, seat: Seat) -> HttpResponse:
    book = RULEBOOKS[seat.table.rulebook]
    context = {"seat": seat, "limits": limits, "most_seconds": MOST_SECONDS}
    try:
        mapping = mapping_for(book)
    except Unreadable as cause:
        return render(request, "transfer/importing/page.html", context | {"cause": str(cause)})
    context |= {
        "nouns": [nouns for kind, nouns in NOUNS.items() if kind in mapping.makers],
        "mapping": mapping,
        "where_from": [f"{folder}/library_source.html" for folder in folders(book)],
        "others": _other_campaigns(request, seat),
    }
    return render(request, "transfer/importing/page.html", context)


def _other_campaigns(request: HttpRequest, seat: Seat) -> QuerySet[Campaign]:
    """Those with sheets that fit this one: any for the host, and for another GM those that they run too."""
    book = RULEBOOKS[seat.table.rulebook]
    fitting = Campaign.objects.filter(rulebook__in=(book.key, *book.looks_like)).exclude(id=seat.table.id)
    run = devices.passes(request.COOKIES).filter(seat__role=Role.GM).values("seat__campaign")
    return (fitting if is_host(request) else fitting.filter(id__in=run)).order_by("name")


def _order(request: HttpRequest, scene: Scene) -> Order:
    def chosen(prefix: str) -> dict[str, str]:
        return {
            name.removeprefix(prefix): str(v)
            for name, v in request.GET.items()
            if name.startswith(prefix) and v
        }

    return Order(
        scene.book.key,
        holdings(scene.book, scene.table),
        columns={name: "" if field == LEAVE_OUT else field for name, field in chosen("column:").items()},
        kind=next((kind for kind in Kind if kind == request.GET.get("kind")), None),
        marks=request.GET.get("marks") == "file",
        same={name: answer == "yes" for name, answer in chosen("same:").items()},
    )


def _file(request: HttpRequest, seat: Seat, order: Order) -> Review:
    """The file is the whole body: Daphne would take a multipart form apart on the event loop."""
    opening = request.read(SMALL)
    if _OUR_OWN.match(opening):
        raise Unreadable(_ELSEWHERE)
    check_size(opening, int(request.headers.get("Content-Length") or 0))
    try:
        return reviewed(order, opening, request, lambda page, pages: _pages.update({seat.id: (page, pages)}))
    finally:
        _pages.pop(seat.id, None)


def _copies(request: HttpRequest, seat: Seat, order: Order) -> Review:
    other = next((one for one in _other_campaigns(request, seat) if one.id == request.GET["from"]), None)
    if not other:
        raise Refusal("That campaign is not one of yours.")
    book = RULEBOOKS[other.rulebook]
    if not (copies := library_of(book, store.load(other.id, book))):
        raise Refusal(f"The library of {other.name} is empty.")
    return review_of_copies(order, copies)


def _store(request: HttpRequest, seat: Seat, scene: Scene, order: Order, review: Review) -> HttpResponse:
    """The review gave out the command's id, so agreeing twice lands once."""
    if not re.fullmatch(r"[\w-]{1,50}", command := request.GET.get("agree", ""), re.ASCII):
        raise Refusal("Review the file again before you import it.")
    step = step_for(scene.book, review, order)
    entry = rooms.run(seat.table.id, "import", step, seat=seat.id, command=f"import-{command}")
    context = {"receipt": entry.lines[0].text, "brought": {draft.noun for draft in review.drafts}}
    return render(request, "transfer/importing/done.html", context)
