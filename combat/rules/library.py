"""A campaign's library: what is kept for later, and putting things in it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.countdowns import Loop, Pace
from combat.rules.fields import UNSPOKEN, Key, Label, Name, Text
from combat.rules.records import Character, Record, S
from combat.rules.refusal import Refusal
from combat.rules.roster import Copies, muster, the_foe
from combat.rules.turn import Turn

commands = Commands()
MOST_IN_A_GROUP = 99
MOST_PLANNED = 8
Tuning = Literal["", "easier", "harder"]
_NOTED_RANK = re.compile(r"Tier (\d)(?: (.{1,30}))?$", re.MULTILINE)


class Saved(Record, frozen=True, kw_only=True):
    """Anything in the library. Within a kind, a name stands once."""

    noun: ClassVar[str]
    nouns: ClassVar[str]
    most = 5000
    plural = "library entries of each kind"
    place = "in the library"

    name: Name

    @property
    def unique_name(self) -> str:
        return self.name

    @property
    def identity(self) -> tuple[str, str]:
        return self.kind, self.name.casefold()

    @property
    def rank(self) -> tuple[int, str]:
        """The tier and the role that it is filed under, if any."""
        return 0, ""

    @property
    def figure(self) -> Character[Any] | None:
        """A character who stands for it, so that the commands which edit a sheet can edit it."""
        return None

    def shaped(self, figure: Character[Any]) -> Self:
        """With what was done to its figure."""
        return self

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(key="", name=name)


class SavedFoe(Saved, Generic[S], frozen=True, kw_only=True):
    kind = "bestiary"
    noun = "foe"
    nouns = "foes"

    sheet: S
    notes: Text = ""

    @property
    def rank(self) -> tuple[int, str]:
        """A sheet with no place for them leaves them in the first line of an imported foe's notes."""
        tier, role = getattr(self.sheet, "tier", 0), getattr(self.sheet, "role", "")
        noted = _NOTED_RANK.match(self.notes)
        return (int(noted[1]), noted[2] or "") if noted and not (tier or role) else (tier, role)

    @property
    def figure(self) -> Character[S]:
        return Character(key=self.key, name=self.name, sheet=self.sheet, foe=True, notes=self.notes)

    def shaped(self, figure: Character[Any]) -> Self:
        return replace(self, name=figure.name, sheet=figure.sheet.restored().travelling(), notes=figure.notes)


class Setting(Saved, frozen=True, kw_only=True):
    """Where an encounter is set, in a rulebook that has such a thing."""

    kind = "saved_place"
    noun = "place"
    nouns = "places"

    def enter(self, turn: Turn) -> None:
        raise NotImplementedError


class Group(Struct, Generic[S], frozen=True, kw_only=True):
    """It holds its own copy of the foe, so that it outlasts the library's."""

    name: Name
    sheet: S
    notes: Text = ""
    count: Annotated[int, Meta(ge=1, le=MOST_IN_A_GROUP)] = 1
    hidden: bool = False
    # How many start hidden, where not all do.
    lurking: Annotated[int, Meta(ge=0, le=MOST_IN_A_GROUP)] = 0
    # Whether it is the library's foe of this name, and changes when that does.
    follows: Annotated[bool, UNSPOKEN] = False

    @property
    def hiding(self) -> int:
        return self.count if self.hidden else min(self.lurking, self.count)

    def is_of(self, foe: SavedFoe[Any]) -> bool:
        return self.name.casefold() == foe.name.casefold() and (self.follows or self.sheet == foe.sheet)


