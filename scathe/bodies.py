"""How large a body each address takes from whoever is sending it, judged on the headers alone."""

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from campaigns.access import PEOPLE, held_seat, is_host, may_create
from campaigns.models import Role
from scathe import errors
from transfer.files.limits import MEGABYTE, MOST_MEGABYTES
from transfer.reading.limits import MAX_BYTES, MAX_PDF_BYTES

# From anyone, to any address: far more than any form or command.
ORDINARY = 256 * 1024
# A stranger's campaign, as the browser packs it, where anyone may create.
STRANGERS_CAMPAIGN = 20 * MEGABYTE


def _allowance(request: HttpRequest) -> int | None:
    """None for an address that takes files, but not from this sender."""
    try:
        address = resolve(request.path)
    except Resolver404:
        return ORDINARY
    match address.url_name:
        case "import":
            return MAX_PDF_BYTES if held_seat(request, address.kwargs["seat"], Role.GM) else None
        case "bring":
            return MAX_BYTES if held_seat(request, address.kwargs["seat"], *PEOPLE) else None
        case "restore" if is_host(request):
            return MOST_MEGABYTES * MEGABYTE
        case "restore":
            return STRANGERS_CAMPAIGN if may_create(request) else None
    return ORDINARY


def judge(request: HttpRequest) -> tuple[int, HttpResponse]:
    """The most bytes that the request may have, and the answer if it has more. For a thread of its own."""
    try:
        most = _allowance(request)
        if most is None:
            return ORDINARY, errors.no_seat(request, PermissionError())
    finally:
        connection.close()
    if most == ORDINARY:
        return most, errors.too_large(f"{most // 1024} kB")
    # A form wraps its file.
    return most + ORDINARY, errors.too_large(f"{most // MEGABYTE} MB")
