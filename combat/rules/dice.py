"""Dice expressions such as 2d8+3, and the dice that one command rolls."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from random import Random

from msgspec import Struct

from combat.rules.refusal import Refusal

MOST_DICE = 100
_TERM = re.compile(r"([+-])(?:([0-9]{0,3})d([0-9]{1,3})|([0-9]{1,4}))")


class Dice(Struct, frozen=True):
    """A parsed expression. Each die is its number of sides, negative if it subtracts."""

    dice: tuple[int, ...]
    flat: int

    @property
    def maximum(self) -> int:
        """The most that the added dice can show, without the modifier."""
        return sum(sides for sides in self.dice if sides > 0)


@lru_cache(maxsize=1024, typed=True)
def parse(expression: int | str, field: str = "") -> Dice:
    text = re.sub(r"\s*([+-])\s*", r"\1", str(expression).strip().lower().replace("−", "-"))
    text = text if text[:1] in ("+", "-") else f"+{text}"
    if _TERM.sub("", text):
        raise Refusal(f"“{expression}” is not a number up to 9999, or dice such as 2d8+3.", field)
    dice: list[int] = []
    flat = 0
    for sign, count, sides, number in _TERM.findall(text):
        if number:
            flat += int(sign + number)
        elif int(sides) == 0:
            raise Refusal("A die needs at least one side.", field)
        else:
            dice += [int(sign + sides)] * int(count or 1)
    if len(dice) > MOST_DICE:
        raise Refusal(f"A roll has at most {MOST_DICE} dice.", field)
    return Dice(tuple(dice), flat)


def amount(expression: int | str, field: str = "") -> bool:
    """Refuse what is no amount, and say whether it can come to anything."""
    parsed = parse(expression, field)
    if not parsed.dice and parsed.flat < 0:
        raise Refusal("The amount cannot be negative.", field)
    return bool(parsed.dice or parsed.flat)


def multiplied(expression: str, times: int) -> str:
    """With its dice rolled that many times, and its modifier added once."""
    return re.sub("([0-9]*)[dD]", lambda die: f"{int(die[1] or 1) * max(0, times)}d", expression)


def added(*expressions: int | str) -> str:
    return re.sub(r"\+\s*([+-])", r"\1", "+".join(str(part) for part in expressions if part))


def tidied(expression: str, times: int = 1) -> str:
    """With like dice counted together and one modifier, as 3d8+7 is. All of it is taken that many `times`."""
    parsed = parse(expression or 0)
    runs = ((sides, len(list(run)) * times) for sides, run in groupby(parsed.dice))
    terms = [f"{'-' if sides < 0 else ''}{count}d{abs(sides)}" for sides, count in runs]
    return added(*terms, parsed.flat * times)


def summed(faces: Sequence[int], flat: int) -> tuple[int, str]:
    terms = [*faces, flat] if flat or not faces else faces
    return sum(terms), " + ".join(map(str, terms)).replace("+ -", "− ")


def typed(faces: object) -> list[int]:
    """Real dice as people type them ("7 4", "7, 4") or as a program lists them."""
    text = " ".join(map(str, faces)) if isinstance(faces, list | tuple) else str(faces)
    words = text.replace(",", " ").split()
    if len(words) > 2 * MOST_DICE or not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        raise Refusal("Type the number on each die, with spaces between: 7 4.", "dice")
    return [int(word) for word in words]


def _fitting(face: int, sides: int) -> int:
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} cannot show {face}.", "dice")
    return face


class Cup:
    """The dice of one command: those typed in from the real table first, then the app's own."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._faces: deque[int] = deque()
        self._spare: list[int] = []
        self.rolled = False
        self._any_real = False

    def add(self, faces: Iterable[int]) -> None:
        self._faces.extend(faces)

    @property
    def typed(self) -> int:
        """How many real dice are still unused."""
        return len(self._faces)

    @property
    def mismatch(self) -> str:
        """What to tell someone who typed more dice than the command took, or fewer."""
        if unused := [*self._faces, *self._spare]:
            return f"Real dice typed but not needed: {', '.join(map(str, unused))}."
        return "The real dice ran out, so Scathe rolled the rest." if self._any_real and self.rolled else ""

    def own(self, sides: int) -> int:
        """A die that nobody at the table knew to roll, so that no real one is taken for it."""
        return self._chance.randint(1, sides)

    def roll(self, sides: int) -> int:
        if not self._faces:
            self.rolled = True
            return self.own(sides)
        self._any_real = True
        return _fitting(self._faces.popleft(), sides)

    def keep_for(self, dice: Sequence[int] = ()) -> None:
        """Check the real dice against those that may yet be rolled, and set any others aside.

        Called before a secret decides whether they are rolled, so that no refusal can give it away.
        """
        while len(self._faces) > len(dice):
            self._spare.insert(0, self._faces.pop())
        for face, sides in zip(self._faces, dice, strict=False):
            _fitting(face, abs(sides))

    def total(self, dice: Dice) -> tuple[int, str]:
        """Roll an expression: its total, and the sum written out, as in "5 + 2 + 3"."""
        terms = [self.roll(abs(sides)) * (1 if sides > 0 else -1) for sides in dice.dice]
        return summed(terms, dice.flat)
