"""What a foe's feature says in its heading, and the sentences that hold for every attack it makes."""

import re

from combat.rules.thresholds.data.move import Tick
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import DICE, HP, OTHERS, OWN, SELF, TYPES, pattern

passives = Phrases()
_HEADING = pattern(rf"(?P<word>relentless|minion|horde) ?\((?P<number>{DICE}|[1-9]\d?)\)")
COUNTDOWN = pattern(
    r"(?:(?P<kind>progress|consequence|long-term) )?countdown ?\((?:(?P<loop>loop|increasing|decreasing) )?"
    rf"(?P<start>{DICE}|[1-9]\d?)\)"
)
# Only a countdown that the feature is about: one that it opens with, activates, or must be completed.
_STARTED = pattern(r"(?:^|[.:] |\b(?:activate|start|begin|uses|requiring|to complete) an? (?:\w+ ){0,2})$")
_LOOPS = {"": "", "loop": "same", "increasing": "up", "decreasing": "down"}
_IT_TICKS = r"(?:it|th(?:e|is) countdown) ticks down (?:by 1 )?(?:when(?:ever)?|each time)"
_TICKS: dict[Tick, str] = {
    "marks_hp": (
        rf"when(?:ever)? (?:{SELF}|they) marks? {HP}, tick (?:down (?:it|th(?:e|is) countdown)|it down) "
        rf"by the (?:number of )?{HP} marked|it ticks down (?:by 1 )?for each {HP} (?:{SELF}|they) marks?"
    ),
    "attacked": rf"{_IT_TICKS} {SELF} is attacked",
    "attack_roll": rf"{_IT_TICKS} an? {OTHERS} makes an attack(?: roll)?",
    "fear_roll": rf"{_IT_TICKS} an? {OTHERS} rolls with fear",
}
_TICKING = {tick: pattern(rf"(?:^|(?<=\. )|(?<=\n))(?:{source})(?=\.|$)") for tick, source in _TICKS.items()}
_AT_SPOTLIGHT = pattern(
    rf"\bwhen {SELF} (?:is (?:in the spotlight|spotlighted) for the first time|first takes the spotlight), "
    r"(?:activate|start) th(?:e|is) countdown"
)
_AT_WOUND = pattern(
    rf"\bwhen {SELF} (?:(?:takes damage|marks {HP}) for the first time|first takes damage), "
    r"(?:activate|start) th(?:e|is) countdown"
)


def read_heading(draft: Draft, name: str) -> None:
    if not (found := _HEADING.match(name)):
        return
    word, number = found["word"].lower(), found["number"].lower()
    if word == "horde":
        draft.put(horde=number)
    elif number.isdigit():
        draft.put(**{word: min(int(number), 12 if word == "relentless" else 99)})


def read_countdown(draft: Draft, name: str) -> None:
    in_text = (f for f in COUNTDOWN.finditer(draft.text) if _STARTED.search(draft.text[: f.start()][-40:]))
    if not (found := COUNTDOWN.search(name) or next(in_text, None)):
        return
    if found.string is draft.text:
        draft.mark(*found.span())
    kind = (found["kind"] or "").lower().replace("-", "_")
    # One that says when it ticks down does not follow action rolls.
    if not kind and re.search(r"\btick(?:s)? down\b", draft.text, re.I):
        kind = "manual"
    if kind == "progress" and re.search(r"\btick up\b", draft.text, re.I):
        kind = "manual"
    draft.set(
        "countdown", start=found["start"].lower(), kind=kind, loop=_LOOPS[(found["loop"] or "").lower()]
    )
    for tick, rule in _TICKING.items() if draft.foe else ():
        if "ticks" not in draft.parts["countdown"] and (ticking := draft.said(rule)):
            draft.parts["countdown"].update(ticks=tick, kind=kind or "manual")
            draft.ticking = ticking.start()
    draft.set("countdown", at_spotlight=draft.foe and bool(draft.said(_AT_SPOTLIGHT)))
    draft.set("countdown", at_wound=draft.foe and bool(draft.said(_AT_WOUND)))


@passives(r"\bcan be spotlighted (?:up to )?(?P<times>[2-9] times|twice)(?: per GM turn)?")
def _relentless(draft: Draft, found: re.Match[str]) -> bool:
    return draft.put(relentless=2 if found["times"].lower() == "twice" else int(found["times"][0]))


@passives(r"\bfor every (?P<number>[1-9]\d?) damage\b.{0,80}\bdefeat an additional minion")
def _minion(draft: Draft, found: re.Match[str]) -> bool:
    return draft.put(minion=draft.fields.get("minion") or int(found["number"]))


@passives(
    rf"\bmarked half or more of {OWN} {HP}, {OWN} standard attack deals (?P<dice>{DICE}|[1-9]\d?)"
    rf"(?: {TYPES})? damage instead"
)
def _horde(draft: Draft, found: re.Match[str]) -> bool:
    return draft.put(horde=found["dice"])


def every_attack(draft: Draft, found: re.Match[str], **damage: object) -> bool:
    whole = found.start() == draft.start and not draft.after(found).strip(" .") and not draft.begun
    return whole and draft.set("damage", standard=True, **damage) and draft.put(rider=True, automatic=True)


@passives(rf"(?:all (?:of )?)?(?:{OWN} (?:standard )?attacks?|{SELF}) (?:always )?deals? direct damage")
def _direct(draft: Draft, found: re.Match[str]) -> bool:
    return every_attack(draft, found, direct=True)


@passives(
    rf"(?:damage dealt by )?{OWN} (?:standard )?attacks? (?:is|are|counts? as) (?:considered )?both "
    r"physical and magic"
)
def _both_types(draft: Draft, found: re.Match[str]) -> bool:
    return every_attack(draft, found, types=("physical", "magic"))
