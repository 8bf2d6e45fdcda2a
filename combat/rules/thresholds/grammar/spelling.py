"""Text as people save it, evened out for the grammar, with the way back to each character of the original."""

import re
import unicodedata
from functools import lru_cache

Span = tuple[int, int]
MOST_TEXT = 2000

_words = str.split
_NUMBERS = {word: n for n, word in enumerate(_words("one two three four five six seven eight nine ten"), 1)}
_SAME = {"phy": "physical", "phys": "physical", "mag": "magic", "dmg": "damage", "hps": "HP", "may": "can"}
# Short words are too like others to mend, unless two of their letters have changed places.
_SWAPPED = {
    word[:at] + word[at + 1] + word[at] + word[at + 2 :]: word
    for word in ("fear", "hope", "mark", "spend", "half")
    for at in range(1, len(word) - 1)
}
# Mended when one slip away. Each is long enough that few real words are.
_KEYWORDS = _words(
    "damage physical stress attack reaction success successful succeed succeeds failure target targets "
    "agility strength finesse instinct presence knowledge vulnerable restrained standard direct magic "
    "advantage disadvantage countdown summon resistant resistance spotlight against evasion thresholds "
    "proficiency spellcast severe additional temporarily instead "
)
_REAL_WORDS = _words(
    "attach manic magma magi tress strews sever severs revere reveres severed evasive invasion salmon "
    "redaction retrained restrainer restrains assistant summer summit divert presents "
)
_MARKS = str.maketrans("’‘“”−–‑", "''\"\"---")
# Text from a PDF may have a space inside a die, or after a ligature: "1d2 0", "Diffi culty".
_TOKEN = re.compile(
    r"""(?P<item>(?:\A|\n)[ \t>]*(?:[-*•+]|[0-9]{1,2}[.)])[ \t]+(?![0-9]+\ to\b))
    |(?P<paragraph>\n[ \t\r>]*\n(?![ \t]*(?:[-*•+]|[0-9]{1,2}[.)])[ \t])
        |\n(?=[ \t]*(?:\*\*)?[A-Z][\w' ]{1,30}:))
    |(?P<dice>(?<![^\W_])[0-9]{0,3}[dD](?:1\ [02]|2\ 0|[0-9]{1,3})(?![0-9])
        (?:\s{0,3}[+-]\s{0,3}[0-9]{1,3}(?:[dD][0-9]{1,3})?){0,3})
    |(?P<word>(?:\b(?:[dD]iffi?|benefi|[eE]ff|infl|refl|suff|f[il])\ (?=[a-z]))?
        [^\W\d_]+(?:-\r?\n[ \t]*[a-z]+)?)
    |(?P<space>[^\S\n]+|\n)
    |(?P<ignored>[*_`\\#>\u00ad\u200b\ufeff]+)
    |.""",
    re.VERBOSE,
)


def _one_slip(word: str, keyword: str) -> bool:
    """A letter dropped, added or mistyped, or two swapped."""
    if word[0] != keyword[0] or abs(len(word) - len(keyword)) > 1:
        return False
    at = next((n for n, pair in enumerate(zip(word, keyword, strict=False)) if len(set(pair)) > 1), None)
    if at is None:
        # A longer word is an inflection, and a shorter one may be.
        return keyword + keyword[-1] == word or (
            keyword[:-1] == word and (keyword.endswith("ss") or not keyword.endswith("s"))
        )
    rest, wanted = word[at:], keyword[at:]
    swapped = rest[1::-1] + rest[2:]
    return rest[1:] == wanted[1:] or rest[1:] == wanted or rest == wanted[1:] or swapped == wanted


@lru_cache(maxsize=4096)
def _mended(written: str) -> str:
    word = unicodedata.normalize("NFKC", re.sub(r"-?\s+", "", written))
    lower = word.lower()
    if lower in _NUMBERS:
        return str(_NUMBERS[lower])
    if meant := _SAME.get(lower) or _SWAPPED.get(lower):
        return meant
    if len(lower) < 5 or lower in _KEYWORDS or lower in _REAL_WORDS:
        return word
    meant = next((keyword for keyword in _KEYWORDS if _one_slip(lower, keyword)), None)
    return (meant.title() if word[0].isupper() else meant) if meant else word


class Plain:
    """Single spaces, digits for numbers, no Markdown. A paragraph is a line; an item opens with •."""

    def __init__(self, original: str) -> None:
        self._original = original[:MOST_TEXT]
        pieces: list[str] = []
        self._origins: list[Span] = []
        for token in _TOKEN.finditer(self._original.translate(_MARKS)):
            piece = self._evened(token)
            if piece == " " and (not pieces or pieces[-1][-1] in " \n•"):
                continue
            if piece:
                pieces.append(piece)
                self._origins += [token.span()] * len(piece)
        self.text = "".join(pieces)

    @staticmethod
    def _evened(token: re.Match[str]) -> str:
        match token.lastgroup:
            case "word":
                return _mended(token[0])
            case "dice":
                return "".join(token[0].lower().split())
            case None:
                return token[0]
        return {"item": "\n•", "paragraph": "\n", "space": " ", "ignored": ""}[token.lastgroup or ""]

    def origin(self, start: int, end: int) -> Span:
        return self._origins[start][0], self._origins[end - 1][1]

    def written(self, start: int, end: int) -> str:
        """A stretch as its author spelled it, which is how a name must be kept."""
        first, last = self.origin(start, end)
        return " ".join(re.sub(r"[*_]", "", self._original[first:last]).split())
