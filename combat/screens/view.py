"""What a template may ask about a table. A view filters each answer, and notes what was asked."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaigns.seating import Knocking, Seating
from combat.history.entries import Entry
from combat.rules.display import Display
from combat.rules.records import Character, Options, Record
from combat.rules.rulebook import Rulebook
from combat.rules.spirit.soul import Soul
from combat.rules.table import Changes, Table, age, kind_of
from combat.screens import visibility
from combat.screens.visibility import GM, Viewer

# Topics that a piece of a screen can depend on, beside the key or the kind of a record.
ROSTER, SEATING, PHONES, PROMPTS = "@roster", "@seating", "@phones", "@prompts"
UNHURT = "@unhurt"


class Scene(Struct, frozen=True):
    """A table and the people at it, at one seq."""

    book: Rulebook
    seq: int
    table: Table
    seating: Seating
    online: frozenset[str] = frozenset()
    # When each seat's last socket closed, on the table's clock.
    left: dict[str, float] = {}
    # The newest entry when the table was loaded, from which its clock takes up.
    last: Entry | None = None

    def viewer(self, seat: str) -> Viewer:
        role = self.seating.roles[seat]
        if role == "player":
            return Viewer(role, seat, self.seating.owns.get(seat, frozenset()))
        return GM if role == "gm" else Viewer(role)

    def phone(self, key: str) -> str:
        owner = self.seating.owner.get(key)
        return "no phone" if not owner else "connected" if owner in self.online else "away"


class Invitation(Struct, frozen=True):
    token: str
    code: str


def _identity(record: object) -> object:
    return (record.name, record.foe, record.hidden) if isinstance(record, Character) else None


class Spirit(Struct, frozen=True):
    """A character without their sheet, for pieces that an ordinary hit need not redraw."""

    key: str
    name: str
    status: str
    soul: Soul


def _spirit(record: object) -> Spirit | None:
    return (
        Spirit(record.key, record.name, record.status, record.soul) if isinstance(record, Character) else None
    )


def _unhurt(record: object) -> Any:
    return replace(record, sheet=record.sheet.unhurt) if isinstance(record, Character) else record


def _asked(record: object) -> bool:
    return isinstance(record, Character) and not record.foe and bool(record.sheet.prompt)


def _choosing(record: Any) -> str:
    return record.name if _asked(record) else ""


def _character_topics(key: str, old: Record | None, new: Record | None) -> Iterator[str]:
    if _choosing(new) != _choosing(old):
        yield from (PROMPTS, f"@prompt {key}")
    # The rest all show in a character who is unhurt, so a plain hit ends here.
    if _unhurt(new) == _unhurt(old):
        return
    yield from (f"@unhurt {key}", UNHURT)
    if _spirit(new) != _spirit(old):
        yield f"@spirit {key}"
    if _identity(new) != _identity(old):
        yield from (ROSTER, f"@exists {key}")


def topics_changed(before: Scene, after: Scene, changes: Changes) -> Iterator[str]:
    for key, record in changes.items():
        yield from (key, f"@{(kind := kind_of(key))}")
        if kind == Character.kind:
            yield from _character_topics(key, before.table.get(key), record)
    if before.seating is not after.seating:
        yield SEATING
        yield PHONES
        played = before.seating.owner.keys() | after.seating.owner.keys()
        yield from (f"@phone {key}" for key in played if before.phone(key) != after.phone(key))
    elif before.online is not after.online:
        yield PHONES
        owns = after.seating.owns
        yield from (f"@phone {key}" for seat in before.online ^ after.online for key in owns.get(seat, ()))


class View:
    """A piece is redrawn when a topic that it read changes, so it can never go stale."""

    def __init__(self, scene: Scene, viewer: Viewer) -> None:
        self._scene = scene
        self._table = scene.table
        self.viewer = viewer
        self.gm = viewer.gm
        self.book = scene.book
        # The filter itself depends on the options.
        self.read = {Options.kind}

    def get(self, key: str) -> Any:
        self.read.add(key)
        return visibility.record(self._table.get(key), self.viewer, self._table)

    def unhurt(self, key: str) -> Any:
        """A character as `Sheet.unhurt` gives them. A piece that reads only this outlasts a plain hit."""
        self.read.add(f"@unhurt {key}")
        return _unhurt(visibility.record(self._table.get(key), self.viewer, self._table))

    def outline(self, key: str) -> Any:
        """For what surrounds a character's tracks: they are unhurt, unless a choice waits for them."""
        self.read.add(f"@prompt {key}")
        return self.get(key) if _asked(self._table.get(key)) else self.unhurt(key)

    @property
    def everyone_unhurt(self) -> list[Any]:
        self.read.add(UNHURT)
        seen = (visibility.record(found, self.viewer, self._table) for found in self._table.characters)
        return [_unhurt(found) for found in seen if found]

    def spirit(self, key: str) -> Spirit | None:
        self.read.add(f"@spirit {key}")
        return _spirit(visibility.record(self._table.get(key), self.viewer, self._table))

    def one(self, kind: str) -> Any:
        """A record that a table has one of, such as "fear"."""
        self.read.add(kind)
        found = self._table.get(kind) or self.book.kinds[kind](key=kind)
        return visibility.record(found, self.viewer, self._table)

    @property
    def options(self) -> Any:
        return self.one(Options.kind)

    def all(self, kind: str) -> list[Any]:
        """Every record of a kind. A piece that reads all characters is redrawn at every hit."""
        self.read.add(f"@{kind}")
        seen = (visibility.record(found, self.viewer, self._table) for found in self._table.of_kind(kind))
        return [found for found in seen if found]

    @property
    def party(self) -> list[Any]:
        return [found for found in self.all(Character.kind) if not found.foe]

    @property
    def choosing(self) -> list[str]:
        """For the GM: the names of those whose prompt is waiting."""
        self.read.add(PROMPTS)
        return list(filter(None, map(_choosing, self._table.characters))) if self.gm else []

    def keys(self, *, foes: bool = False) -> list[str]:
        """Who is in sight, with no dependence on their sheets."""
        self.read.add(ROSTER)
        side = (c for c in self._table.characters if c.foe == foes)
        return [c.key for c in side if visibility.record(c, self.viewer, self._table)]

    @property
    def own_keys(self) -> list[str]:
        self.read.update(f"@exists {key}" for key in self.viewer.owns)
        return sorted(filter(self._table.get, self.viewer.owns), key=age)

    @property
    def names(self) -> dict[str, str]:
        self.read.add(ROSTER)
        return visibility.names(self._table)

    def plays(self, key: str) -> bool:
        return self.gm or key in self.viewer.owns

    @property
    def title(self) -> str:
        self.read.add(SEATING)
        return self._scene.seating.name

    def phone(self, key: str) -> str:
        self.read.add(f"@phone {key}")
        return self._scene.phone(key)

    def last_seen(self, key: str) -> float | None:
        """For the GM: when a phone that is away was last connected, if since the table was loaded."""
        away = self.gm and self.phone(key) == "away"
        return self._scene.left.get(self._scene.seating.owner[key]) if away else None

    @property
    def phones(self) -> tuple[int, int]:
        """How many players are connected, and how many have a character."""
        self.read.add(PHONES)
        players = self._scene.seating.owns.keys()
        return len(players & self._scene.online), len(players)

    @property
    def knocks(self) -> tuple[Knocking, ...]:
        self.read.add(SEATING)
        return self._scene.seating.knocks if self.gm else ()

    @property
    def returning(self) -> list[Knocking]:
        """Those whom the GM may approve together: nobody else asks for their seat, or is connected to it."""
        plain = [one for one in self.knocks if not one.contested and self.phone(one.key) != "connected"]
        return plain if len(plain) > 1 else []

    @property
    def trouble(self) -> str:
        self.read.add(SEATING)
        return self._scene.seating.trouble if self.gm else ""

    @property
    def invitation(self) -> Invitation | None:
        """For the TV alone, and only while the GM chooses to show it."""
        if self.viewer.role != "display" or not self.one(Display.kind).inviting:
            return None
        self.read.add(SEATING)
        return Invitation(self._scene.seating.invitation, self._scene.seating.code)
