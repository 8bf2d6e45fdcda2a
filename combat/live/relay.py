"""How the processes that share a database hear of each other's entries and sockets.

A message names the tables with news, and is only a hint to read the log.
One that Redis drops costs a second, until the next poll.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Collection, Coroutine, Mapping
from contextvars import Context
from typing import Any, cast

from channels.layers import get_channel_layer
from django.db import Error
from django.db.models import OuterRef, Subquery

from campaigns.models import Campaign
from combat.live import database
from combat.live.room import Room
from combat.models import LogEntry

logger = logging.getLogger(__name__)
GROUP = "processes"
POLL_SECONDS = 1
# A process that has been silent this long has died, and its sockets with it.
SILENT_SECONDS = 4


def _last_seqs(campaigns: Collection[str]) -> dict[str, int]:
    last = LogEntry.objects.filter(campaign=OuterRef("id")).order_by("-seq").values("seq")[:1]
    return dict(Campaign.objects.filter(id__in=campaigns).values_list("id", Subquery(last)))


def _said(room: Room, sockets: bool) -> dict[str, Any]:
    said: dict[str, Any] = {"seq": room.scene.seq}
    said |= {"losing": True} if room.state.peers.races_lost > 1 else {}
    return said | ({"seats": list(room.audience.seats)} if sockets else {})


class Relay:
    """One a process. It works in tasks of its own, so no command ever waits for Redis."""

    def __init__(self, rooms: Mapping[str, Room], deleted: Callable[[str], Awaitable[None]]) -> None:
        self._rooms, self._deleted = rooms, deleted
        self._layer = cast(Any, get_channel_layer())
        self._me = secrets.token_hex(8)
        self._channel = ""
        # The tables with news, and whether it includes who is connected.
        self._news: dict[str, bool] = {}
        self._has_news = asyncio.Event()
        self._peers: dict[str, dict[str, tuple[float, frozenset[str]]]] = {}
        self._newest: dict[str, int] = {}
        self._following: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._start(self._speak())
        self._start(self._poll())

    def _start(self, work: Coroutine[None, None, None]) -> None:
        # A fresh context, or the task would keep alive the request that happened to start it.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def tell(self, campaign: str, sockets: bool) -> None:
        self._news[campaign] = sockets or self._news.get(campaign, False)
        self._has_news.set()

    async def _speak(self) -> None:
        away = False
        while await self._has_news.wait():
            self._has_news.clear()
            news, self._news = self._news, {}
            try:
                await self._subscribe()
                tables = {key: _said(self._rooms[key], news[key]) for key in news if key in self._rooms}
                await self._layer.group_send(GROUP, {"from": self._me, "tables": tables})
                away = False
            except Exception as error:
                if not away:
                    logger.error("Redis is away, so other processes' hits show a second late: %s", error)
                away = True
                await asyncio.sleep(POLL_SECONDS)

    async def _subscribe(self) -> None:
        if not self._channel:
            channel = await self._layer.new_channel()
            await self._layer.group_add(GROUP, channel)
            self._channel = channel
            self._start(self._listen())

    async def _listen(self) -> None:
        while True:
            message = await self._layer.receive(self._channel)
            if message["from"] != self._me:
                for campaign, said in message["tables"].items():
                    if room := self._rooms.get(campaign):
                        self._take_in(room, message["from"], said)

    def _take_in(self, room: Room, peer: str, said: Mapping[str, Any]) -> None:
        if "losing" in said:
            room.state.peers.give_way()
        if "seats" in said:
            peers = self._peers.setdefault(room.campaign, {})
            if peer not in peers:
                self.tell(room.campaign, True)
            peers[peer] = time.monotonic(), frozenset(said["seats"])
            self._count_sockets(room)
        self._heard(room, said["seq"])

    def _count_sockets(self, room: Room) -> None:
        peers = self._peers.get(room.campaign, {})
        for peer, (heard, _) in tuple(peers.items()):
            if time.monotonic() - heard > SILENT_SECONDS:
                del peers[peer]
        elsewhere = frozenset[str]().union(*(seats for _, seats in peers.values()))
        if elsewhere != room.state.peers.seats:
            room.state.peers.seats = elsewhere
            self._start(room.presence.recount())

    def _heard(self, room: Room, seq: int) -> None:
        """A room that nobody watches can stay behind: it catches up when it is next used."""
        if seq > room.scene.seq and room.audience.sockets:
            self._newest[room.campaign] = max(seq, self._newest.get(room.campaign, 0))
            if room.campaign not in self._following:
                self._following.add(room.campaign)
                self._start(self._follow(room))

    async def _follow(self, room: Room) -> None:
        try:
            while self._newest.pop(room.campaign, 0) > room.scene.seq:
                await room.state.resync(always=True)
        finally:
            self._following.remove(room.campaign)

    async def _poll(self) -> None:
        """One query a second for the whole process."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._peers = {
                campaign: peers for campaign, peers in self._peers.items() if campaign in self._rooms
            }
            for room in self._rooms.values():
                self._count_sockets(room)
            watched = {campaign: room for campaign, room in self._rooms.items() if room.audience.sockets}
            for campaign in watched:
                self.tell(campaign, True)
            try:
                seqs = await database.read(_last_seqs, list(watched))
            except Error:
                continue
            for campaign, room in watched.items():
                if campaign in seqs:
                    self._heard(room, seqs[campaign])
                else:
                    await self._deleted(campaign)
