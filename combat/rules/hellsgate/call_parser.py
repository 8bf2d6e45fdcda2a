"""From a call as it is shouted to what it means."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal

from msgspec import Struct

from combat.rules.hellsgate.outcomes import Kind
from combat.rules.refusal import Refusal

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate(_SMALL)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_SCALES = {"thousand": 1000, "hundred": 100}
MOST = 9999
# Taken for flavour, "healed 5" would land as damage.
_SPELLINGS = {
    "heal": ("heal", "heals", "healed", "healing"),
    "revive": ("revive", "revives", "revived", "reviving"),
    "killing_blow": ("killingblow", "killingblown"),
    "pummel": ("pummel", "pummels", "pummeled", "pummelled", "pummeling", "pummelling"),
    "piercing": ("piercing", "pierce", "pierces", "pierced"),
    "rending": ("rending",),
}
_IRREGULAR = {"sleep": ("asleep",), "smite": ("smitten", "smote"), "knockdown": ("knockeddown",)}


class Call(Struct, frozen=True, kw_only=True):
    kind: Literal["damage", "heal", "revive", "killing_blow"] = "damage"
    amount: int = 0
    pummel: bool = False
    piercing: bool = False
    rending: bool = False
    effects: tuple[str, ...] = ()

    def reckoned_as(self, rending_ignores_armor: bool) -> Kind:
        if self.kind != "damage":
            return self.kind
        if self.piercing or (self.rending and rending_ignores_armor):
            return "piercing pummel" if self.pummel else "piercing basic"
        return "pummel" if self.pummel else "basic"


def words_of(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=1024)
def _forms(effect: str) -> tuple[str, ...]:
    """An effect as it may be said, without spaces: Stun is also "stuns" and "stunned"."""
    word = "".join(words_of(effect))
    if not word:
        return ()
    stems = {word.removesuffix("e"), word + word[-1]}
    return word, f"{word}s", *sorted(f"{stem}ed" for stem in stems), *_IRREGULAR.get(word, ())


def lexicon(effects: Iterable[str]) -> dict[str, Any]:
    """The words that a call is made of, for a phone with no signal."""
    said = {effect: _forms(effect) for effect in effects}
    return {
        "numbers": _VALUES,
        "scales": list(_SCALES),
        "most": MOST,
        "kinds": _SPELLINGS,
        "effects": [*said.items()],
    }


def _spelled(words: list[str]) -> int | None:
    """The value of words such as "two hundred forty one", or None if they are not one number."""
    for word, scale in _SCALES.items():
        if word in words:
            cut = words.index(word)
            times, rest = _spelled(words[:cut]) if cut else 1, _spelled(words[cut + 1 :])
            return None if not times or rest is None or rest >= scale else times * scale + rest
    values = [_VALUES[word] for word in words]
    return (
        sum(values)
        if len(values) < 2 or (len(values) == 2 and values[0] >= 20 and 0 < values[1] < 10)
        else None
    )


def _number(words: list[str]) -> int | None:
    words = [
        w for before, w in zip(["", *words], words, strict=False) if not (w == "and" and before in _SCALES)
    ]
    runs = groupby(words, lambda word: word in _VALUES or word in _SCALES)
    numbers = [_spelled(list(run)) for spelled, run in runs if spelled]
    numbers += [int(word.lstrip("0")[:9] or 0) for word in words if word.isdecimal()]
    if len(numbers) > 1 or None in numbers:
        raise Refusal("A call has one whole number. Enter two calls one after the other.", "text")
    if numbers and (numbers[0] or 0) > MOST:
        raise Refusal(f"The number in a call is at most {MOST}.", "text")
    return numbers[0] if numbers else None


def parse_call(text: str, effects: Iterable[str]) -> Call:
    if re.search(r"(?<!\w)[-−]\d", text):
        raise Refusal("A call’s number is never negative. To give HP back, call Heal.", "text")
    words = words_of(text)
    spoken = f" {' '.join(words)} "
    letters = spoken.replace(" ", "")

    def said(spellings: tuple[str, ...]) -> bool:
        """As whole words, however they are spaced: "knock down" is Knockdown."""
        return any(one in letters and re.search(f" {' ?'.join(one)} ", spoken) for one in spellings)

    number, kinds = _number(words), {kind for kind, spellings in _SPELLINGS.items() if said(spellings)}
    heal, revive = "heal" in kinds, "revive" in kinds
    if len(kinds & {"heal", "revive", "killing_blow"}) > 1:
        raise Refusal("Heal, Revive and Killing Blow are calls of their own. Enter one at a time.", "text")
    if "killing_blow" in kinds:
        return Call(kind="killing_blow")
    if heal or revive:
        if number is None:
            raise Refusal(f"That needs a number, as in “{'Heal' if heal else 'Revive'} 5”.", "text")
        return Call(kind="heal" if heal else "revive", amount=number)
    named = tuple(dict.fromkeys(effect for effect in effects if said(_forms(effect))))
    if number is None and not named:
        raise Refusal("That has no number and no known effect. Try “4 basic” or “Heal 5”.", "text")
    return Call(
        amount=number or 0,
        pummel="pummel" in kinds,
        piercing="piercing" in kinds,
        rending="rending" in kinds,
        effects=named,
    )
