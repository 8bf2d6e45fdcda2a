"""The one write path. A room holds a table in memory; the log's unique seq proves that it is current."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from random import SystemRandom
from typing import Any

from django.db import DataError, Error, IntegrityError
from msgspec.structs import replace

from campaigns import seating
from campaigns.models import new_token
from combat.history import entries, log, store, undo
from combat.history.entries import Entry
from combat.live import database
from combat.live.audience import SEAT_GONE, Audience, Socket
from combat.live.rate_limit import NotNow, RateLimit
from combat.rules.commands import checked
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.rulebook import Step
from combat.rules.table import Changes
from combat.rules.turn import GM, Actor, Turn
from combat.screens.view import Scene

logger = logging.getLogger(__name__)
chance = SystemRandom()
# Further behind than this, a room reloads instead of replaying.
MOST_TO_REPLAY = 200
GIVE_WAY_SECONDS = 0.03


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("This seat is no longer at the table.")


def load_scene(campaign: str) -> Scene:
    # The seq is read first, so that any change made while the rest is read gets replayed.
    seq = store.last_seq(campaign)
    if not (seats := seating.load(campaign)):
        raise Gone
    book = RULEBOOKS[seats.rulebook]
    return Scene(book, seq, store.load(campaign, book), seats)


class Room:
    def __init__(self, campaign: str, scene: Scene) -> None:
        self.campaign = campaign
        self.audience = Audience(campaign, scene)
        self.rate_limit = RateLimit()
        # The seats that are connected to other processes, and how those are told of news here.
        self.elsewhere: frozenset[str] = frozenset()
        self.tell: Callable[[str, bool], None] = lambda campaign, sockets: None
        # How often the command in hand has lost to another process, and until when we wait for one.
        self.races_lost = 0
        self._giving_way_until = 0.0
        self._lock = asyncio.Lock()
        # Set while a commit's fate is unknown. If it stays set, the database is asked.
        self._unsure = False
        self._alarm: asyncio.TimerHandle | None = None
        self._ticking: asyncio.Task[None] | None = None

    @property
    def scene(self) -> Scene:
        return self.audience.scene

    def actor(self, seat: str) -> Actor:
        role = self.scene.seating.roles.get(seat)
        if role is None:
            raise Gone
        if role not in ("gm", "player"):
            raise Refusal("This screen only shows the table.")
        return GM if role == "gm" else Actor(owns=self.scene.seating.owns.get(seat, frozenset()))

    def play(self, actor: Actor, step: Step, age: float = 0) -> Turn:
        """Work a step out without storing it."""
        scene = self.scene
        return scene.book.play(
            scene.table, actor, step, seq=scene.seq + 1, now=time.time(), chance=chance, age=age
        )

    async def submit(
        self, seat: str, command: str, name: str, args: Mapping[str, Any], age: float = 0
    ) -> Entry:
        """A seat's command, from the socket or the API. Sent again with the same id, it lands once."""

        async def decide() -> Turn:
            actor, scene = self.actor(seat), self.scene
            if name != entries.UNDO:
                return self.play(actor, scene.book.command(name, args), age)
            asked, player = checked(args, undo.Arguments), None if actor.gm else seat
            return self.play(
                actor, await database.read(undo.plan, self.campaign, scene.book, scene.seq, asked, player)
            )

        self.rate_limit.admit(seat)
        return await self._write(decide, command, name, seat)

    async def run(self, name: str, step: Step, *, seat: str = "", command: str = "") -> Entry:
        """A step of the server's own making, such as an import, with a GM's powers."""

        async def decide() -> Turn:
            return self.play(GM, step)

        return await self._write(decide, command or new_token(), name, seat)

    async def _write(
        self, decide: Callable[[], Awaitable[Turn]], command: str, name: str, seat: str
    ) -> Entry:
        async with self._lock:
            try:
                if (pause := self._giving_way_until - time.monotonic()) > 0:
                    await asyncio.sleep(pause)
                await self._prepare()
                return await self._land(decide, command, name, seat)
            except DataError:
                raise Refusal("Not saved: that holds a character or number that cannot be stored.") from None
            except Error as error:
                logger.error("Could not save a command: %s", error)
                raise NotNow("Not saved: the server cannot write to its database just now.") from error
            finally:
                self.races_lost = 0

    async def _land(self, decide: Callable[[], Awaitable[Turn]], command: str, name: str, seat: str) -> Entry:
        while True:
            try:
                return await self._commit(await decide(), command, name, seat)
            except (Refusal, IntegrityError) as error:
                # Either may mean that this was a retry, or that another process got here first.
                behind = await self._catch_up()
                if earlier := await database.read(log.by_command, self.campaign, command):
                    return earlier
                if not behind:
                    raise error if isinstance(error, Refusal) else Gone() from None
            self.races_lost += 1
            self.tell(self.campaign, False)

    def give_way(self) -> None:
        """Catching up takes longer than writing, so a busy process would otherwise win every race."""
        self._giving_way_until = time.monotonic() + GIVE_WAY_SECONDS

    async def _commit(self, turn: Turn, command: str, name: str, seat: str) -> Entry:
        write = entries.written(self.campaign, turn, command=command, name=name, seat=seat)
        self._unsure = True
        await database.commit(write)
        await self._adopt(write.entry, write.changes)
        self.tell(self.campaign, False)
        self._unsure = False
        return write.entry

    async def _adopt(self, entry: Entry, changes: Changes) -> None:
        seats = await database.read(seating.load, self.campaign) if entry.seating else None
        scene = self.scene
        scene = replace(
            scene, seq=entry.seq, table=scene.table.changed(changes), seating=seats or scene.seating
        )
        await self.audience.show(scene, changes, entry)
        self._set_alarm()

    async def _catch_up(self) -> bool:
        """Take in whatever the database has that this room lacks. Returns whether there was any."""
        scene = self.scene
        missed = await database.read(store.since, self.campaign, scene.book, scene.seq, MOST_TO_REPLAY)
        if len(missed) == MOST_TO_REPLAY:
            await self.audience.reset(
                replace(await database.read(load_scene, self.campaign), online=scene.online)
            )
            self._set_alarm()
        else:
            for entry, changes in missed:
                await self._adopt(entry, changes)
        self._unsure = False
        return bool(missed)

    async def _prepare(self) -> None:
        """Before anything else: settle a commit in doubt, and let every deadline that has passed fall."""
        if self._unsure:
            await self._catch_up()
        while step := self.scene.book.due(self.scene.table, time.time()):
            try:
                await self._commit(self.play(GM, step), new_token(), entries.TICK, "")
            except IntegrityError:
                if not await self._catch_up():
                    raise Gone from None

    def _set_alarm(self) -> None:
        self.stop_alarm()
        deadline = self.scene.book.next_deadline(self.scene.table)
        loop = asyncio.get_running_loop()
        self._alarm = loop.call_later(deadline[0] - time.time(), self._ring) if deadline else None

    def _ring(self) -> None:
        self._ticking = asyncio.create_task(self.resync(always=True))

    async def refresh(self, seat: str = "") -> Scene:
        """The table as the database has it now, with a seat that has just been authenticated."""
        async with self._lock:
            await self._catch_up()
            await self._prepare()
            self._set_alarm()
            if seat and seat not in self.scene.seating.roles:
                await self._reload_seats()
            return self.scene

    async def resync(self, *, always: bool = False) -> None:
        """For heartbeats and alarms: refresh if there is cause, and leave a failure to the next one."""
        if always or (self._unsure and not self._lock.locked()):
            try:
                await self.refresh()
            except (Error, Gone):
                self._unsure = True

    async def _reload_seats(self) -> None:
        if not (seats := await database.read(seating.load, self.campaign)):
            raise Gone
        await self.audience.show(replace(self.scene, seating=seats), {})

    async def join(self, socket: Socket) -> None:
        async with self._lock:
            await self._catch_up()
            await self._prepare()
            if socket.pass_id not in self.scene.seating.passes:
                await self._reload_seats()
            if socket.pass_id not in self.scene.seating.passes:
                raise Gone
            await self.audience.show_online(self.audience.seats | self.elsewhere | {socket.seat})
            await self.audience.join(socket)
            self.tell(self.campaign, True)
            self._set_alarm()

    async def leave(self, socket: Socket) -> None:
        self.audience.leave(socket)
        self.tell(self.campaign, True)
        await self.recount()

    async def recount(self) -> None:
        async with self._lock:
            await self.audience.show_online(self.audience.seats | self.elsewhere)

    def stop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    async def close(self) -> None:
        """The campaign is deleted."""
        self.stop_alarm()
        for socket in tuple(self.audience.sockets):
            self.audience.leave(socket)
            await socket.close(SEAT_GONE)
