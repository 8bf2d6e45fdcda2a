"""What an import changes, as each phrase of a description before and after."""

import re
from collections.abc import Iterable
from typing import Any

Change = tuple[str, str]


def _subject(phrase: str) -> str:
    """What a phrase is about, whatever its numbers: "HP 2 of 6" and "HP 7" are both about HP."""
    return re.split(r"[\d(:+−]| -\d| none", phrase)[0].strip(" ,").casefold() or re.sub(
        r"[\d ]|s$", "", phrase
    )


def between(before: Iterable[Any], after: Iterable[Any]) -> list[Change]:
    """One half is empty where a phrase comes or goes."""
    old, new = [str(one) for one in before if one], [str(one) for one in after if one]
    gone = [phrase for phrase in old if phrase not in new]
    changes = []
    for phrase in (phrase for phrase in new if phrase not in old):
        was = next((one for one in gone if _subject(one) == _subject(phrase)), "")
        changes.append((was, phrase))
        gone = [one for one in gone if one != was]
    return changes + [(phrase, "") for phrase in gone]
