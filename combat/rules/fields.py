"""Kinds of value that commands of every rulebook take, with their limits."""

import re
from typing import Annotated

from msgspec import Meta

MOST_CHARACTERS = 500
# PostgreSQL cannot store a NUL, and half a surrogate pair cannot be written as UTF-8.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Key = Annotated[str, Meta(min_length=1, max_length=40)]
Targets = Annotated[tuple[Key, ...], Meta(min_length=1, max_length=MOST_CHARACTERS)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Label = Annotated[str, Meta(max_length=60)]
Text = Annotated[str, Meta(max_length=2000)]
Amount = Annotated[int, Meta(ge=0, le=9999)]
Count = Annotated[int, Meta(ge=1, le=9999)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
# A number, or dice such as "2d8+3".
Roll = int | Annotated[str, Meta(min_length=1, max_length=60)]

# On a stored field that is bookkeeping, which the receipt of an undo leaves out.
UNSPOKEN = Meta(extra={"unspoken": True})


def tally(*, least: int = 0, most: int = 9999, up_to: str = "") -> Meta:
    """For a stored number that play counts up and down, so that an undo can give back a difference.

    `up_to` names the field or property beside it that it never passes.
    """
    return Meta(ge=least, le=most, extra={"tally": True, "up_to": up_to})
