"""A table in memory, kept in step with the log. The log's unique seq proves that it is current."""

import asyncio
from functools import partial
from math import inf
from random import SystemRandom
from typing import Any

from django.db import Error, IntegrityError
from msgspec.structs import replace

from campaigns import seating
from campaigns.models import new_token
from combat.history import entries, log, store
from combat.history.entries import Entry
from combat.live import database
from combat.live.alarm import Alarm
from combat.live.audience import Audience
from combat.live.clock import Clock
from combat.live.followers import with_followers
from combat.live.peers import Peers
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.rulebook import Step
from combat.rules.table import Changes
from combat.rules.turn import GM, Actor, Turn
from combat.screens.view import Scene

chance = SystemRandom()
# Further behind than this, a table is loaded again instead of replayed.
MOST_TO_REPLAY = 200
# With more characters than this, one command can take long enough for other tables to notice.
CROWD = 40


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("This seat is no longer at the table.")


def load_scene(campaign: str) -> Scene:
    # The seq is read first, so that any change made while the rest is read gets replayed.
    seq = store.last_seq(campaign)
    if not (seats := seating.load(campaign)):
        raise Gone
    book = RULEBOOKS[seats.rulebook]
    table, last = store.load(campaign, book, seq), next(iter(log.at(campaign, [seq])), None)
    return Scene(book, seq, table, with_followers(seats, table), last=last)


class State:
    """Whoever changes it holds `lock`. Only `refresh` and `resync` take that themselves."""

    def __init__(self, campaign: str, scene: Scene) -> None:
        self.campaign = campaign
        self.lock = asyncio.Lock()
        self.audience = Audience(campaign, scene)
        self.peers = Peers()
        self.clock = Clock(scene.last)
        self.alarm = Alarm(lambda: self.resync(always=True))
        # Set while a commit's fate is unknown. If it stays set, the database is asked.
        self._unsure = False

    @property
    def scene(self) -> Scene:
        return self.audience.scene

    async def play(self, actor: Actor, step: Step, made: float = inf, *, long: bool = False) -> Turn:
        """Work a step out without storing it. `made` is when the person acted, if that was earlier."""
        scene, now = self.scene, self.clock.now()
        moment: dict[str, Any] = {"seq": scene.seq + 1, "now": now, "age": max(0, now - made)}
        work = partial(scene.book.play, scene.table, actor, step, chance=chance, **moment)
        # The rules are pure and a table never changes, so any thread may do it.
        return (
            await asyncio.to_thread(work)
            if long or len(scene.table.of_kind(Character.kind)) > CROWD
            else work()
        )

    async def commit(self, turn: Turn, command: str, name: str, seat: str) -> Entry:
        """Store a turn, and only then show it."""
        write = entries.written(
            self.campaign, turn, command=command, name=name, seat=seat, drift=self.clock.drift
        )
        entry, changes = write.entry, write.changes
        self._unsure = True
        if entry.seating:
            await database.commit(write)
            await self._adopt(entry, changes)
        else:
            draft = self.audience.draft(self._after(entry, changes), changes, entry)
            await database.commit(write, while_syncing=draft.begin)
            self.clock.witness(entry)
            await self.audience.send(draft)
            self._set_alarm()
        self.peers.tell(False)
        self._unsure = False
        return entry

    def _after(self, entry: Entry, changes: Changes) -> Scene:
        return replace(self.scene, seq=entry.seq, table=self.scene.table.changed(changes))

    async def _adopt(self, entry: Entry, changes: Changes) -> None:
        seats = await database.read(seating.load, self.campaign) if entry.seating else None
        scene = self._after(entry, changes)
        if seats:
            scene = replace(scene, seating=with_followers(seats, scene.table))
        self.clock.witness(entry)
        await self.audience.show(scene, changes, entry)
        self._set_alarm()

    def _set_alarm(self) -> None:
        deadline = self.scene.book.next_deadline(self.scene.table)
        self.alarm.set(deadline[0] - self.clock.now() if deadline else None)

    async def catch_up(self) -> bool:
        """Take in whatever the database has that this table lacks. Returns whether there was any."""
        scene = self.scene
        missed = await database.since(
            store.Behind(self.campaign, scene.book, scene.table, scene.seq, MOST_TO_REPLAY)
        )
        if len(missed) == MOST_TO_REPLAY:
            loaded = await database.read(load_scene, self.campaign)
            await self.audience.reset(replace(loaded, online=scene.online, left=scene.left))
            self._set_alarm()
        else:
            for entry, changes in missed:
                await self._adopt(entry, changes)
        self._unsure = False
        return bool(missed)

    async def prepare(self) -> None:
        """Before anything else: settle a commit in doubt, and let every deadline that has passed fall."""
        if self._unsure:
            await self.catch_up()
        while step := self.scene.book.due(self.scene.table, self.clock.now()):
            try:
                await self.commit(await self.play(GM, step), new_token(), entries.TICK, "")
            except IntegrityError:
                if not await self.catch_up():
                    raise Gone from None

    async def bring_up_to_date(self) -> None:
        await self.catch_up()
        await self.prepare()
        self._set_alarm()

    async def reload_seats(self) -> None:
        if not (seats := await database.read(seating.load, self.campaign)):
            raise Gone
        await self.audience.show(replace(self.scene, seating=with_followers(seats, self.scene.table)), {})

    async def refresh(self, seat: str = "") -> Scene:
        """The table as the database has it now, with a seat that has just been authenticated."""
        async with self.lock:
            await self.bring_up_to_date()
            if seat and seat not in self.scene.seating.roles:
                await self.reload_seats()
            return self.scene

    async def resync(self, *, always: bool = False) -> None:
        """For heartbeats and alarms: refresh if there is cause, and leave a failure to the next one."""
        if always or (self._unsure and not self.lock.locked()):
            try:
                await self.refresh()
            except (Error, Gone):
                self._unsure = True
