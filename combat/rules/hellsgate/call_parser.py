"""From a call as it is shouted to what it means."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from msgspec import Struct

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
_HEAL = ("heal", "heals", "healed", "healing")
_REVIVE = ("revive", "revives", "revived", "reviving")
_PUMMEL = ("pummel", "pummels", "pummeled", "pummelled", "pummeling", "pummelling")
_PIERCING = ("piercing", "pierce", "pierces", "pierced")
_KILLING_BLOW = ("killing blow", "killing blown")


class Call(Struct, frozen=True, kw_only=True):
    kind: Literal["damage", "heal", "revive", "killing_blow"] = "damage"
    amount: int = 0
    pummel: bool = False
    piercing: bool = False
    rending: bool = False
    effects: tuple[str, ...] = ()


def words_of(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", text).casefold())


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

    def said(*phrases: str) -> bool:
        """As whole words, however they are spaced: "knock down" is Knockdown."""
        spellings = filter(None, ("".join(words_of(phrase)) for phrase in phrases))
        return any(re.search(f" {' ?'.join(letters)} ", spoken) for letters in spellings)

    number, heal, revive = _number(words), said(*_HEAL), said(*_REVIVE)
    if heal + revive + said(*_KILLING_BLOW) > 1:
        raise Refusal("Heal, Revive and Killing Blow are calls of their own. Enter one at a time.", "text")
    if said(*_KILLING_BLOW):
        return Call(kind="killing_blow")
    if heal or revive:
        if number is None:
            raise Refusal(f"That needs a number, as in “{'Heal' if heal else 'Revive'} 5”.", "text")
        return Call(kind="heal" if heal else "revive", amount=number)
    named = tuple(dict.fromkeys(filter(said, effects)))
    if number is None and not named:
        raise Refusal("That has no number and no known effect. Try “4 basic” or “Heal 5”.", "text")
    return Call(
        amount=number or 0,
        pummel=said(*_PUMMEL),
        piercing=said(*_PIERCING),
        rending=said("rending"),
        effects=named,
    )
