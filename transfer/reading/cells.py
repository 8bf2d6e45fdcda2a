"""Text, numbers and yes-or-no answers, as people and spreadsheets write them in a cell."""

import datetime
import re
import unicodedata
from typing import TypeGuard

from transfer.reading.results import UnusableRow

NOTHING = frozenset({"", "none", "null", "n/a", "na", "nan", "-", "--", "—", "–"})
YES = frozenset({"yes", "y", "true", "1", "x", "✓", "✔", "undead", "direct"})
NO = frozenset({"no", "n", "false", "0", "living", "alive"})

# What is copied from a terminal brings its colour codes.
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_UNPRINTABLE = re.compile(COLOUR_CODE.pattern + "|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
_LANGUAGE = re.compile(r"en|[a-z]{2}[-_][A-Za-z]{2}")
_DASHES = str.maketrans("−–—", "---")
# Three zeros may be a thousand, so 1.000 is not taken for 1.
_WHOLE = re.compile(r"([+-]?[0-9]{1,4})(?:[.,]0{1,2}|st|nd|rd|th| ?hp)?")


def is_localised(value: object) -> TypeGuard[dict[str, object]]:
    return isinstance(value, dict) and any(_LANGUAGE.fullmatch(name) for name in value)


def text(value: object) -> str:
    match value:
        case str():
            plain = _UNPRINTABLE.sub("", value).replace("\r\n", "\n").replace("\r", "\n")
            return unicodedata.normalize("NFC", plain).strip()
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime():
            return str(value.date())
        case dict() if is_localised(value):
            return text(value[min(value, key=lambda language: not language.startswith("en"))])
        case dict():
            return text(list(value.values()))
        case list():
            return "\n".join(filter(None, map(text, value)))
    return str(value)


def line(value: object) -> str:
    return " ".join(text(value).split())


def name(value: object) -> str:
    """Without the apostrophe by which an export keeps `=Ada` from being taken for a formula."""
    return re.sub(r"^'(?=[=+@-])", "", line(value))


def excerpt(value: object) -> str:
    whole = line(value)
    return whole if len(whole) <= 60 else f"{whole[:59]}…"


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def optional_text(value: object) -> str | None:
    written = text(value)
    return None if written.casefold() in NOTHING else written


def optional_line(value: object) -> str | None:
    return optional_text(line(value))


def figures(value: object) -> str | None:
    """A cell that holds numbers, without the ways of keeping it text: `'8/15` and `="8/15"`."""
    written = unicodedata.normalize("NFKC", line(value)).translate(_DASHES).lower()
    written = written.removeprefix("=").strip("'\" ")
    return None if written in NOTHING else written


def signed_number(value: object) -> int | None:
    if (written := figures(value)) is None:
        return None
    if whole := _WHOLE.fullmatch(written):
        return int(whole[1])
    raise UnusableRow("Write one whole number of up to four digits, such as 8.")


def number(value: object) -> int | None:
    found = signed_number(value)
    if found is not None and found < 0:
        raise UnusableRow("Write a number of 0 or more.")
    return found


def yes_or_no(value: object) -> bool | None:
    if (written := figures(value)) is None:
        return None
    if written not in YES | NO:
        raise UnusableRow("Write yes or no.")
    return written in YES
