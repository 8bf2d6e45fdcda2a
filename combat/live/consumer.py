"""The socket of one screen.

Each frame is a line of JSON and then HTML for htmx. Frames are numbered, so a client that misses one
knows it, and reconnects for a snapshot. A page that has just loaded offers its screen's digest as the
subprotocol, and is spared a snapshot that would be the same.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from django.http.cookie import parse_cookie
from msgspec.json import encode

from campaigns import devices, origins
from combat.live import database, messages, rooms
from combat.live.audience import SEAT_GONE, TRY_AGAIN
from combat.live.room import Room
from combat.live.state import Gone
from combat.rules.refusal import Refusal
from combat.screens import visibility
from combat.screens.pieces import SAME_SCREEN, digest
from combat.screens.templating import template

logger = logging.getLogger(__name__)
MOST_SOCKETS = 12
# Frames that a client may leave unconfirmed. It confirms them with every heartbeat.
MOST_UNREAD = 2000
CROWDED = 4429


def _pass(cookies: str, seat: str) -> tuple[int, str | None]:
    """The device's pass to the seat and the seat's campaign, which is None for a host or a stranger."""
    held = devices.passes(parse_cookie(cookies)).filter(seat=seat)
    return next(iter(held.values_list("id", "seat__campaign")), (0, None))


class TableConsumer(AsyncWebsocketConsumer):
    room: Room | None = None
    seat: str
    pass_id: int
    shown: str | None = None
    sent = 0
    confirmed = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop costs each message a task, to watch a channel, and a hop to a thread.

        Neither is needed: the room hears other processes for the whole table, and has its own threads.
        """
        self.scope, self.base_send = scope, send
        with suppress(StopConsumer):
            while True:
                message = await receive()
                if message["type"] != "websocket.receive":
                    await getattr(self, message["type"].replace(".", "_"))(message)
                elif not await self._answer(message.get("text") or message.get("bytes") or ""):
                    # Messages that are already here come with no wait, and a flood would keep the loop.
                    await asyncio.sleep(0)

    async def connect(self) -> None:
        headers = dict(self.scope["headers"])
        host, origin = (headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin"))
        if not origins.same_site(host, origin):
            return await self.close()
        self.shown = next(iter(self.scope.get("subprotocols", ())), None)
        await self.accept(self.shown)
        try:
            self.seat = self.scope["url_route"]["kwargs"]["seat"]
            cookies = headers.get(b"cookie", b"").decode("latin-1")
            self.pass_id, campaign = await database.read(_pass, cookies, self.seat)
            if not campaign:
                raise Gone
            self.room = await rooms.room(campaign)
            same_seat = self.room.audience.at_seat(self.seat)
            if len(same_seat) >= MOST_SOCKETS:
                # The oldest is the likeliest to be a dead one that a sleeping phone left behind.
                await same_seat[0].close(CROWDED)
            await self.room.presence.join(self)
        except Gone:
            await self.close(SEAT_GONE)
        except Error:
            await self.close(TRY_AGAIN)
        return None

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if self.room:
            self.room.audience.leave(self)
        await super().close(code)

    async def disconnect(self, code: int) -> None:
        if self.room:
            await self.room.presence.leave(self)

    async def push(self, seq: int, html: str, note: str = "") -> None:
        self.sent += 1
        if self.sent - self.confirmed > MOST_UNREAD:
            return await self.close(TRY_AGAIN)
        if self.sent == 1 and self.shown and self.shown == digest(html):
            html = SAME_SCREEN
        frame: Any = {"type": "websocket.send", "text": f'{{"n":{self.sent},"seq":{seq}{note}}}\n{html}'}
        return await self.base_send(frame)

    async def _answer(self, data: str | bytes) -> bool:
        """Returns whether it was a command that landed, and so has waited for the database."""
        room = self.room
        if not room or self not in room.audience.sockets:
            return False
        reply: dict[str, Any] = {}
        html = ""
        try:
            message = messages.parse(data)
            if message.ping is not None:
                self.confirmed = min(message.ping, self.sent)
                await room.state.resync()
                reply["pong"] = room.state.clock.now()
            elif message.preview:
                reply["preview"] = message.id
                html = await self._preview(room, message)
            else:
                reply["ack"] = message.id
                await room.submit(
                    self.seat, message.id, message.name, message.args, message.age, message.made
                )
        except Refusal as refusal:
            reply |= messages.refused(refusal)
        except Exception:
            # Closing instead would have the client send the same command again, for ever.
            logger.exception("A command failed")
            reply["error"] = "Something went wrong on the server. Check the log to see whether that landed."
        await self.push(room.scene.seq, html, f",{encode(reply).decode()[1:-1]}")
        return "ack" in reply and "error" not in reply

    async def _preview(self, room: Room, message: messages.Message) -> str:
        scene, actor = room.scene, room.actor(self.seat)
        turn = await room.preview(self.seat, message.name, message.args)
        # Trying numbers on a foe for free would give its thresholds away, and dice are not rolled twice.
        others = not all(actor.plays(line.about) for line in turn.lines if line.about)
        if turn.cup.rolled or others or (turn.secret and not actor.gm):
            return ""
        said = visibility.lines(turn.lines, scene.viewer(self.seat), scene.table)
        return template(scene.book, "preview").render(lines=said)
