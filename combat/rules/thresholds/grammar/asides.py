"""The stretches of a feature that its move leaves out, each read as a move of its own.

They hang on something that only a person can tell, such as who walks into a fire, or which of a list was
chosen. So none ever happens by itself: whoever taps one has judged that it applies.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from combat.rules.thresholds.data.move import Clock, Damage, Move
from combat.rules.thresholds.grammar import openings, words
from combat.rules.thresholds.grammar.damage import SEVERE
from combat.rules.thresholds.grammar.passives import COUNTDOWN
from combat.rules.thresholds.grammar.sentences import read, sentences
from combat.rules.thresholds.grammar.spelling import Plain, Span
from combat.rules.thresholds.grammar.words import COST, DICE, TYPES, pattern

MOST_ASIDES = 8
_OUTCOMES = (openings.ON_SUCCESS, openings.ON_FAILURE, openings.THOSE_HIT, openings.THOSE_WHO)
_TITLE = re.compile(r"•(?P<title>[A-Z][\w'-]{0,20}(?: [A-Z][\w'-]{0,20}){0,2})[.:] ")
_NAMED = re.compile(r"\b(?P<name>[A-Z][a-z]{2,20}) $")
# It changes an amount that is elsewhere, and means nothing alone.
_RELATIVE = pattern(r"\b(?:instead|extra|additional|bonus|penalty|for (?:each|every)|equal to|tokens?)\b")
_SEVERE, _PRICE = pattern(SEVERE), pattern(COST)
_DICE = re.compile(r"\b\d*d\d+")
_TAKEN = pattern(rf"(?<!\bnot )(?<!n't )\btakes? (?P<dice>{DICE}) (?P<types>{TYPES}) damage(?! using)")
_PLAYED = ("roll", "trait", "difficulty", "edge", "reaction", "damage", "target", "cost")


def _unread(plain: Plain, marked: tuple[Span, ...], start: int, end: int) -> bool:
    first, last = plain.origin(start, end)
    return not any(since < last and first < until for since, until in marked)


def _stretches(plain: Plain, marked: tuple[Span, ...]) -> list[Span]:
    """An item of a list, or a sentence with those that give its outcomes."""
    text, found, open_until = plain.text, list[Span](), -1
    for start, end in sentences(text):
        if not _unread(plain, marked, start, end):
            open_until = -1
            continue
        same_line = open_until >= 0 and "\n" not in text[open_until:start]
        if same_line and (text[found[-1][0]] == "•" or any(one.match(text, start) for one in _OUTCOMES)):
            start = found.pop()[0]
        found.append((start, open_until := end))
    return found


def _alone(stretch: str, foe: bool) -> Move | None:
    for opening in (openings.FILLER, openings.ON_SUCCESS):
        stretch = stretch[found.end() :] if (found := opening.match(stretch)) else stretch
    if foe and _SEVERE.search(stretch) and not _PRICE.search(stretch):
        return Move(rider=True, damage=Damage(standard=True, severe=True))
    if _RELATIVE.search(stretch):
        return None
    reading = read(f"{stretch}.", foe=foe)
    move, rolled = reading.move, [die.start() for die in _DICE.finditer(stretch)]
    if move.rider or move.uses:
        return None
    if move.aimed and all(any(start <= at < end for start, end in reading.spans) for at in rolled):
        return Move.of(**{name: getattr(move, name) for name in _PLAYED})
    # Dice that it leaves would make it only a part of what the text says, unless they are all there is.
    taken = _TAKEN.search(stretch) if len(rolled) == 1 and not move.aimed else None
    return Move(damage=Damage(dice=taken["dice"], types=words.types(taken["types"]))) if taken else None


def _countdowns(plain: Plain, marked: tuple[Span, ...]) -> Iterator[tuple[str, Move]]:
    for found in COUNTDOWN.finditer(plain.text):
        if _unread(plain, marked, *found.span()):
            kind = (found["kind"] or "manual").lower().replace("-", "_")
            named = _NAMED.search(plain.text[: found.start()][-30:])
            clock = Clock.of(start=found["start"].lower(), kind=kind)
            yield named["name"] if named else "", Move(countdown=clock)


@lru_cache(maxsize=2048)
def asides(text: str, *, foe: bool) -> tuple[tuple[str, Move], ...]:
    """Each with its title, if the text gives it one."""
    plain, marked, found = Plain(text), read(text, foe=foe).spans, []
    for start, end in _stretches(plain, marked):
        titled = _TITLE.match(plain.text, start, end)
        if move := _alone(plain.text[titled.end() if titled else start : end], foe):
            found.append((titled["title"] if titled else "", move))
    return (*found, *(_countdowns(plain, marked) if foe else ()))[:MOST_ASIDES]


def by_die(text: str) -> list[str]:
    """Where a die chooses from a list with an item for each face: their titles."""
    titles = [title for title, move in asides(text, foe=True) if title and not move.countdown]
    return titles if re.search(rf"\broll an? d{len(titles)}\b", text, re.IGNORECASE) else []
