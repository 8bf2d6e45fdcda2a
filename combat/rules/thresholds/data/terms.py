"""The game's small closed vocabularies, which moves, defences and sheets all speak."""

from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, fields

DamageType = Literal["physical", "magic"]
Types = Annotated[tuple[DamageType, ...], Meta(min_length=1, max_length=2)]
RestKind = Literal["short", "long"]
# How long a use, a count or a state lasts. A long rest is a short one too, and any rest ends the scene.
Period = Literal["scene", "short", "long", "session"]
Severity = Literal["none", "minor", "major", "severe", "massive"]
Trait = Literal["agility", "strength", "finesse", "instinct", "presence", "knowledge"]
# A number on a hero's sheet that an amount is multiplied by.
Scale = Literal["", "proficiency", "tier", "level", "spellcast"] | Trait
Range = Literal["", "Melee", "Very Close", "Close", "Far", "Very Far"]
LONGEST_QUANTITY = 30
# A number or dice, as `dice.parse` reads them: "2", "1d4+1". Empty for none.
Quantity = Annotated[
    str,
    Meta(
        max_length=LONGEST_QUANTITY,
        pattern=r"^$|^-?([0-9]{0,2}d)?[1-9][0-9]{0,2}([+-]([0-9]{0,2}d)?[1-9][0-9]{0,2})*\Z",
    ),
]
Few = Annotated[int, Meta(ge=0, le=12)]
Conditions = Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=30)], ...], Meta(max_length=4)]

SEVERITIES: tuple[Severity, ...] = get_args(Severity)
TRAITS: tuple[Trait, ...] = get_args(Trait)
RANGES: tuple[Range, ...] = get_args(Range)[1:]
UNTIL: dict[Period, str] = {
    "scene": "the scene ends",
    "short": "a rest",
    "long": "a long rest",
    "session": "the next session",
}
PERIODS: dict[Period, str] = {"scene": "scene", "short": "rest", "long": "long rest", "session": "session"}


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Whatever is left at its default takes no room."""

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """A value that only equals its default would be stored, so such ones are passed over."""
        defaults = _defaults(cls)
        return cls(**{name: value for name, value in fields.items() if value != defaults[name]})

    def having(self, **fields: Any) -> Self:
        return self.of(**asdict(self) | fields)


@cache
def _defaults(kind: type[Stored]) -> dict[str, Any]:
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in fields(kind)
    }


class Part(Stored, frozen=True):
    """One that says nothing is false."""

    def __bool__(self) -> bool:
        return self != type(self)()
