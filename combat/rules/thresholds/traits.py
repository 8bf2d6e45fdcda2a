"""What is added to a roll: the six traits, and Experiences."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from combat.rules.fields import Name

Trait = Literal["agility", "strength", "finesse", "instinct", "presence", "knowledge"]
TRAITS: tuple[Trait, ...] = get_args(Trait)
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


Experiences = Annotated[tuple[Experience, ...], Meta(max_length=MOST_EXPERIENCES)]
