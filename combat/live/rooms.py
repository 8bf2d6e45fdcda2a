"""The rooms that this process has open, and the way into them from a synchronous view."""

import time
from contextlib import suppress
from functools import cache, partial
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings

from campaigns.models import Campaign, Seat
from combat.history import entries
from combat.live import database
from combat.live.relay import Relay
from combat.live.room import Room
from combat.live.state import load_scene
from combat.live.warming import warm
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Step
from combat.screens.view import Scene

IDLE_SECONDS = 600
_open: dict[str, Room] = {}
_last_used: dict[str, float] = {}


@cache
def _relay() -> Relay:
    return Relay(_open, _deleted)


async def room(campaign: str) -> Room:
    if campaign not in _open:
        _close_idle()
        scene = await database.read(load_scene, campaign)
        await database.read(warm, scene.book)
        await database.connect_writer()
        opened = _open.setdefault(campaign, Room(campaign, scene))
        if settings.REDIS_URL:
            opened.state.peers.tell = partial(_relay().tell, campaign)
            opened.state.peers.tell(True)
    _last_used[campaign] = time.monotonic()
    return _open[campaign]


def campaign_of(seat: str) -> str:
    """If its table is open. It asks no database, and proves nothing of who holds the seat."""
    return next((key for key, opened in _open.items() if seat in opened.scene.seating.roles), "")


def _close_idle() -> None:
    for campaign, idle in tuple(_open.items()):
        if idle.audience.sockets:
            _last_used[campaign] = time.monotonic()
        elif time.monotonic() - _last_used[campaign] > IDLE_SECONDS:
            idle.state.alarm.set(None)
            del _open[campaign], _last_used[campaign]


async def _deleted(campaign: str) -> None:
    if closed := _open.pop(campaign, None):
        del _last_used[campaign]
        await closed.close()


def scene_for(seat: Seat) -> Scene:
    async def current() -> Scene:
        return await (await room(seat.table.id)).state.refresh(seat.id)

    return async_to_sync(current)()


def run(campaign: str, name: str, step: Step, *, seat: str = "", command: str = "") -> entries.Entry:
    async def write() -> entries.Entry:
        return await (await room(campaign)).run(name, step, seat=seat, command=command)

    return async_to_sync(write)()


def _for_the_gm(what: str) -> Step:
    return lambda turn: turn.say(None, what, told="")


async def tell_gms(what: str) -> None:
    """News of the server itself, for every table that is open."""
    for opened in tuple(_open.values()):
        with suppress(Refusal):
            await opened.run(entries.SEATING, _for_the_gm(what))


def seating_changed(campaign_id: str, what: str, **signal: Any) -> None:
    """Seats change through the log too, so that no process can write on with an old idea of them."""
    if Campaign.objects.filter(id=campaign_id).exists():
        run(campaign_id, entries.SEATING, _for_the_gm(what))
    else:
        async_to_sync(_deleted)(campaign_id)
