"""The phrases of damage, and of what is added to an attack."""

import re

from combat.rules.thresholds.data.terms import LONGEST_QUANTITY
from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.clauses import CHOICE, Found, hedged
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import (
    DICE,
    OWN,
    SCALE,
    SELF,
    TYPES,
    pattern,
)

phrases = Phrases()
_SUFFERED_ITSELF = pattern(rf"(?:^|, |\band )(?:you|{SELF}) (?:takes?|suffers?) $")


@phrases(r"(?:\btakes?|\btaking|=) half(?: (?:the |that |of the )?damage| as much|(?=[.,]|$))\b")
def _half(draft: Draft, found: Found) -> bool:
    halves = draft.scope == "success" and not hedged(draft, found)
    return halves and draft.set("reaction", damage="half")


@phrases(r"\bhalf(?: (?:the )?damage| as much)? on a success")
def _half_after_all(draft: Draft, found: Found) -> bool:
    return draft.has("reaction") and draft.has("damage") and draft.set("reaction", damage="half")


def _rides(draft: Draft) -> bool:
    """Damage that is added to an attack, or takes the place of its own, needs that attack."""
    if not draft.has("roll"):
        draft.put(rider=True)
    return True


@phrases(
    rf"\b(?:(?:deals?|dealing|takes?) an (?:extra|additional) (?P<extra>{DICE}|[1-9]\d?)(?: {TYPES})? damage"
    rf"|add(?:ing)? (?:an? )?(?P<die>{DICE}) to (?:the|your|their) damage(?: roll)?"
    rf"|add a number of (?P<dice>d\d\d?)s equal to your (?P<scale>{SCALE}) to your damage roll"
    r"|gain a \+(?P<flat>[1-9]\d?) bonus to the damage roll)"
)
def _extra(draft: Draft, found: Found) -> bool:
    theirs = r"\b(?:another|different|ally)\b" if draft.foe else r"\bnext\b"
    anothers = re.search(theirs, draft.text[: found.start()][-200:], re.I) or CHOICE.match(draft.after(found))
    if hedged(draft, found) or anothers or (draft.has("roll") and not draft.has("damage")):
        return False
    dice = found["extra"] or found["die"] or found["dice"] or found["flat"]
    taken = draft.set("damage", dice=dice, scale=words.scale(found["scale"]))
    if taken:
        draft.parts["damage"]["standard"] = True
    return taken and _rides(draft)


@phrases(
    rf"(?<![\w+/-])(?P<dice>{DICE}|[1-9]\d{{0,2}})(?P<direct> direct)?(?: (?P<types>{TYPES}))?"
    r"(?P<late> direct)?"
    r"(?: damage\b|(?<=physical|...magic)(?=[,.;]|$| and | to ))"
    rf"(?: (?:and|plus) (?P<more>{DICE}) (?P<more_types>{TYPES}) damage)?(?P<each> each\b)?"
    rf"(?: using your (?P<scale>{SCALE}))?"
    rf"(?P<instead> instead\b(?: of {OWN} standard damage)?)?"
)
def _damage(draft: Draft, found: Found) -> bool:
    dealt = re.search(
        r"(?:\b(?:deals?|dealing|takes?|taking|suffers?|for|inflicts?) |^|[,:] )$", draft.before(found), re.I
    )
    if (
        not dealt
        or _SUFFERED_ITSELF.search(draft.before(found))
        or hedged(draft, found)
        or re.match(r" ?(?:\+|plus\b|or\b)", draft.after(found))
    ):
        return False
    if draft.subject == "user" and draft.before(found).lower() == "take ":
        return False
    if found["instead"] and not draft.foe and not draft.has("roll"):
        return False
    if len(dice := "+".join(filter(None, (found["dice"], found["more"])))) > LONGEST_QUANTITY:
        return False
    damage = draft.parts.get("damage", {})
    if draft.scope == "success" or "dice" in damage:
        # One move has one roll of damage, so a different one for a success cannot be told.
        draft.closed = draft.scope == "success"
        return False
    if draft.scope == "failure" and damage:
        return False
    damage.pop("standard", None)
    draft.set(
        "damage",
        dice=dice,
        types=words.types(f"{found['types']} {found['more_types']}"),
        direct=bool(found["direct"] or found["late"]),
        each=bool(found["each"]),
        scale=words.scale(found["scale"]),
    )
    return not found["instead"] or _rides(draft)


@phrases(
    rf"\broll a number of (?P<die>d\d\d?)s equal to your (?P<scale>{SCALE}) and deal that much "
    rf"(?P<types>{TYPES}) damage"
)
def _scaled_damage(draft: Draft, found: Found) -> bool:
    kinds, scale = words.types(found["types"]), words.scale(found["scale"])
    return draft.set("damage", dice=found["die"], types=kinds, scale=scale)


@phrases(rf"\bdeal (?:{OWN} standard (?:attack )?|the weapon |your weapon's )damage\b")
def _standard_damage(draft: Draft, found: Found) -> bool:
    return not hedged(draft, found) and draft.set("damage", standard=True)


SEVERE = rf"\bdeals? severe damage instead(?: of {OWN} standard damage)?"


@phrases(SEVERE)
def _severe(draft: Draft, found: Found) -> bool:
    if not draft.foe or hedged(draft, found) or draft.has("damage"):
        return False
    if draft.has("cost") and "succe" in draft.text[: found.start()].lower():
        draft.set("cost", on_success=True)
    return draft.set("damage", standard=True, severe=True) and _rides(draft)


@phrases(r"\bgain a \+(?P<more>[1-6]) bonus to your proficiency for (?:this|that|the) attack\b")
def _more_proficiency(draft: Draft, found: Found) -> bool:
    if draft.foe or hedged(draft, found) or "dice" in draft.parts.get("damage", ()):
        return False
    draft.parts["damage"]["standard"] = True
    return draft.set("damage", more_proficiency=int(found["more"])) and _rides(draft)


@phrases(r"\bthe attack deals direct damage\b")
def _direct(draft: Draft, found: Found) -> bool:
    return draft.has("damage") and not hedged(draft, found) and draft.set("damage", direct=True)


@phrases(r"\b(?:gain|have) advantage on (?:an|the|your) attack\b(?: roll)?")
def _advantage(draft: Draft, found: Found) -> bool:
    if draft.foe or hedged(draft, found):
        return False
    draft.parts["damage"]["standard"] = True
    return draft.put(edge="advantage") and _rides(draft)
