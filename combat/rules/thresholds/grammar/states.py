"""What a feature holds over time: a state and how it ends, and its tokens or dice."""

import re

from combat.rules.thresholds.data.move import Ending, Growth
from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.draft import Draft
from combat.rules.thresholds.grammar.words import DIE, HP, PERIOD, SCALE, pattern

ENTERED = pattern(
    r"\b(?:to|can) (?:\w+ly )?(?:transform into (?![\w ]{1,30} without)"
    r"|(?:become|go into an?|enter an?) (?!hidden)(?-i:[A-Z])"
    r"|assume an? |(?-i:Channel) )|\bthis (?:spell|effect|form) lasts until\b"
)
_UNTIL = pattern(
    r"\b(?:until|at|or) (?:your|their|the|a) next (?P<rest>(?:long |short )?rest)"
    r"|\b(?:you|or) take an? (?P<taken>(?:long )?rest)\b(?! within)"
    r"|\b(?P<scene>(?:scene|battle) ends|end of the scene|no more adversaries)"
    r"|\bend of the (?P<session>session)"
)
_ENDINGS: dict[Ending, re.Pattern[str]] = {
    "last_hp": pattern(
        rf"\b(?:if|when|until) you mark your last {HP}(?:, you (?:\w+ly )?(?:drop out|revert)|(?=\.))"
    ),
    "severe": pattern(
        r"\b(?:until|or) you take severe damage|\bwhen they take severe damage, [^.]{0,60}\blose this"
    ),
    "damage": pattern(r"\buntil you take damage|\bwhen you next take damage"),
    "attacked": pattern(r"\buntil (?:after )?the next (?:time an )?attack (?:succeeds|made) against you"),
    "attack": pattern(r"\buntil you (?:make an attack|attack\b(?! another)|make an action roll targeting)"),
}
_FILLED = pattern(
    rf"\bplace (?:a number of tokens (?:on this card )?equal to your (?P<scale>{SCALE})"
    r"|(?P<count>[2-9]) tokens)"
    rf"|\broll a number of {DIE}s equal to your (?P<rolled>{SCALE}) and place them"
)
_ROLLED = pattern(rf"\broll (?P<count>[1-9]) ?{DIE}s? and (?:place|keep|store) them")
_BY_HAND = pattern(rf"\bplace (?:an? |a number of )?(?:tokens?|{DIE})\b[^.]{{0,80}}? on this card")
_SHARED = pattern(r"\bgive yourself and each of your allies an? \w+ die")
_OWN_DIE = pattern(rf"\byour \w+ die is a {DIE}\b")
_GROWS = pattern(rf"\bat level (?P<level>[2-9]|10), your \w+ die increases to a {DIE}\b")
_CLIMBS = pattern(r"\bwith the 1 value facing up")
_REFILL = pattern(
    r"\b(?:at the (?:beginning|start) of (?:a|each|every)|after an?|after each) "
    rf"(?P<per>{PERIOD}),[^.]{{0,10}}$"
)
_CLEARS = pattern(rf"\b(?:at the end of each|take an?) (?P<per>{PERIOD}), clear (?:all|any) unspent")
_AT_WILL = pattern(r"\bdrop out of this form at any time")
_HANDED = pattern(r"\bheld (?:as an? \w+ )?by you or an ally")


def read_pool(draft: Draft) -> None:
    if found := draft.said(_FILLED) or draft.said(_ROLLED):
        refill = _REFILL.search(draft.text[: found.start()][-80:])
        scale = words.scale(found.groupdict().get("scale") or found.groupdict().get("rolled"))
        count, die = int(found["count"] or 1), int(found["die"] or 0)
        draft.set(
            "pool",
            count=count,
            scale=scale,
            die=die,
            rolled=bool(die),
            refill=refill and words.period(refill["per"]),
        )
    elif draft.said(_SHARED):
        draft.set("pool", count=1, shared=True)
    elif found := draft.said(_BY_HAND):
        draft.set("pool", die=int(found["die"] or 0))
    if draft.said(_CLIMBS):
        wounds = re.search(rf"\bdeals 1 or more {HP}", draft.text, re.IGNORECASE)
        lowers = any(m.effect == "subtract" and m.scale == "count" for m in draft.mechanisms)
        draft.set("pool", count=1, climbs="wounds" if wounds else "hit" if lowers else "by_hand")
        draft.set("state")
    if any(mechanism.scale == "count" for mechanism in draft.mechanisms):
        draft.set("pool")
    if not draft.has("pool"):
        return
    if found := draft.said(_OWN_DIE):
        draft.set("pool", die=int(found["die"]))
    if found := draft.said(_GROWS):
        draft.set("pool", grows=(Growth(int(found["level"]), int(found["die"])),))
    if found := draft.said(_CLEARS):
        draft.set("pool", clears=words.period(found["per"]))


def read_state(draft: Draft) -> None:
    if draft.mechanisms and draft.said(_HANDED):
        draft.put(lent=True)
    limited = draft.has("uses") and not any(mechanism.counted for mechanism in draft.mechanisms)
    bought = draft.has("cost") or limited or draft.has("roll")
    if bought and not draft.foe and not draft.lands and ENTERED.search(draft.text):
        draft.set("state")
    if not draft.has("state"):
        return
    until = draft.said(_UNTIL)
    if (
        until
        and (period := words.period(until["rest"] or until["taken"] or until["session"] or "scene"))
        != "short"
    ):
        draft.set("state", until=period)
    elif not until and (not bought or _AT_WILL.search(draft.text)):
        # Only its owner can tell when it is over, and no rest changes that.
        draft.parts["state"]["until"] = "" if not draft.foe else "scene"
    draft.set("state", ends_on=tuple(ending for ending, rule in _ENDINGS.items() if draft.said(rule)))