class Planned(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A countdown that begins with an encounter."""

    name: Label = ""
    # A number, or dice for it.
    start: Label = ""
    pace: Pace = "standard"
    loop: Loop = ""
    secret: bool = False


class Encounter(Saved, Generic[S], frozen=True, kw_only=True):
    kind = "encounter"
    noun = "encounter"
    nouns = "encounters"

    groups: Annotated[tuple[Group[S], ...], Meta(max_length=500)]
    # The name of a place in the library.
    setting: Annotated[Label, Meta(title="place")] = ""
    countdowns: Annotated[tuple[Planned, ...], Meta(max_length=MOST_PLANNED)] = ()
    tuning: Tuning = ""
    # Its foes deal more damage, as their sheets' `fiercer` says.
    fierce: bool = False

    def following(self, old: Saved, new: Saved) -> Self:
        """After an entry that it may use has been changed, renamed or replaced."""
        if isinstance(old, SavedFoe) and isinstance(new, SavedFoe):
            fresh = {"name": new.name, "sheet": new.sheet, "notes": new.notes, "follows": True}
            return replace(
                self, groups=tuple(replace(g, **fresh) if g.is_of(old) else g for g in self.groups)
            )
        renamed = isinstance(old, Setting) and self.setting.casefold() == old.name.casefold()
        return replace(self, setting=new.name) if renamed else self


K = TypeVar("K", bound=Saved)


def save(turn: Turn, kind: type[K], name: str, **fields: Any) -> K:
    """Put something in the library, in place of any of that name."""
    return save_all(turn, [kind(key="", name=name, **fields)])[0]


def save_all(turn: Turn, things: Sequence[K]) -> list[K]:
    """The same for many at once. One that has a key replaces the entry with that key."""
    table, kinds = turn.table, {type(thing) for thing in things}
    keys = {saved.identity: saved.key for kind in kinds for saved in table.all(kind)}
    # Only encounters that name an entry are looked through for it.
    users: defaultdict[str, set[str]] = defaultdict(set)
    for encounter in table.all(Encounter):
        for name in (encounter.setting, *(group.name for group in encounter.groups)):
            users[name.casefold()].add(encounter.key)
    saved = []
    for thing in things:
        key = thing.key or keys.get(thing.identity) or turn.new_key(type(thing))
        keys[thing.identity] = key
        old, new = turn.get(key), replace(thing, key=key)
        before = old if isinstance(old, Saved) else new
        for user in sorted(users[before.name.casefold()]) if new != old else ():
            turn.put(turn.find(user, Encounter, "encounter").following(before, new))
        saved.append(turn.put(new))
    return saved


def named(turn: Turn, kind: type[K], name: str) -> K | None:
    return next((one for one in turn.table.all(kind) if one.name.casefold() == name.casefold()), None)


def keep(turn: Turn, thing: Saved, replacing: bool) -> None:
    """Save one thing at the GM's word, and say so. Another of its name gives way only if `replacing`."""
    other = named(turn, type(thing), thing.name)
    if other and other.key != thing.key and other != replace(thing, key=other.key):
        if not replacing:
            raise Refusal(
                f"The library already has a different {other.name}. Use another name, or replace it.",
                "name",
            )
        if thing.key:
            turn.drop(other.key)
    (saved,) = save_all(turn, [thing])
    turn.say(None, f"The {saved.noun} {saved.name} is saved to the library.", told="")


@commands.gm
def save_foe(turn: Turn, who: Key, replace: bool = False) -> None:
    """Keep a foe on the table in the library, unhurt. With `replace`, in place of another of that name."""
    foe = the_foe(turn, who)
    keep(turn, SavedFoe(key="", name=foe.name, sheet=foe.sheet.single().restored(), notes=foe.notes), replace)


@commands.gm
def add_saved_foe(turn: Turn, saved: Key, count: Copies = 1, hidden: bool = False) -> None:
    """Bring a foe from the library to the table."""
    foe = turn.find(saved, SavedFoe, "foe")
    muster(turn, foe.name, foe.sheet, count=count, hidden=hidden, notes=foe.notes)


@commands.gm
def discard(turn: Turn, saved: Key) -> None:
    """Take an entry out of the library. Encounters keep their own copies of a foe."""
    found = turn.find(saved, Saved, "library entry")
    turn.drop(saved)
    turn.say(None, f"The {found.noun} {found.name} is taken out of the library.", told="")
