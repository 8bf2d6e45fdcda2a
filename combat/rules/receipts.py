"""The lines of a receipt, each marked with who may read it."""

from typing import Literal

from msgspec import Struct

# What kind of moment a line tells of, for the table display and the recap.
Mood = Literal[
    "", "hit", "fall", "death", "scar", "return", "card", "bond", "roll", "rest", "move", "countdown"
]


# A LARP's log holds hundreds of thousands, which the garbage collector need never look at.
class Line(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    # What the GM reads, and the owners of `about` and `parties`. It follows the name: "takes 2 HP".
    text: str
    # What everyone else reads: None for the same, "" for nothing.
    told: str | None = None
    about: str = ""
    name: str = ""
    parties: tuple[str, ...] = ()
    # The attacker stands apart from the text, so that a hidden one can be left out.
    by: str = ""
    by_name: str = ""
    by_hidden: bool = False
    mood: Mood = ""
    taken: int = 0
    stopped: int = 0
    # The faces of a roll that the table watches.
    dice: tuple[int, ...] = ()


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
