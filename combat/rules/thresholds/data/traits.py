"""What is added to a roll: the six traits, and Experiences."""

from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.fields import Name

MOST_EXPERIENCES = 12
Bonus = Annotated[int, Meta(ge=-20, le=20)]


class Traits(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    agility: Bonus = 0
    strength: Bonus = 0
    finesse: Bonus = 0
    instinct: Bonus = 0
    presence: Bonus = 0
    knowledge: Bonus = 0


class Experience(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    bonus: Bonus = 2


Experiences = Annotated[tuple[Experience, ...], Meta(max_length=MOST_EXPERIENCES, title="Experiences")]
# The names of those that are added to one roll.
Chosen = Annotated[tuple[Name, ...], Meta(max_length=MOST_EXPERIENCES)]
