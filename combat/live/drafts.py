"""What each socket is to be sent for a new scene. Until it is sent, a draft changes nothing."""

from collections.abc import Container, Generator, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from combat.history.entries import Entry
from combat.live.slices import Slices
from combat.rules.records import Character, Options
from combat.rules.table import Changes, Table, age
from combat.rules.unseen import is_secret
from combat.screens import visibility
from combat.screens.pieces import Screens
from combat.screens.view import Scene, topics_changed
from combat.screens.visibility import Viewer

Socket = TypeVar("Socket")


class Draft(Generic[Socket]):
    """Work is done once an audience. A viewer costs no query or rendering."""

    def __init__(
        self,
        shown: Screens,
        scene: Scene,
        changes: Changes,
        entry: Entry | None,
        sockets: Mapping[Socket, Viewer],
        watching: Container[Viewer],
    ) -> None:
        self._shown, self._scene = shown, scene
        self.pushes: list[tuple[Socket, str]] = []
        # The sockets whose earlier receipts now differ: struck out, or about someone hidden or gone.
        self.rewritten: set[Socket] = set()
        self._entry, self._sockets = entry, sockets
        self._work = self._draw(changes, watching)
        self._failure: Exception | None = None

    @cached_property
    def screens(self) -> Screens:
        return Screens(self._scene, self._shown)

    def begin(self) -> None:
        """Draw one slice of it, ahead of need."""
        slices = Slices()
        try:
            for _ in self._work:
                if slices.spent:
                    break
        except Exception as error:
            self._failure = error

    async def finish(self, slices: Slices) -> None:
        if self._failure:
            raise self._failure
        await slices.run(self._work)

    def _draw(self, changes: Changes, watching: Container[Viewer]) -> Generator[None, None, None]:
        before, scene, entry = self._shown.scene, self._scene, self._entry
        swaps = yield from self.screens.redraw(topics_changed(before, scene, changes), watching)
        involved = _involved(entry, scene) if entry else set()
        if entry:
            self.rewritten = self._rewritten(changes, entry, involved)
        singled_out = involved | {viewer.seat for viewer in swaps}
        receipts: dict[Viewer, str] = {}
        frames: dict[str, tuple[str, str]] = {}

        def frame(viewer: Viewer) -> tuple[str, str]:
            """Its swaps alone, and with the new receipt."""
            reader = viewer if viewer.seat in involved else viewer.shared
            if entry and reader not in receipts:
                item = self.screens.receipt(entry, reader)
                receipts[reader] = f'<ol hx-swap-oob="afterbegin:#log">{item}</ol>' if item else ""
            html = "".join(swaps.get(audience, "") for audience in dict.fromkeys((viewer.shared, viewer)))
            return html, html + receipts.get(reader, "")

        for socket, viewer in self._concerned(swaps, singled_out):
            alike = viewer.seat if viewer.seat and viewer.seat in singled_out else viewer.role
            if alike not in frames:
                frames[alike] = frame(viewer)
                yield
            bare, full = frames[alike]
            if html := bare if socket in self.rewritten else full:
                self.pushes.append((socket, html))

    def _concerned(self, swaps: Mapping[Viewer, str], seats: set[str]) -> list[tuple[Socket, Viewer]]:
        """The sockets that may have something coming. At a LARP, most calls concern one phone in hundreds."""
        everyone = self._sockets.items()
        if swaps.get(visibility.PARTY) or (self._entry and visibility.open_sheets(self._scene.table)):
            return [*everyone]
        return [(socket, viewer) for socket, viewer in everyone if not viewer.seat or viewer.seat in seats]

    def _rewritten(self, changes: Changes, entry: Entry, involved: set[str]) -> set[Socket]:
        before, table = self._shown.scene.table, self._scene.table
        # No earlier receipt names a character whom this entry has just made.
        older = [key for key in changes if age(key)[:1] != [entry.seq]]
        if Options.kind in changes or any(_looks(before, k) != _looks(table, k) for k in older):
            return set(self._sockets)
        if not entry.undoes:
            return set()
        return {
            socket
            for socket, viewer in self._sockets.items()
            if viewer.seat in involved or not visibility.log_is_private(viewer, table)
        }


def _involved(entry: Entry, scene: Scene) -> set[str]:
    """The seats that may read more of an entry than the rest of the party."""
    owner = scene.seating.owner
    return {entry.seat, *(owner[key] for key in entry.mentioned if key in owner)}


def _looks(table: Table, key: str) -> tuple[bool, bool]:
    """What a receipt takes from the table: whether its subject is a secret, and has an emblem to draw."""
    return is_secret(table, key), isinstance(table.get(key), Character)
