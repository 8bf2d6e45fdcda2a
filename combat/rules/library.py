"""A campaign's library: foes kept for later, and encounters prepared from them."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Name
from combat.rules.receipts import counted
from combat.rules.records import Record, S
from combat.rules.refusal import Refusal
from combat.rules.roster import Copies, muster, the_foe
from combat.rules.turn import Turn

commands = Commands()


class Saved(Record, frozen=True, kw_only=True):
    """Anything in the library. Within a kind, a name stands once."""

    noun: ClassVar[str]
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


class SavedFoe(Saved, Generic[S], frozen=True, kw_only=True):
    kind = "bestiary"
    noun = "foe"

    sheet: S
    notes: str = ""


class Group(Struct, Generic[S], frozen=True, kw_only=True):
    name: str
    sheet: S
    notes: str = ""
    count: int = 1
    hidden: bool = False


class Encounter(Saved, Generic[S], frozen=True, kw_only=True):
    kind = "encounter"
    noun = "encounter"

    groups: tuple[Group[S], ...]


K = TypeVar("K", bound=Saved)


def save(turn: Turn, kind: type[K], name: str, **fields: Any) -> K:
    """Put something in the library, in place of any of that name."""
    return save_all(turn, [kind(key="", name=name, **fields)])[0]


def save_all(turn: Turn, things: Sequence[K]) -> list[K]:
    """The same for many at once, with one look through the library."""
    table, kinds = turn.table, {type(thing) for thing in things}
    keys = {saved.identity: saved.key for kind in kinds for saved in table.all(kind)}
    for thing in things:
        if thing.identity not in keys:
            keys[thing.identity] = turn.new_key(type(thing))
    return [turn.put(replace(thing, key=keys[thing.identity])) for thing in things]


def tell_saved(turn: Turn, saved: Saved) -> None:
    turn.say(None, f"The {saved.noun} {saved.name} is saved to the library.", told="")


@commands.gm
def save_foe(turn: Turn, who: Key) -> None:
    foe = the_foe(turn, who)
    sheet = foe.sheet.single().restored()
    tell_saved(turn, save(turn, SavedFoe, foe.name, sheet=sheet, notes=foe.notes))


@commands.gm
def add_saved_foe(turn: Turn, saved: Key, count: Copies = 1, hidden: bool = False) -> None:
    foe = turn.find(saved, SavedFoe, "foe")
    muster(turn, foe.name, foe.sheet, count=count, hidden=hidden, notes=foe.notes)


@commands.gm
def discard(turn: Turn, saved: Key) -> None:
    found = turn.find(saved, Saved, "library entry")
    turn.drop(saved)
    turn.say(None, f"The {found.noun} {found.name} is taken out of the library.", told="")


@commands.gm
def prepare_encounter(
    turn: Turn, name: Name, counts: dict[Key, Annotated[int, Meta(ge=0, le=50)]], hidden: bool = False
) -> None:
    """From the library: `counts` gives how many of each saved foe."""
    picked = [(turn.find(key, SavedFoe, "foe"), count) for key, count in counts.items() if count]
    groups = [Group(name=f.name, sheet=f.sheet, notes=f.notes, count=n, hidden=hidden) for f, n in picked]
    _prepare(turn, name, groups)


@commands.gm
def save_encounter(turn: Turn, name: Name) -> None:
    """From the foes now on the table, unhurt."""
    foes = [c for c in turn.table.characters if c.foe]
    groups = [Group(name=f.name, sheet=f.sheet.restored(), notes=f.notes, hidden=f.hidden) for f in foes]
    _prepare(turn, name, groups)


def _prepare(turn: Turn, name: str, groups: list[Group[Any]]) -> None:
    if not groups:
        raise Refusal("An encounter needs at least one foe.")
    tell_saved(turn, save(turn, Encounter, name, groups=tuple(groups)))


@commands.gm
def start_encounter(turn: Turn, saved: Key) -> None:
    encounter = turn.find(saved, Encounter, "encounter")
    size = counted(sum(group.count for group in encounter.groups), "foe")
    turn.say(None, f"{encounter.name} begins, with {size}.", told="")
    for group in encounter.groups:
        muster(turn, group.name, group.sheet, count=group.count, hidden=group.hidden, notes=group.notes)
