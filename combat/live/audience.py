"""The sockets at one table in this process, and what each is sent."""

from collections import Counter
from collections.abc import Mapping
from typing import Protocol

from django.db import Error
from msgspec.structs import replace

from combat.history import log
from combat.history.entries import Entry
from combat.live import database
from combat.live.slices import Slices
from combat.rules.records import Character, Options
from combat.rules.table import Changes, Table, age
from combat.rules.unseen import is_secret
from combat.screens import visibility
from combat.screens.pieces import Screens
from combat.screens.view import Scene, topics_changed
from combat.screens.visibility import Viewer

TRY_AGAIN, SEAT_GONE = 4000, 4403


class Socket(Protocol):
    seat: str
    pass_id: int

    async def push(self, seq: int, html: str, note: str = "") -> None: ...

    async def close(self, code: int) -> None: ...


class Audience:
    """Work is done once an audience. A viewer costs one send, and no query or rendering."""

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

    async def show(self, scene: Scene, changes: Changes, entry: Entry | None = None) -> None:
        """Bring every screen to a new scene, which an entry or someone's arrival has made."""
        before = self.scene
        reseated = await self._reseat(scene) if scene.seating is not before.seating else []
        slices, topics = Slices(), topics_changed(before, scene, changes)
        swaps = await slices.run(self.screens.advance(scene, topics, self._watching))
        rewritten = self._logs_rewritten(before, changes, entry) if entry else set()
        involved = self._involved(entry) if entry else set()
        singled_out = involved | {viewer.seat for viewer in swaps}
        receipts: dict[Viewer, str] = {}
        frames: dict[str, tuple[str, str]] = {}

        def frame(viewer: Viewer) -> tuple[str, str]:
            """Its swaps alone, and with the new receipt."""
            reader = viewer if viewer.seat in involved else viewer.shared
            if entry and reader not in receipts:
                receipts[reader] = self._receipt(entry, reader)
            html = "".join(swaps.get(audience, "") for audience in dict.fromkeys((viewer.shared, viewer)))
            return html, html + receipts.get(reader, "")

        for socket, viewer in self._concerned(swaps, entry):
            alike = viewer.seat if viewer.seat and viewer.seat in singled_out else viewer.role
            bare, full = frames.get(alike) or frames.setdefault(alike, frame(viewer))
            if html := bare if socket in rewritten else full:
                await socket.push(scene.seq, html)
                if slices.spent:
                    await slices.pause()
        if rewritten:
            await self._resend(list(rewritten), whole=False)
        if reseated:
            await self.join(reseated)

    def _concerned(self, swaps: Mapping[Viewer, str], entry: Entry | None) -> list[tuple[Socket, Viewer]]:
        """The sockets that may have something coming. At a LARP, most calls concern one phone in hundreds."""
        everyone = self.sockets.items()
        if swaps.get(visibility.PARTY) or (entry and visibility.open_sheets(self.scene.table)):
            return [*everyone]
        seats = {viewer.seat for viewer in swaps} | (self._involved(entry) if entry else set())
        return [(socket, viewer) for socket, viewer in everyone if not viewer.seat or viewer.seat in seats]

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

    def _involved(self, entry: Entry) -> set[str]:
        """The seats that may read more of an entry than the rest of the party."""
        owner = self.scene.seating.owner
        return {entry.seat, *(owner[key] for key in entry.mentioned if key in owner)}

    def _receipt(self, entry: Entry, viewer: Viewer) -> str:
        item = self.screens.receipt(entry, viewer)
        return f'<ol hx-swap-oob="afterbegin:#log">{item}</ol>' if item else ""

    def _logs_rewritten(self, before: Scene, changes: Changes, entry: Entry) -> set[Socket]:
        """The sockets whose earlier receipts now differ: struck out, or about someone hidden or gone."""
        table = self.scene.table
        # No earlier receipt names a character whom this entry has just made.
        older = [key for key in changes if age(key)[:1] != [entry.seq]]
        if Options.kind in changes or any(_shown(before.table, k) != _shown(table, k) for k in older):
            return set(self.sockets)
        if not entry.undoes:
            return set()
        involved = self._involved(entry)
        return {
            s
            for s, v in self.sockets.items()
            if s.seat in involved or not visibility.log_is_private(v, table)
        }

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


def _shown(table: Table, key: str) -> tuple[bool, bool]:
    """What a receipt takes from the table: whether its subject is a secret, and has an emblem to draw."""
    return is_secret(table, key), isinstance(table.get(key), Character)
