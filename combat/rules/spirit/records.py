"""What a table keeps of the Spirit Realm: the game day, its gods, open Gates, and Bonds."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from combat.rules.records import Character, Record
from combat.rules.spirit.soul import Soul


class Event(Struct, frozen=True):
    day: int
    text: str
    # Whose sheet shows it for as long as they are Bound.
    noted_on: str = ""


class Bond(Record, frozen=True, kw_only=True):
    kind = "bond"

    terms: str
    origin: Literal["pull", "pact"]
    # A god's name, or a character's with their key.
    holder: str
    holder_key: str = ""
    bound: tuple[str, ...]
    freed: tuple[str, ...] = ()
    # A release takes both sides: the Bound who have spoken, and the holder's word to all or to some alone.
    asking: tuple[str, ...] = ()
    holder_agrees: bool = False
    excused: tuple[str, ...] = ()
    ended: Literal["", "completed", "released"] = ""
    history: tuple[Event, ...] = ()

    @property
    def parties(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.bound, *self.freed, self.holder_key)))


class Gate(Record, frozen=True, kw_only=True):
    """It is a record only while it stands open."""

    kind = "gate"

    # Nobody, for a visit.
    deceased: str = ""
    cleric: str
    # The first is the Target proper.
    targets: tuple[str, ...]
    portal: str = ""
    width: int = 10
    height: int = 10
    keepsake: str = ""
    cast_at: float
    entered_at: float | None = None
    avatar: str = ""
    terms: str = ""
    accepted: bool = False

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

    def _bound(self, character: Character[Any]) -> str:
        holder = self._holders.get(character.key)
        return f"is Bound to {holder} by a Pull, until that Bond ends" if holder else ""


class Realm(Record, frozen=True, kw_only=True):
    kind = "realm"
    public = True

    day: int = 1
    god_of_the_dead: str = "Garguth"
    god_of_the_undead: str = "Rend"

    passage = Passage

    def days_left(self, soul: Soul) -> int:
        """0 on the last day, and also after it while a Gate stands open."""
        return max(0, (soul.last_day or 0) - self.day)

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
