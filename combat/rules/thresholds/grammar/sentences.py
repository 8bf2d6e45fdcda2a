"""Reads a feature sentence by sentence, deciding what each is about and whether it can be trusted."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.data.terms import RestKind
from combat.rules.thresholds.grammar import (
    clauses,
    costs,
    damage,
    endings,
    impacts,
    openings,
    rolls,
    tactics,
    words,
)
from combat.rules.thresholds.grammar.add_ons import add_ons
from combat.rules.thresholds.grammar.defences import Defences
from combat.rules.thresholds.grammar.draft import Draft, Phrases, Scope
from combat.rules.thresholds.grammar.passives import passives, read_countdown, read_heading
from combat.rules.thresholds.grammar.spelling import Plain, Span
from combat.rules.thresholds.grammar.states import read_pool, read_state
from combat.rules.thresholds.grammar.strikes import strikes
from combat.rules.thresholds.grammar.twists import twists
from combat.rules.thresholds.grammar.words import LIMIT, OTHERS, pattern

_PLAYED = Phrases(*(part.phrases for part in (tactics, endings, clauses, costs, rolls, damage, impacts)))
_ANYWHERE = Phrases(add_ons, twists)
# A turn to the other outcome starts a sentence of its own: "…, while those who succeed take half."
_OTHERWISE = (
    r", (?:while |and |but |whereas )?(?=(?:those|targets) who (?:succeed|fail)|on a (?:success|failure),)"
)
_SENTENCE = pattern(rf"(?:{_OTHERWISE})?(?P<sentence>(?:(?!{_OTHERWISE})[^.!?;\n]|\.(?=\d))+)")
_LIMIT = pattern(rf"{LIMIT},? ")
_ABOUT_OTHERS = pattern(rf"\w+ (?:an?|any|another|the|each) (?:\w+ )?{OTHERS}")
_A_ROLL = pattern(
    r"\b(?:makes?|making|succeed on|rolls?) (?:an? |this )?(?:\w+ ){0,3}(?:roll|attack|die|d\d+)\b"
)
_A_LIST = pattern(r"\b(?:following|corresponding|either)\b[^.]{0,80}:")
_OF_THE_COUNTDOWN = pattern(r"\b(?:activate|countdown|ticks?)\b")
_BEING_HIT = pattern(
    r"\b(?:when(?:ever)?|if|before|each time) "
    r"(?:you(?: would|'d)? (?:take (?:\w+ )?damage|mark (?:an|your last) (?:armor|hit))"
    r"|you(?:'re| are) (?:hit|attacked)|an attack (?:roll )?(?:made )?against you succeeds"
    r"|an? \w+ [\w ]{0,30}?(?:attacks|hits|damage to|attack against) you\b)"
    r"|\bincoming damage|\byour last hit point"
)
_OF_THE_FAILED = pattern(r"(?:the|a|each) target is\b|\w+ lasts until\b")
_FROM_AN_ATTACK = pattern(r"(?: from an attack)?,? ?$")


class Reading(Struct, frozen=True):
    move: Move
    # The stretches of the text that it was read from, in order.
    spans: tuple[Span, ...]
    until: RestKind | Literal[""]


@lru_cache(maxsize=2048)
def read(text: str, *, foe: bool, name: str = "") -> Reading:
    """`foe` is for text that speaks to the GM, as a place's does too. A hero's speaks to its player."""
    draft = Draft(text, foe=foe)
    read_heading(draft, name)
    read_countdown(draft, name)
    draft.closed = draft.has("horde")
    if foe:
        tactics.read_whole(draft)
    defences, reader = Defences(draft), _Sentences(draft)
    for start, end in sentences(draft.text):
        if not (passives if foe else strikes).read(draft, start, end) and not defences.read(start, end):
            reader.read(start, end)
    defences.finish()
    if not foe:
        read_pool(draft)
        draft.closed = False
        _ANYWHERE.read(draft, 0, len(draft.text))
    read_state(draft)
    _settle(draft)
    move = draft.move()
    return Reading(move, _merged(draft.spans) if move else (), draft.lasts)


def _of_a_foe(text: str) -> tuple[Span, ...]:
    return read(text, foe=True).spans


def _of_a_hero(text: str) -> tuple[Span, ...]:
    return read(text, foe=False).spans


MARKERS = {"foe": _of_a_foe, "hero": _of_a_hero}


def about_hits(text: str) -> dict[str, Any]:
    """If a hero's feature speaks of their being hit, the fields that show it on the prompt of such a hit."""
    if not (found := _BEING_HIT.search(Plain(text).text)):
        return {}
    return {"on_prompt": True, "against": "".join(words.types(found[0])[:1])}


def sentences(text: str) -> Iterator[Span]:
    for found in _SENTENCE.finditer(text):
        sentence, start = found["sentence"], found.start("sentence")
        if len(sentence.strip()) > 3 and not text.startswith("?", found.end()):
            yield (
                start + len(sentence) - len(sentence.lstrip()),
                start + len(sentence.rstrip()),
            )


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + 1:
            start, last = merged.pop()
            end = max(end, last)
        merged.append((start, end))
    return tuple(merged)


