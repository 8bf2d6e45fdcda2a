"""A table in play, as a seat meets it: commands and previews, within the seat's rate."""

from collections.abc import Mapping
from math import inf
from typing import Any

from campaigns.models import new_token
from combat.history import entries, undo
from combat.history.entries import Entry
from combat.live import database, writing
from combat.live.presence import Presence
from combat.live.rate_limit import RateLimit
from combat.live.state import Gone, State
from combat.rules.commands import checked
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Step
from combat.rules.turn import GM, Actor, Turn
from combat.screens.view import Scene


class Room:
    def __init__(self, campaign: str, scene: Scene) -> None:
        self.campaign = campaign
        self.state = State(campaign, scene)
        self.audience = self.state.audience
        self.presence = Presence(self.state)
        # Apart, so that typing never holds up the command that follows it.
        self._commands, self._previews = RateLimit("commands"), RateLimit("previews")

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

    async def preview(self, seat: str, name: str, args: Mapping[str, Any]) -> Turn:
        self._previews.admit(seat)
        return await self.state.play(self.actor(seat), self.scene.book.command(name, args))

    async def submit(
        self,
        seat: str,
        command: str,
        name: str,
        args: Mapping[str, Any],
        age: float = 0,
        made: float | None = None,
    ) -> Entry:
        """A seat's command, from the socket or the API: `made` then on the table's clock, or `age` ago."""
        when = made if made is not None else self.state.clock.now() - age if age else inf

        async def decide() -> Turn:
            actor, scene = self.actor(seat), self.scene
            if name != entries.UNDO:
                return await self.state.play(actor, scene.book.command(name, args), when)
            asked, player = checked(args, undo.Arguments), None if actor.gm else seat
            plan = await database.read(
                undo.plan, self.campaign, scene.book, scene.table, scene.seq, asked, player
            )
            return await self.state.play(actor, plan)

        self._commands.admit(seat)
        return await writing.write(self.state, decide, command, name, seat)

    async def run(self, name: str, step: Step, *, seat: str = "", command: str = "") -> Entry:
        """A step of the server's own making, such as an import, with a GM's powers."""

        async def decide() -> Turn:
            return await self.state.play(GM, step, long=True)

        return await writing.write(self.state, decide, command or new_token(), name, seat)

    async def close(self) -> None:
        self.state.alarm.set(None)
        await self.presence.turn_everyone_out()
