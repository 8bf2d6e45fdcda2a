"""The frozen values that a table is made of. A record is the unit of storage and of undo."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Generic, TypeVar, get_args, get_type_hints

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import fields

from combat.rules.fields import MOST_CHARACTERS, UNSPOKEN, Name, Text
from combat.rules.refusal import Refusal
from combat.rules.spirit.soul import Soul
from combat.rules.vitality import Vitality

COLOURS = 12
MOST_HEALTH = 9999


class Record(Struct, frozen=True, kw_only=True):
    """Its key is its kind, for a record that a table has one of, or else "kind-seq[-n]"."""

    kind: ClassVar[str]
    # Whether every screen may see it. If not, the GM and the owners of its parties may.
    public: ClassVar[bool] = False
    # How many of its kind a table holds, and what a refusal calls them.
    most: ClassVar[int] = 1000
    plural: ClassVar[str] = "of those"
    # Where a refusal says that a namesake already is.
    place: ClassVar[str] = "at this table"
    # It only advises, so an undo leaves it be if it has changed since, and asks nobody about that.
    advisory: ClassVar[bool] = False
    # It is bookkeeping, which the receipt of an undo leaves out.
    unspoken: ClassVar[bool] = False

    key: str

    @classmethod
    def too_many(cls) -> str:
        return f"A campaign holds at most {cls.most:,} {cls.plural}."

    def unset(self) -> "Record | None":
        """For a record that a table has one of: as it counts before it is first set."""
        settings = self.key == self.kind and not any(f.required for f in fields(self) if f.name != "key")
        return type(self)(key=self.key) if settings else None

    @property
    def occupant(self) -> int:
        """Where one thing after another has this key: what tells this one from the rest."""
        return 0

    @property
    def unique_name(self) -> str:
        """The name that no other record of its kind may share, if it has one."""
        return ""

    @property
    def parties(self) -> tuple[str, ...]:
        return ()

    @property
    def deadline(self) -> float | None:
        """When it changes by itself, through one of the rulebook's `timers`."""
        return None


class Switch(Struct, frozen=True):
    name: str
    title: str
    description: str
    default: Any


class Options(Record, frozen=True, kw_only=True):
    """A campaign's house rules. A field with a title is a switch that the GM may set."""

    kind = "options"
    public = True

    spirit_realm: Annotated[
        bool,
        Meta(title="Spirit Realm", description="Every death is a True Death, which only a Gate can undo."),
    ] = False
    open_sheets: bool = True

    @property
    def ten_count(self) -> int:
        """In seconds."""
        return 10

    @classmethod
    def switches(cls) -> list[Switch]:
        hints = get_type_hints(cls, include_extras=True)
        return [
            Switch(option.name, meta.title, meta.description or "", option.default)
            for option in fields(cls)
            for meta in get_args(hints[option.name])
            if isinstance(meta, Meta) and meta.title
        ]


