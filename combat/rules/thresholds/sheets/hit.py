"""A hit that waits on a hero's sheet, perhaps for a reaction roll."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.fields import UNSPOKEN, Label
from combat.rules.thresholds.data.move import Impact, Reaction
from combat.rules.thresholds.data.terms import Types

MOST_DAMAGE = 999_999
Total = Annotated[int, Meta(ge=0, le=MOST_DAMAGE)]


class Ask(Reaction, frozen=True, kw_only=True):
    """A reaction roll as it is asked of one hero. Any dice in what follows from it are already rolled."""

    # Of the move, if it has one.
    name: Label = ""
    # The Difficulty is the foe's own.
    secret: bool = False
    # The leader of the group action that it is for.
    aids: Label = ""

    @property
    def half(self) -> bool:
        return self.damage == "half"

    @property
    def stakes(self) -> str:
        if self.aids:
            return "Succeed, and their roll has +1. Fail, and it has −1."
        return f"Succeed, and you {'take half' if self.half else 'avoid the worst'}."

    def veiled(self) -> "Ask":
        return replace(
            self, difficulty=0 if self.secret else self.difficulty, failure=Impact(), success=Impact()
        )


class Success(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the attacker has from a hit, if it stands."""

    # The entry of the attack, which an ally's taking the hit does not change.
    attack: Annotated[int, UNSPOKEN]
    who: Label = ""
    user: Impact = Impact()
    # Another hit of the same attack has already stood.
    again: bool = False

    def spent(self) -> "Success":
        return replace(self, user=Impact(), again=True)


class Hit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Damage that has been dealt and not yet marked."""

    # The entry that dealt it, which is also the name of its prompt.
    seq: Annotated[int, UNSPOKEN]
    damage: Total
    types: Types = ("physical",)
    direct: bool = False
    forced_slot: bool = False
    by: Label = ""
    # While a feature could still make the attack miss: its total, and what else it does if it stands.
    roll: Total = 0
    impact: Impact | None = None
    success: Success | None = None
    # The reaction roll that comes first.
    ask: Ask | None = None
    # What the owner has done about it so far: features paid for, and numbers taken off.
    using: Annotated[tuple[Label, ...], Meta(max_length=200)] = ()
    less: Total = 0
    # Steps off its severity, Evasion added against it, and HP that a die gives back if it takes the last.
    eased: Annotated[int, Meta(ge=0, le=9)] = 0
    dodged: Total = 0
    regains: Total = 0
    avoided: bool = False
    # The damage that goes back to the attacker once this has landed.
    returned: Total = 0
    offered_to: Label = ""
    # It was meant for an ally.
    shielded: bool = False

    def misses(self, evasion: int) -> bool:
        return self.avoided or (bool(self.dodged) and self.roll < evasion + self.dodged)

    def afresh(self) -> "Hit":
        """As it was dealt, for an ally who takes it over."""
        return replace(
            self, using=(), less=0, eased=0, dodged=0, regains=0, returned=0, offered_to="", roll=0
        )

    def veiled(self) -> "Hit":
        """As players may know it: before a reaction roll, only what to roll."""
        hit = replace(self, success=None)
        return replace(hit, damage=0, ask=self.ask.veiled()) if self.ask else hit
