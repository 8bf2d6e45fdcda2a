"""The phrases of an attack, an action roll and a reaction roll, and of their range."""

import re

from combat.rules.thresholds.grammar.clauses import DENIED, TOLD, Found
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import (
    OTHERS,
    OWN,
    RANGE,
    TRAIT,
    pattern,
)

phrases = Phrases()


_ON_A_FAILURE = pattern(r",? taking [^,]{1,60} on a fail")
# The roll that cast a spell is its Difficulty in any case.
_UNREAD_DIFFICULTY = pattern(r" ?\(| with a difficulty(?! equal to (?:the result of )?your spellcast roll)")
_EDGE = r"(?: with (?P<edge>(?:dis)?advantage))?"


@phrases(
    rf"\b(?:(?:makes?|making|perform) (?:an? |1 |{OWN} )?(?:shared |aerial |melee |ranged )?"
    r"(?P<standard>standard |weapon )?attack(?! rolls)(?P<roll> roll)?"
    r"(?P<armed> with your (?:primary )?weapon)?\b"
    rf"|(?:(?<=to )|(?<=, )|^)attack(?= (?:an?|all|up to|each|\d) )){_EDGE}"
)
def _attack(draft: Draft, found: Found) -> bool:
    before = draft.before(found)
    others = re.search(r"(?:range|allies) $", before) or (
        draft.subject != "user" and before.endswith("must ")
    )
    # A hero's text that speaks of attacking in any other way is about a spirit, a weapon or an ally.
    vague = not draft.foe and (found[0].lower().startswith("attack") or TOLD.search(before))
    if draft.has("roll") or draft.has("reaction") or draft.lands or others or vague or DENIED.search(before):
        return False
    if (
        re.search(r"\bcan(?:'t)? $", before)
        and not re.search(r"\byou can $", before, re.I)
        and not draft.has("cost")
    ):
        # "They can make their attack against two targets" allows something, and is no move.
        return False
    if found["standard"] or found["armed"] or not (draft.foe or found["roll"]):
        draft.set("damage", standard=True)
    draft.subject = "user"
    return draft.put(roll="attack", edge=(found["edge"] or "").lower())


@phrases(
    rf"\bmak(?:e|ing) an? (?:additional )?(?P<trait>spellcast|{TRAIT}) roll(?: \((?P<difficulty>[1-9]\d?)\))?"
)
def _own_roll(draft: Draft, found: Found) -> bool:
    if draft.foe or draft.has("roll") or draft.lands or DENIED.search(draft.before(found)):
        # What follows is the outcome of a roll that is not this move's.
        draft.closed = True
        return False
    aimed = not found["difficulty"] and re.search(rf"\b(?:against|{OTHERS})", draft.after(found))
    draft.subject = "user"
    difficulty = int(found["difficulty"] or 0)
    return draft.put(
        roll="attack" if aimed else "action", trait=found["trait"].lower(), difficulty=difficulty
    )


@phrases(rf"\b(?P<trait>{TRAIT})(?: {RANGE})? weapon(?= that deals)")
def _natural_weapon(draft: Draft, found: Found) -> bool:
    return not draft.foe and not draft.begun and draft.put(roll="attack", trait=found["trait"].lower())


@phrases(
    r"\b(?:(?P<verb>makes?|succeeds? on|pass|rolls?) (?:an? )?)?"
    rf"(?:(?P<trait>{TRAIT})(?: or (?P<other>{TRAIT}))? )?"
    r"reaction(?: roll)?(?: ?\((?:(?:difficulty|DC):? )?(?P<difficulty>[1-9]\d?)\)"
    r"| (?:against|with|at) (?:a )?"
    r"difficulty (?:of )?(?P<stated>[1-9]\d?)\b)?(?P<otherwise>,? or\b)?"
)
def _reaction(draft: Draft, found: Found) -> bool:
    if not found["trait"] and not (found["verb"] and "roll" in found[0].lower()[4:]):
        return False
    own = not draft.foe and draft.subject == "user"
    if own or draft.has("reaction") or _UNREAD_DIFFICULTY.match(draft.after(found)):
        draft.closed = True
        return False
    already = "all" if draft.has("damage") else ""
    trait, other = (found["trait"] or "").lower(), (found["other"] or "").lower()
    difficulty = int(found["difficulty"] or found["stated"] or 0)
    draft.subject = draft.they = "target"
    draft.scope = "failure"
    if not (found["otherwise"] or _ON_A_FAILURE.match(draft.after(found))):
        draft.end = found.end()
    return draft.set("reaction", trait=trait, or_trait=other, difficulty=difficulty, damage=already)


@phrases(rf"\b(?:succeeds? on|makes?|making|attempts?) an? (?:{TRAIT}(?: or {TRAIT})? |action )roll\b")
def _others_roll(draft: Draft, found: Found) -> bool:
    """An action roll is the player's own to make, and what follows it is its outcome."""
    draft.closed = True
    return False


@phrases(rf"\b(?:within|in|up to) (?P<range>{RANGE})(?: range)?\b")
def _range(draft: Draft, found: Found) -> bool:
    moving = re.search(
        r"\b(?:move|moves|moving|fly|appears?|teleport)\b[\w ]{0,25}$", draft.before(found), re.I
    )
    return not (draft.has("range") or moving) and draft.put(range=found["range"].title())
