"""A character's colour and initial, which are the same on every screen."""

import re
from functools import lru_cache
from zlib import crc32

from msgspec import Struct

from combat.rules.records import COLOURS


class Emblem(Struct, frozen=True):
    colour: int
    initial: str
    foe: bool


@lru_cache(maxsize=4096)
def emblem(name: str, colour: int, foe: bool) -> Emblem:
    """With no colour of its own it takes one from its name, so foes of a kind match and differ by number."""
    numbered = re.fullmatch(r"(.*) (\d{1,2})", name) if foe else None
    stem = numbered[1] if numbered else name
    initial = numbered[2] if numbered else re.sub(r"(?i)^(the|an?) +", "", name)[:1].upper()
    return Emblem(colour or crc32(stem.encode()) % COLOURS + 1, initial, foe)
