"""The phrases of what ends a condition."""

import re
from typing import Any

from combat.rules.thresholds.data.until import Event, Until
from combat.rules.thresholds.grammar.clauses import Found
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import FEW, HP, SELF, TRAIT, few, pattern

phrases = Phrases()
# Each follows "until" or "or", so that what someone else must do is not taken for the target's own.
_OPENS = r"\b(?:until|or) "
_THEY = r"(?:they|the target)"
_EVENTS: dict[Event, str] = {
    "acts": rf"{_THEY} next acts?\b",
    "hope_roll": rf"(?:(?:their )?next roll|{_THEY} (?:next )?rolls?) with hope\b",
    "hits": rf"(?:their next|{_THEY} breaks? free with a) successful attack\b",
    "clears_hp": rf"(?:{_THEY} clears?|clearing) (?:at least )?(?:an?|1) {HP}",
    "clears_stress": rf"(?:{_THEY} clears?|clearing) (?:at least )?(?:an?|1) stress\b",
    "harmed": rf"{_THEY} takes? damage(?=$|,| or )",
    "scene": r"the (?:scene ends|end of the scene)\b",
    "rest": r"(?:their )?next (?:short )?rest\b",
}
# Only a foe's text speaks of its user so.
_OF_THE_SOURCE: dict[Event, str] = {
    "source_major": rf"{SELF} takes major (?:or (?:greater|severe|worse) )?damage",
    "source_severe": rf"{SELF} takes severe damage",
    "source_falls": rf"{SELF} (?:is (?:defeated|destroyed)|marks (?:their|its) last {HP})",
}
_ENDINGS = {event: pattern(_OPENS + words) for event, words in (_EVENTS | _OF_THE_SOURCE).items()}
_ROLL = (
    rf"(?P<traits>{TRAIT}(?: roll)?(?:,? or {TRAIT}(?: roll)?){{0,2}})(?<=roll)"
    r"(?: \((?P<difficulty>[1-9]\d?)(?P<each> ?\+ ?the number of \w+ tokens)?\))?"
)
_BREAKS_FREE = pattern(
    rf"{_OPENS}(?:{_THEY} succeeds? on an? "
    rf"|(?:{_THEY}(?:'re| are| is)? )?(?:breaks? free|freed|escapes?|extinguished)"
    rf"(?:, (?:ending|clearing) both conditions,)? with a successful (?:attack, )?){_ROLL}"
)


def _roll(found: Found) -> dict[str, Any]:
    traits = tuple(dict.fromkeys(re.findall(TRAIT, found["traits"].lower())))
    return {"traits": traits, "difficulty": int(found["difficulty"] or 0)}


@phrases(r"\buntil\b")
def _until(draft: Draft, found: Found) -> bool:
    """Of several ways out, any that is understood is one. The rest of the sentence is still left."""
    part, ends = draft.inflicted
    named = re.fullmatch(r"(\w+) lasts ", draft.before(found))
    follows = ends >= draft.start and not re.search(r",|\band\b", draft.text[ends : found.start()])
    clause = draft.text[found.start() : draft.end]
    if part in ("", "user") or not (follows or (named and draft.parts[part]["conditions"] == (named[1],))):
        return False
    if re.search(r"\b(?:and|twice|times)\b", clause, re.I):
        return False
    events, fields = [], {}
    for event, ending in _ENDINGS.items():
        if (draft.foe or event in _EVENTS) and (said := ending.search(draft.text, found.start(), draft.end)):
            events.append(event)
            draft.mark(*said.span())
    if draft.foe and (said := _BREAKS_FREE.search(draft.text, found.start(), draft.end)):
        fields = _roll(said)
        draft.mark(*said.span())
    draft.set(part, until=Until.of(events=tuple(events), **fields))
    return False


_CONDITION = r"(?-i:[A-Z])[a-z]{3,20}"
_WHILE_ANY = pattern(rf"if (?:a|the) target has any \w+ tokens, they(?:'re| are) (?P<name>{_CONDITION})")
_WORSE = pattern(
    rf"if (?:a|the) target has (?P<least>{FEW}) or more \w+ tokens, "
    rf"they(?:'re| are) also (?P<name>{_CONDITION})"
)
_REMOVED = pattern(
    rf"all \w+ tokens can be removed by succeeding on an? {_ROLL}"
    rf"(?P<major> or dealing major or greater damage to {SELF})?"
)


@phrases(r"\bgives? (?:the target|them) an? (?P<name>[a-z]{3,20}) token\b")
def _token(draft: Draft, found: Found) -> bool:
    """Only where the text goes on to say what the tokens do, and that each makes them harder to shed."""
    removed = _REMOVED.search(draft.text)
    if not (draft.foe and removed and removed["each"] and (given := draft.said(_WHILE_ANY))):
        return False
    draft.mark(*removed.span())
    fields = _roll(removed) | {"events": ("source_major",) if removed["major"] else ()}
    if worse := draft.said(_WORSE):
        fields |= {"worse": (worse["name"],), "worse_at": few(worse["least"])}
    until = Until.of(token=found["name"].title(), **fields)
    return draft.set(draft.scope, conditions=(given["name"],), until=until)