class Sheet(Struct, frozen=True, kw_only=True):
    """What a rulebook keeps about one character. Shared code knows it by these members alone."""

    # What each status means to shared code. One that is not listed is out of the fight.
    statuses: ClassVar[Mapping[str, Vitality]] = {
        "conscious": Vitality.STANDING,
        "unconscious": Vitality.DOWN,
        "dead": Vitality.DEAD,
    }

    @property
    def status(self) -> str:
        """One of its `statuses`."""
        raise NotImplementedError

    @property
    def vitality(self) -> Vitality:
        return self.statuses.get(self.status, Vitality.OUT)

    @property
    def health(self) -> tuple[int, int]:
        """How much is left, and out of what, in whatever the rulebook counts."""
        raise NotImplementedError

    @property
    def acts(self) -> bool:
        """Whether they may do anything to a foe."""
        return self.vitality is Vitality.STANDING

    @property
    def shown_conditions(self) -> list[str]:
        """What anyone who looks at them can see, even of a foe."""
        return []

    @property
    def follows(self) -> str:
        """The key of the character whose player also plays this one, if there is one."""
        return ""

    @property
    def headcount(self) -> int:
        """How many are left, of foes that fight as one group. For any other it is 0."""
        return 0

    @property
    def prompt(self) -> str:
        """The kind of choice that waits for the owner, if any."""
        return ""

    @property
    def deadline(self) -> float | None:
        """When the sheet changes by itself, through the rulebook's timer for characters."""
        return None

    @property
    def gate_days(self) -> int:
        """The game days within which a Gate must open after a True Death."""
        return 10

    @property
    def departed(self) -> bool:
        """Whether the soul has left the body, which with the Spirit Realm on is True Death."""
        return self.vitality is Vitality.DEAD

    @property
    def scars_borne(self) -> tuple[str, ...]:
        """In the order gained, each as it is described. The recap tells of the new ones."""
        return ()

    def grouped(self, count: int) -> "Sheet | None":
        """One sheet for several such foes, if they fight as one."""
        return None

    def single(self) -> "Sheet":
        """One foe out of such a group."""
        return self

    def fiercer(self) -> "Sheet":
        """A foe that deals more damage, in a rulebook whose encounters may call for that."""
        return self

    def killed(self) -> "Sheet":
        raise NotImplementedError

    def banished(self) -> "Sheet":
        """Killed so that the soul leaves at once, as by an Avatar."""
        return self.killed()

    def punished(self, hp: int) -> "Sheet":
        """With health lost to a god's reminder, which nothing wards off."""
        raise Refusal("This sheet has no HP to lose.", "hp")

    def punishment(self, hp: int) -> str:
        """That loss, in the rulebook's own words."""
        return f"loses {max(0, self.health[0] - self.punished(hp).health[0])} HP"

    def restored(self) -> "Sheet":
        """Alive and unhurt, as after a resurrection."""
        raise NotImplementedError

    def veiled(self) -> "Sheet":
        """As players may know it, if it holds anything of the GM's."""
        return self

    @property
    def unhurt(self) -> "Sheet":
        """With its status, but without what a plain hit changes: for pieces that a hit need not redraw."""
        return self

    def travelling(self) -> "Sheet":
        """With its marks, but without whatever names an entry or a character of its present table."""
        return self

    def reconciled(self) -> "Sheet":
        """With whatever follows from its tallies put right, once an undo has given some back."""
        return self

    def facts(self) -> dict[str, Any]:
        """The sheet for programs: its fields, and whatever is worked out from them."""
        return {**to_builtins(self), "status": self.status, "prompt": self.prompt}


S = TypeVar("S", bound=Sheet, covariant=True)


class Character(Record, Generic[S], frozen=True, kw_only=True):
    kind = "character"
    most = MOST_CHARACTERS
    plural = "characters, foes included"
    place = "in the party"

    name: Name
    sheet: S
    soul: Soul = Soul()
    foe: bool = False
    hidden: bool = False
    # For the GM's eyes only.
    notes: Text = ""
    # One of the `COLOURS`, or 0 for the one that goes with their name.
    colour: Annotated[int, Meta(ge=0, le=COLOURS), UNSPOKEN] = 0

    @property
    def unique_name(self) -> str:
        return "" if self.foe else self.name

    def flaw(self) -> str:
        left, total = self.sheet.health
        lowest = -total if self.sheet.vitality is Vitality.CRITICAL else 0
        return "" if lowest <= left <= total <= MOST_HEALTH else f"cannot have {left:,} of {total:,} left"

    @property
    def status(self) -> str:
        if self.soul.lost:
            return "permanently_dead"
        return "true_death" if self.soul.in_true_death else self.sheet.status

    @property
    def vitality(self) -> Vitality:
        return Vitality.DEAD if self.soul.lost or self.soul.in_true_death else self.sheet.vitality

    @property
    def standing(self) -> bool:
        return self.vitality is Vitality.STANDING

    @property
    def acts(self) -> bool:
        return self.vitality is not Vitality.DEAD and self.sheet.acts

    @property
    def deadline(self) -> float | None:
        return self.sheet.deadline

    @property
    def state(self) -> str:
        """The status as people say it."""
        return self.status.replace("_", " ").title()
