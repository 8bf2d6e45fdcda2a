"""What a table keeps of the Spirit Realm: the game day, its gods, open Gates, and Bonds."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from combat.rules.fields import MOST_CHARACTERS, UNSPOKEN, Key, Label, Name, Text
from combat.rules.records import Character, Record
from combat.rules.spirit.seen import digest
from combat.rules.spirit.soul import Soul

Company = Annotated[tuple[Key, ...], Meta(max_length=MOST_CHARACTERS)]
Feet = Annotated[int, Meta(ge=1, le=10)]


class Event(Struct, frozen=True):
    day: int
    # It may name every character at the table.
    text: Annotated[str, Meta(max_length=40_000)]
    # Whose sheet shows it for as long as they are Bound.
    noted_on: Label = ""


class Bond(Record, frozen=True, kw_only=True):
    kind = "bond"
    most = 2000
    plural = "Bonds"

    terms: Text
    origin: Literal["pull", "pact"]
    # A god's name, or a character's with their key.
    holder: Name
    holder_key: Label = ""
    bound: Company
    freed: Company = ()
    # A release takes both sides: the Bound who have spoken, and the holder's word to all or to some alone.
    asking: Company = ()
    holder_agrees: bool = False
    excused: Company = ()
    ended: Literal["", "completed", "released"] = ""
    history: Annotated[tuple[Event, ...], Meta(max_length=1000), UNSPOKEN] = ()

    def waits_for(self, key: str) -> bool:
        """Whether the other side has said the words of release to this one."""
        return self.holder_agrees or key in self.excused if key in self.bound else bool(self.asking)

    @property
    def wording(self) -> str:
        """What those who release or complete it have seen."""
        return digest(self.terms)

    @property
    def parties(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.bound, *self.freed, self.holder_key)))


class Gate(Record, frozen=True, kw_only=True):
    """It is a record only while it stands open."""

    kind = "gate"

    # Nobody, for a visit.
    deceased: Label = ""
    cleric: Key
    # The first is the Target proper.
    targets: Company
    portal: Label = ""
    width: Feet = 10
    height: Feet = 10
    keepsake: Label = ""
    cast_at: Annotated[float, UNSPOKEN]
    entered_at: Annotated[float | None, UNSPOKEN] = None
    avatar: Label = ""
    terms: Text = ""
    accepted: bool = False

    def counts(self, seconds: int) -> list[tuple[str, float | None]]:
        """Its three ten-counts, and when each starts: None for not yet, and 0 for one that is cut short."""
        casting, entry = (self.cast_at, self.cast_at + seconds) if self.entered_at is None else (0, 0)
        return [("Casting", casting), ("Target enters", entry), ("Others enter", self.entered_at)]

    @property
    def stage(self) -> Literal["casting", "choosing", "audience", "answer", "card"]:
        if self.terms:
            return "card" if self.accepted else "answer"
        if self.entered_at is None:
            return "casting"
        return "audience" if self.avatar else "choosing"

    @property
    def parties(self) -> tuple[str, ...]:
        """A Cleric who stays outside does not hear the terms."""
        return tuple(filter(None, (self.deceased, *self.targets, "" if self.terms else self.cleric)))


class Passage:
    """Who may have a part in a Gate. Each answer is the reason why not, or nothing."""

    def __init__(self, bonds: Iterable[Bond], gates: Iterable[Gate]) -> None:
        self._holders = {key: bond.holder for bond in bonds if bond.origin == "pull" for key in bond.bound}
        self._engaged = {key for gate in gates for key in (gate.deceased, *gate.targets)}

    def cannot_cast(self, character: Character[Any]) -> str:
        if character.foe:
            return "is not of the party"
        if not character.standing:
            return f"is not conscious ({character.state})"
        return "is at another Gate" if character.key in self._engaged else ""

    def cannot_enter(self, character: Character[Any]) -> str:
        return self.cannot_cast(character) or self._bound(character)

    def cannot_be_pulled(self, character: Character[Any]) -> str:
        if not character.soul.in_true_death:
            return "is Permanently Dead" if character.soul.lost else "is not in True Death"
        return "has a Gate open already" if character.key in self._engaged else self._bound(character)

    def clerics(self, party: Iterable[Character[Any]]) -> list[Character[Any]]:
        return [character for character in party if not self.cannot_cast(character)]

    def entrants(self, party: Iterable[Character[Any]], inside: Company = ()) -> list[Character[Any]]:
        return [one for one in party if one.key in inside or not self.cannot_enter(one)]

    def barred(self, party: Iterable[Character[Any]]) -> list[tuple[str, str]]:
        """Names, each with the reason."""
        return [(one.name, reason) for one in party if (reason := self.cannot_enter(one))]

    def _bound(self, character: Character[Any]) -> str:
        holder = self._holders.get(character.key)
        return f"is Bound to {holder} by a Pull, until that Bond ends" if holder else ""


class Realm(Record, frozen=True, kw_only=True):
    kind = "realm"
    public = True

    day: int = 1
    god_of_the_dead: Name = "Garguth"
    god_of_the_undead: Name = "Rend"

    passage = Passage

    def days_left(self, soul: Soul) -> int:
        """0 on the last day, and also after it while a Gate stands open."""
        return max(0, (soul.last_day or 0) - self.day)

    def too_late(self, soul: Soul) -> bool:
        """The window has passed, and only the Gate that stands open holds Permanent Death off."""
        return soul.last_day is not None and self.day > soul.last_day

    def offer(self, gate: Gate, soul: Soul) -> str:
        """What the deceased has seen when they answer, or draw."""
        return digest(gate.terms, gate.avatar, gate.targets, soul.odds, self.too_late(soul))

    def gods(self, party: Iterable[Character[Any]]) -> dict[str, str]:
        """Every god named at this table, each under its name."""
        followed = sorted(filter(None, (character.soul.deity for character in party)))
        return {god: god for god in (self.god_of_the_dead, self.god_of_the_undead, *followed)}

    def keeper(self, deceased: Character[Any] | None) -> str:
        return self.god_of_the_undead if deceased and deceased.soul.undead else self.god_of_the_dead

    def avatars(
        self, deceased: Character[Any] | None, cleric: Character[Any], target: Character[Any]
    ) -> dict[str, list[str]]:
        """The gods who may be addressed, each with the reasons why."""
        keeper = self.keeper(deceased)
        gods = {keeper: ["god of the undead" if deceased and deceased.soul.undead else "god of the dead"]}
        for one in {c.key: c for c in (target, cleric, deceased) if c and c.soul.deity}.values():
            god = next((god for god in gods if one.soul.follows(god)), one.soul.deity)
            gods.setdefault(god, []).append(f"{one.name}’s deity")
        return gods

    def ideal(self, deceased: Character[Any] | None, cleric: Character[Any], target: Character[Any]) -> bool:
        if not deceased or cleric.key != target.key:
            return False
        return all(one.soul.follows(self.keeper(deceased)) for one in (cleric, deceased))
