"""Undoing what typesetting does to text: split ligatures, display digits, footers and capitals."""

import re

# The SRD's display font keeps its digits among the private-use characters.
_DIGITS = {0xE53F: "0"} | {0xE540 + digit: str(digit) for digit in range(1, 10)}
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
# PDFium gives U+FFFE for a hyphen at the end of a line, and the SRD's italic has U+001A for its ffi.
_GLYPHS = _DIGITS | _LIGATURES | {0xFFFE: "-", 0x2011: "-", 0xA0: " ", 0xAD: "", 0x1A: "ffi", 0xF0E0: "→"}

_SIGN_OF_SPLITTING = re.compile(r"(?:ffi|(?<![\w-])f[il]) [a-z]")
_AFTER_FI = re.compile(r"(?<=f[il]) (?=[a-z])|(?<=ff) (?=[-:,.])")
_AFTER_FF = re.compile(r"\b(\w{0,20}ff) ([a-z]+)")
_ENDS_IN_FF = re.compile(
    r"off|\w*staff|cliff|stuff|bluff|buff|cuff|puff|gruff|scruff|stiff|sniff|whiff|skiff|scoff|chaff|"
    r"sheriff|bailiff|mastiff|tariff|(?:stand|run|cast|pay|trade)off"
)
_ENDING = re.compile(r"s|ed|ing|y|ly|ness|er(?:s|ed|ings?)?|en(?:s|d\w*|ses?|sive|ed)?|sides?|spring|set|al")

FOOTER = re.compile(r"\d{1,4} Daggerheart SRD|Daggerheart SRD \d{1,4}")
_SMALL_WORDS = frozenset(
    ["a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"]
)


def mended(text: str) -> str:
    """A space after a ligature is taken out only of text that plainly suffers from them."""
    text = text.translate(_GLYPHS)
    return _AFTER_FF.sub(_rejoined, _AFTER_FI.sub("", text)) if _SIGN_OF_SPLITTING.search(text) else text


def _rejoined(found: re.Match[str]) -> str:
    two_words = _ENDS_IN_FF.fullmatch(found[1].lower()) and not _ENDING.fullmatch(found[2])
    return found[0] if two_words else found[1] + found[2]


def titled(name: str) -> str:
    """A name that was set in capitals, as it is written in a sentence."""
    if not name.isupper():
        return name

    def word(found: re.Match[str]) -> str:
        opens = not found.start() or name[: found.start()].endswith(": ")
        return found[0] if found[0] in _SMALL_WORDS and not opens else found[0].capitalize()

    return re.sub(r"[^\W\d_][\w'’]*", word, name.lower())


def is_title(words: str) -> bool:
    """Whether it is written as names are: Warden of the Elements."""
    parts = words.split()
    return bool(parts) and not parts[0].islower() and all(p in _SMALL_WORDS or not p.islower() for p in parts)
