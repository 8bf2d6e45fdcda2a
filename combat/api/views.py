"""The API's addresses: who is calling, what they ask, and every failure as JSON."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from django.core.exceptions import SuspiciousOperation
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from campaigns.models import new_token
from combat.api import answers, tokens
from combat.history import log
from combat.live import database, messages, rooms
from combat.live.rate_limit import NotNow
from combat.live.room import Room
from combat.live.state import Gone
from combat.rules.refusal import Refusal
from combat.screens.view import Scene
from combat.screens.visibility import Viewer

logger = logging.getLogger(__name__)
MOST_ENTRIES = 200
Handler = Callable[[HttpRequest, Room, str], Awaitable[dict[str, Any]]]


class BadRequest(Refusal):
    """The request never got as far as the rules."""


class IdTaken(Refusal):
    """The id is that of another seat's command, or of another command."""


_STATUSES = {BadRequest: 400, messages.Garbled: 400, Gone: 401, IdTaken: 409, NotNow: 429}


def _json(body: object, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body) + b"\n", "application/json", status, headers=headers)


def _failed(refusal: Refusal, status: int, headers: dict[str, str] | None = None) -> HttpResponse:
    return _json(messages.refused(refusal), status, headers)


def endpoint(**handlers: Handler) -> Callable[[HttpRequest], Any]:
    """A view with a handler for each method. No cookie opens it, so another site can forge nothing."""

    async def view(request: HttpRequest) -> HttpResponse:
        if not handlers:
            return _failed(Refusal("The API has /api/table, /api/commands and /api/log."), 404)
        if request.method not in handlers:
            return _failed(Refusal(f"Use {' or '.join(handlers)} here."), 405, {"Allow": ", ".join(handlers)})
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        try:
            if scheme.lower() != "bearer" or not (held := await database.read(tokens.holder, token.strip())):
                advice = "Send “Authorization: Bearer TOKEN”, with a token that has not been revoked."
                return _failed(Refusal(advice), 401, {"WWW-Authenticate": "Bearer"})
            seat, campaign = held
            return _json(await handlers[request.method](request, await rooms.room(campaign), seat))
        except Refusal as refusal:
            return _failed(refusal, _STATUSES.get(type(refusal), 422))
        except SuspiciousOperation:
            return _failed(Refusal("That request could not be read."), 400)
        except Error:
            return _failed(NotNow("The server cannot reach its database just now."), 503)
        except Exception:
            logger.exception("An API call failed")
            return _failed(Refusal("Something went wrong on the server. The log shows what landed."), 500)

    return csrf_exempt(view)


async def _looking(room: Room, seat: str) -> tuple[Scene, Viewer]:
    scene = await room.state.refresh(seat)
    if seat not in scene.seating.roles:
        raise Gone
    return scene, scene.viewer(seat)


async def read_table(request: HttpRequest, room: Room, seat: str) -> dict[str, Any]:
    return answers.table(*await _looking(room, seat))


async def list_commands(request: HttpRequest, room: Room, seat: str) -> dict[str, Any]:
    scene, viewer = await _looking(room, seat)
    return {"commands": answers.commands(scene.book, viewer.gm)}


def _message(request: HttpRequest) -> messages.Message:
    body = request.read(messages.MOST_BYTES + 1)
    # A stream deck's button sends the same text at every press, so it cannot choose an id.
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        if "id" not in (sent := msgspec.json.decode(body, type=dict[str, msgspec.Raw])):
            body = msgspec.json.encode({**sent, "id": new_token()})
    message = messages.parse(body)
    if message.preview or message.ping is not None:
        raise BadRequest("The API takes commands only: leave out “preview” and “ping”.")
    return message


async def send_command(request: HttpRequest, room: Room, seat: str) -> dict[str, Any]:
    message = _message(request)
    if seat not in room.scene.seating.roles:
        await _looking(room, seat)
    entry = await room.submit(seat, message.id, message.name, message.args, message.age, message.made)
    if (entry.seat, entry.name) != (seat, message.name):
        raise IdTaken("Another command already has that id. This one did nothing.", "id")
    scene = room.scene
    told = answers.entry(entry, scene, scene.viewer(seat)) if seat in scene.seating.roles else None
    return {"id": entry.command, "seq": entry.seq, "lines": told["lines"] if told else []}


async def read_log(request: HttpRequest, room: Room, seat: str) -> dict[str, Any]:
    if not re.fullmatch("[0-9]{1,9}", after := request.GET.get("after", "0")):
        raise BadRequest("“after” must be a seq: a whole number from 0 up.", "after")
    scene, viewer = await _looking(room, seat)
    up_to = min(scene.seq, int(after) + MOST_ENTRIES)
    entries, undone = await database.read(log.between, room.campaign, int(after), up_to)
    told = (answers.entry(entry, scene, viewer, entry.seq in undone) for entry in entries)
    return {"entries": list(filter(None, told)), "next": up_to, "more": up_to < scene.seq}