class _Sentences:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        # The last sentence was left unread, so one that only carries on from it must be too.
        self.skipping = False
        self.gated = False
        self.at = self.end = 0

    def take(self, opening: re.Pattern[str]) -> re.Match[str] | None:
        if found := opening.match(self.draft.text, self.at, self.end):
            self.at = found.end()
        return found

    def read(self, start: int, end: int) -> None:
        draft, self.at, self.end = self.draft, start, end
        if draft.closed or start == draft.ticking:
            return
        draft.subject, draft.start, draft.end = "user", start, end
        self.take(openings.FILLER)
        found = self.take(_LIMIT)
        if found and costs.limit(draft, found):
            draft.mark(*found.span())
        elif found:
            draft.closed = True
            return
        outcome = self._outcome()
        if outcome is None:
            draft.scope = "target"
            outcome = self._condition() and (not draft.has("reaction") or self._carries_on())
        self.skipping = not outcome
        if outcome:
            _PLAYED.read(draft, self.at, end)
        listed = _A_LIST.search(draft.text, start, end) and draft.text.count("•") != 1
        if listed or (not outcome and _A_ROLL.search(draft.text, self.at, end)):
            draft.closed = True

    def _carries_on(self) -> bool:
        """Past a reaction roll, a sentence that names no outcome is about those who failed, or is left."""
        self.draft.scope = "failure"
        return bool(_OF_THE_FAILED.match(self.draft.text, self.at)) and not self.skipping

    def _outcome(self) -> bool | None:
        """Whether to read a sentence that opens with an outcome; None if it opens with none."""
        draft, start = self.draft, self.at
        asked = draft.has("reaction")
        scope: Scope | None
        if self.take(openings.THOSE_HIT):
            scope, draft.subject = "target" if draft.has("roll") or not draft.begun else None, "target"
        elif found := self.take(openings.THOSE_WHO):
            scope, draft.subject = ("failure" if found["fail"] else "success") if asked else None, "target"
        elif self.take(openings.ON_SUCCESS):
            scope = "success" if asked else "target" if draft.has("roll") else None
        elif self.take(openings.ON_FAILURE):
            scope = "failure" if asked else None
        elif draft.has("countdown") and self.take(openings.TRIGGERED):
            scope = None if draft.begun else "target"
            draft.set("countdown", delays=bool(scope))
        elif not draft.begun and "die" in draft.parts.get("tactics", ()) and self.take(tactics.RESULT):
            draft.scope = "target"
            draft.mark(start, self.at)
            # The GM judges one more condition by choosing to roll.
            self.take(openings.CONDITION)
            return True
        else:
            return None
        if scope:
            draft.scope, draft.they = scope, "target"
            draft.subject = "target" if asked else draft.subject
            draft.mark(start, self.at)
        return bool(scope)

    def _condition(self) -> bool:
        """Whether to read on. A feature's first condition is the GM's to judge, and a later one is left."""
        draft, start = self.draft, self.at
        first = not (draft.begun or draft.has("cost") or self.gated)
        if self.take(openings.WOUNDED):
            if first:
                self.gated, draft.subject = True, "target"
                draft.put(trigger="wounds")
                draft.mark(start, self.at)
            return first
        if openings.NARROWED.match(draft.text, start, self.end):
            draft.judged |= first
            return first
        if not (found := self.take(openings.CONDITION)):
            return not (self.skipping and draft.begun)
        if draft.has("countdown") and _OF_THE_COUNTDOWN.search(draft.text, start, self.end):
            # It says when to start the countdown, which is when the GM uses the move.
            return False
        if not first:
            return found[0].lower().startswith("when you do,") and not self.skipping
        self.gated = True
        self._trigger(start, self.at)
        if _ABOUT_OTHERS.match(draft.text, start):
            draft.they = "target"
        return True

    def _trigger(self, start: int, end: int) -> None:
        draft = self.draft
        for trigger, opening in openings.TRIGGERS:
            if found := opening.match(draft.text, start, end):
                draft.put(trigger=trigger)
                draft.mark(*found.span())
                draft.judged |= not _FROM_AN_ATTACK.match(draft.text, found.end(), end)
                return
        draft.judged = True


def _settle(draft: Draft) -> None:
    """What follows from the parts as a whole."""
    fields, parts = draft.fields, draft.parts
    if not draft.has("damage"):
        parts.get("reaction", {}).pop("damage", None)
    if draft.spared:
        draft.set("cost", on_success=True)
    if not draft.begun:
        parts.get("countdown", {}).pop("delays", None)
    if "softens" in parts.get("tactics", ()):
        fields["trigger"] = "is_hit"
    if not (draft.begun or draft.has("cost") or draft.has("tactics")):
        fields.pop("range", None)
        fields.pop("trigger", None)
    free = not (draft.judged or draft.has("cost") or draft.has("uses") or draft.has("range"))
    if fields.get("trigger") == "wounds" and free and draft.foe and " can " not in draft.text:
        draft.put(automatic=parts.keys() == {"target"} and not draft.has("roll"))
    if fields.get("trigger") != "hits":
        return
    if free and parts.get("target") == {"slots": "1"} and not draft.has("damage"):
        del parts["target"]
        draft.set("damage", standard=True, forced_slot=True)
        draft.put(rider=True)
    if (
        not draft.foe
        and not draft.has("roll")
        and not draft.has("reaction")
        and (draft.lands or draft.has("cost"))
    ):
        # A hero says before the roll what they will add to it.
        draft.put(rider=True)
        draft.set("damage", standard=not draft.has("damage"))
        if draft.has("uses"):
            draft.set("cost", on_success=True)
    if draft.has("rider"):
        del fields["trigger"]
    if free and not (draft.has("roll") or draft.has("reaction") or draft.has("summons")):
        draft.put(automatic=True)
