"""A hit that waits on a hero's sheet."""

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.thresholds.features import DamageType


class Hit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Damage that has been dealt and not yet marked."""

    # The entry that dealt it, which is also the name of its prompt.
    seq: int
    damage: int
    types: tuple[DamageType, ...] = ("physical",)
    direct: bool = False
    forced_slot: bool = False
    by: str = ""
    # What the owner has done about it so far: features paid for, and numbers taken off.
    using: tuple[str, ...] = ()
    less: int = 0
    offered_to: str = ""

    def afresh(self) -> "Hit":
        """As it was dealt, for an ally who takes it over."""
        return replace(self, using=(), less=0, offered_to="")
