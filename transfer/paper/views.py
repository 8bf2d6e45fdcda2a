"""The page that is printed, and the page that its QR codes lead to."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import devices, links
from campaigns.access import PEOPLE, Turned, seated
from campaigns.models import Character, Revocation, Role, Seat
from campaigns.views.joining import knock, sit
from combat.live import rooms
from combat.screens import visibility
from combat.screens.pieces import Screens
from combat.screens.view import Scene
from combat.screens.visibility import Viewer
from transfer.files.views import own_character
from transfer.paper import codes
from transfer.streams import breather


@require_safe
@seated(Role.GM)
def everyone(request: HttpRequest, seat: Seat) -> HttpResponse:
    scene = rooms.scene_for(seat)
    names = visibility.names(scene.table)
    return _printed(request, seat, scene, sorted(names, key=lambda key: names[key].casefold()))


@require_safe
@seated(*PEOPLE)
def one(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene = rooms.scene_for(seat)
    return _printed(request, seat, scene, [own_character(scene, seat, key).key])


def _printed(request: HttpRequest, seat: Seat, scene: Scene, keys: list[str]) -> HttpResponse:
    rows = {row.key: row for row in seat.table.characters.filter(key__in=keys).defer("state")}
    screens, origin, breathe = Screens(scene), links.origin(request), breather()
    sheets = []
    for key in keys:
        # Whoever prints it, a sheet is handed to its player, and holds only what they may see.
        owner = Viewer("player", seat.id, frozenset([key]))
        seen = visibility.record(scene.table.get(key), owner, scene.table)
        link = origin + codes.path(rows[key])
        code = links.qr(link, f"QR code to play {rows[key].name}")
        sheets.append((seen, screens.whole(owner, "paper", key=key, c=seen), link, code))
        breathe()
    context = {"seat": seat, "book": scene.book, "sheets": sheets, "today": timezone.now()}
    return render(request, "transfer/paper.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, character: int, code: str) -> HttpResponse:
    """Only the POST claims, because cameras and chat apps fetch links to preview them."""
    found = get_object_or_404(Character.objects.select_related("campaign"), id=character, playable=True)
    if not codes.names(code, found):
        raise Http404
    if held := devices.passes(request.COOKIES).filter(seat__characters=found).first():
        return redirect(held.seat)
    # Other people's sheets lie about at a LARP.
    removed = devices.losses(request.COOKIES).filter(
        campaign=found.campaign_id, reason=Revocation.Reason.REMOVED
    )
    free, error = not found.seat_id and codes.invites(code, found) and not removed.exists(), ""
    if request.method == "POST":
        try:
            return sit(request, found.campaign, found) if free else knock(request, found)
        except Turned as turned:
            free, error = False, str(turned)
    context = {"character": found, "free": free, "error": error}
    return render(request, "transfer/claim.html", context, status=409 if error else 200)
