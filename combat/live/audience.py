"""The sockets at one table in this process, and what each is sent."""

from collections import Counter
from typing import Protocol

from django.db import Error
from msgspec.structs import replace

from combat.history import log
from combat.history.entries import Entry
from combat.live import database
from combat.rules.records import Options
from combat.rules.table import Changes
from combat.screens import visibility
from combat.screens.pieces import Screens, out_of_band, receipt_html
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

    @property
    def scene(self) -> Scene:
        return self.screens.scene

    @property
    def seats(self) -> frozenset[str]:
        return frozenset(socket.seat for socket in self.sockets)

    async def join(self, socket: Socket) -> None:
        viewer = self.sockets[socket] = self.scene.viewer(socket.seat)
        self._watching.update({viewer, viewer.shared})
        await self._resend([socket], whole=True)

    def leave(self, socket: Socket) -> None:
        if viewer := self.sockets.pop(socket, None):
            self._watching -= Counter({viewer, viewer.shared})

    async def show(self, scene: Scene, changes: Changes, entry: Entry | None = None) -> None:
        """Bring every screen to a new scene, which an entry or someone's arrival has made."""
        before = self.scene
        reseated = await self._reseat(scene) if scene.seating is not before.seating else []
        swaps = self.screens.advance(scene, topics_changed(before, scene, changes), self._watching)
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

        for socket, viewer in tuple(self.sockets.items()):
            alike = viewer.seat if viewer.seat and viewer.seat in singled_out else viewer.role
            bare, full = frames.get(alike) or frames.setdefault(alike, frame(viewer))
            if html := bare if socket in rewritten else full:
                await socket.push(scene.seq, html)
        await self._resend(list(rewritten), whole=False)
        for socket in reseated:
            await self.join(socket)

    async def reset(self, scene: Scene) -> None:
        """Start again from a scene that does not follow from the last."""
        sockets = [*self.sockets]
        for socket in sockets:
            self.leave(socket)
        self.screens = Screens(scene)
        for socket in sockets:
            if socket.pass_id in scene.seating.passes:
                await self.join(socket)
            else:
                await socket.close(SEAT_GONE)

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
        receipt = visibility.receipt(entry, viewer, self.scene.table)
        item = receipt_html(self.scene.book, receipt) if receipt else ""
        return f'<ol hx-swap-oob="afterbegin:#log">{item}</ol>' if item else ""

    def _logs_rewritten(self, before: Scene, changes: Changes, entry: Entry) -> set[Socket]:
        """The sockets whose earlier receipts now read differently: struck out, or about a foe now hidden."""
        table = self.scene.table
        if Options.kind in changes or any(
            visibility.hidden(before.table.get(k)) != visibility.hidden(r) for k, r in changes.items()
        ):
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
        pages: dict[frozenset[str] | None, log.Page] = {}
        drawn: dict[Viewer, str] = {}
        for socket in sockets:
            if not (viewer := self.sockets.get(socket)):
                continue
            about = visibility.log_subjects(viewer, self.scene.table)
            if about not in pages:
                try:
                    pages[about] = await database.read(log.page, self.campaign, self.scene.seq, about)
                except Error:
                    # Left open, this screen would go on looking current.
                    self.leave(socket)
                    await socket.close(TRY_AGAIN)
                    continue
            if viewer not in drawn:
                drawn[viewer] = self._snapshot(viewer, pages[about], whole)
            await socket.push(self.scene.seq, drawn[viewer], ',"snapshot":true' * whole)

    def _snapshot(self, viewer: Viewer, page: log.Page, whole: bool) -> str:
        if whole:
            return out_of_band(str(self.screens.screen(viewer, page)))
        return f'<ol hx-swap-oob="innerMorph:#log">{self.screens.receipts(viewer, page)}</ol>'

    async def show_online(self, online: frozenset[str]) -> None:
        if online != self.scene.online:
            await self.show(replace(self.scene, online=online), {})
