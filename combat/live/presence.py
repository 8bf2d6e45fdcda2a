"""Sockets arriving at a table and leaving it, and so who is shown as connected."""

from combat.live.audience import SEAT_GONE, Socket
from combat.live.state import Gone, State


class Presence:
    def __init__(self, state: State) -> None:
        self._state, self._audience = state, state.audience
        self._arriving: list[Socket] = []

    async def join(self, socket: Socket) -> None:
        """Those that wait together are let in together, as when a whole field gets its signal back."""
        self._arriving.append(socket)
        try:
            async with self._state.lock:
                if socket in self._arriving:
                    await self._admit()
        finally:
            if socket in self._arriving:
                self._arriving.remove(socket)
        if socket.pass_id not in self._state.scene.seating.passes:
            raise Gone

    async def _admit(self) -> None:
        state, arrived = self._state, [*self._arriving]
        await state.bring_up_to_date()
        if any(socket.pass_id not in state.scene.seating.passes for socket in arrived):
            await state.reload_seats()
        welcome = [socket for socket in arrived if socket.pass_id in state.scene.seating.passes]
        await self._audience.show_online(
            self._online | {socket.seat for socket in welcome}, state.clock.now()
        )
        self._arriving = [socket for socket in self._arriving if socket not in arrived]
        await self._audience.join(welcome)
        state.peers.tell(True)

    @property
    def _online(self) -> frozenset[str]:
        return self._audience.seats | self._state.peers.seats

    async def leave(self, socket: Socket) -> None:
        self._audience.leave(socket)
        self._state.peers.tell(True)
        await self.recount()

    async def recount(self) -> None:
        async with self._state.lock:
            await self._audience.show_online(self._online, self._state.clock.now())

    async def turn_everyone_out(self) -> None:
        for socket in tuple(self._audience.sockets):
            self._audience.leave(socket)
            await socket.close(SEAT_GONE)
