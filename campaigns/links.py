"""The links that people are given, and their QR codes."""

import segno
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest
from markupsafe import Markup

from campaigns import origins, revoking, tunnel
from campaigns.models import Role, Seat
from campaigns.seating import seating_changed


def _signer(seat: Seat) -> Signer:
    return Signer(sep=".", salt=f"seat link {seat.salt}")


def seat_link(seat: Seat) -> str:
    """Reusable, and made from the secret key, so the database alone does not give it away."""
    return f"/k/{_signer(seat).sign(seat.id)}"


def seat_of(seat_id: str, signature: str) -> Seat | None:
    seat = Seat.objects.exclude(role=Role.PLAYER).filter(id=seat_id).first()
    try:
        return seat if seat and _signer(seat).unsign(f"{seat_id}.{signature}") else None
    except BadSignature:
        return None


def replace_link(seat: Seat) -> None:
    """The old link stops working, and so does every device and token that the seat had."""
    revoking.replace_link(seat)
    if seat.campaign_id:
        seating_changed(seat.campaign_id, f"A {seat.role} link is replaced.")


def host_seat() -> Seat:
    return Seat.objects.get_or_create(role=Role.HOST)[0]


def origin(request: HttpRequest) -> str:
    """Where the devices near this one reach the server. The GM's own "localhost" is no use to them."""
    return tunnel.state.url if origins.is_shared(request) else origins.room(request)


def qr(link: str, title: str) -> Markup:
    # Trying all eight masks is most of the work, and a link's random token suits any of them.
    code = segno.make(link, error="m", micro=False, mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None, title=title))
