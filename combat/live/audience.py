"""The sockets at one table in this process, and what each is sent."""

from collections import Counter
from typing import Protocol

from django.db import Error
from msgspec.structs import replace

from combat.history import log
from combat.history.entries import Entry
from combat.live import database
from combat.live.drafts import Draft
from combat.live.slices import Slices
from combat.rules.table import Changes
from combat.screens import visibility
from combat.screens.pieces import Screens
from combat.screens.view import Scene
from combat.screens.visibility import Viewer

TRY_AGAIN, SEAT_GONE = 4000, 4403


class Socket(Protocol):
    seat: str
    pass_id: int

    async def push(self, seq: int, html: str, note: str = "") -> None: ...

    async def close(self, code: int) -> None: ...


class Audience:
    def __init__(self, campaign: str, scene: Scene) -> None:
        self.campaign = campaign
        self.screens = Screens(scene)
        self.sockets: dict[Socket, Viewer] = {}
        self._watching: Counter[Viewer] = Counter()
        self._by_seat: dict[str, list[Socket]] = {}

    @property
    def scene(self) -> Scene:
        return self.screens.scene

    @property
    def seats(self) -> frozenset[str]:
        return frozenset(self._by_seat)

    def at_seat(self, seat: str) -> list[Socket]:
        """Oldest first."""
        return self._by_seat.get(seat, [])

    async def join(self, sockets: list[Socket]) -> None:
        for socket in sockets:
            viewer = self.sockets[socket] = self.scene.viewer(socket.seat)
            self._watching.update({viewer, viewer.shared})
            self._by_seat.setdefault(socket.seat, []).append(socket)
        await self._resend(sockets, whole=True)

    def leave(self, socket: Socket) -> None:
        if not (viewer := self.sockets.pop(socket, None)):
            return
        for audience in {viewer, viewer.shared}:
            self._watching[audience] -= 1
            if not self._watching[audience]:
                del self._watching[audience]
        self._by_seat[socket.seat].remove(socket)
        if not self._by_seat[socket.seat]:
            del self._by_seat[socket.seat]

    def draft(self, scene: Scene, changes: Changes, entry: Entry | None) -> Draft[Socket]:
        return Draft(self.screens, scene, changes, entry, self.sockets, self._watching)

    async def send(self, draft: Draft[Socket]) -> None:
        """Bring every screen to the draft's scene."""
        self.screens, slices = draft.screens, Slices()
        await draft.finish(slices)
        seq = self.scene.seq
        for socket, html in draft.pushes:
            await socket.push(seq, html)
            if slices.spent:
                await slices.pause()
        if draft.rewritten:
            await self._resend(list(draft.rewritten), whole=False)

    async def show(self, scene: Scene, changes: Changes, entry: Entry | None = None) -> None:
        """Draft and send a new scene, in which people may sit elsewhere."""
        reseated = await self._reseat(scene) if scene.seating is not self.scene.seating else []
        await self.send(self.draft(scene, changes, entry))
        if reseated:
            await self.join(reseated)

    async def reset(self, scene: Scene) -> None:
        """Start again from a scene that does not follow from the last."""
        sockets = [*self.sockets]
        for socket in sockets:
            self.leave(socket)
        self.screens = Screens(scene)
        for socket in sockets:
            if socket.pass_id not in scene.seating.passes:
                await socket.close(SEAT_GONE)
        await self.join([socket for socket in sockets if socket.pass_id in scene.seating.passes])

    async def _reseat(self, scene: Scene) -> list[Socket]:
        """Close the sockets that lost their seat. Returns those whose characters changed, to join anew."""
        moved = []
        for socket, viewer in tuple(self.sockets.items()):
            if socket.pass_id not in scene.seating.passes or socket.seat not in scene.seating.roles:
                self.leave(socket)
                await socket.close(SEAT_GONE)
            elif scene.viewer(socket.seat) != viewer:
                self.leave(socket)
                moved.append(socket)
        return moved

    async def _resend(self, sockets: list[Socket], *, whole: bool) -> None:
        scene, slices = self.scene, Slices()
        viewers = {socket: self.sockets[socket] for socket in sockets if socket in self.sockets}
        about = {viewer: visibility.log_subjects(viewer, scene.table) for viewer in viewers.values()}
        try:
            pages = await database.read(log.pages, self.campaign, scene.seq, set(about.values()))
        except Error:
            # Left open, these screens would go on looking current.
            for socket in viewers:
                self.leave(socket)
                await socket.close(TRY_AGAIN)
            return
        drawn: dict[Viewer, str] = {}
        for socket, viewer in viewers.items():
            page = pages[about[viewer]]
            if viewer not in drawn and whole:
                drawn[viewer] = await slices.run(self.screens.snapshot(viewer, page))
            elif viewer not in drawn:
                receipts = await slices.run(self.screens.log(viewer, page))
                drawn[viewer] = f'<ol hx-swap-oob="innerMorph:#log">{receipts}</ol>'
            await socket.push(scene.seq, drawn[viewer], ',"snapshot":true' if whole else "")
            if slices.spent:
                await slices.pause()

    async def show_online(self, online: frozenset[str], now: float) -> None:
        scene = self.scene
        if online != scene.online:
            left = scene.left | dict.fromkeys(scene.online - online, now)
            await self.show(replace(scene, online=online, left=left), {})
