"""A hero's phrases that add to a roll or change one. Each carries its own price, so it may stand anywhere."""

from combat.rules.thresholds.data.move import Retry
from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.clauses import Found
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import COST, DICE, OTHERS, TRAIT, TYPES, pattern

add_ons = Phrases()
_WITH_A_TRAIT = pattern(rf"\bwhen you make an? (?P<trait>{TRAIT}) roll\b")
_FOR_A_PURPOSE = pattern(r"\b(?:when|after) you make an action roll to\b")
_FOR_BOTH = pattern(r"\byou or an? (?:willing )?ally\b")
_FOR_AN_ALLY = pattern(r"\b(?:when|after) an ally\b")
_ON_ONES = pattern(r"\bwhen you roll a 1 on a damage die, you can roll a d(?P<sides>[2-9]|1\d|20) and add")
_HALVED = pattern(rf"\b(?:additional|other|further) {OTHERS}[\w ]{{0,60}} takes? half damage")


def _rider(draft: Draft, found: Found, *, on_success: bool = True, **damage: object) -> bool:
    """The feature is this and nothing else, whatever other price its text has named."""
    if draft.has("roll") or draft.has("reaction") or draft.has("target") or draft.has("state"):
        return False
    draft.parts["cost"] = words.price(found) | ({"on_success": True} if on_success else {})
    draft.parts["damage"] = {"standard": True, **damage}
    return draft.put(rider=True)


@add_ons(rf"\b{COST} to deal an extra (?P<dice>{DICE})(?: {TYPES})? damage on a (?:successful attack|hit)")
def _more_damage(draft: Draft, found: Found) -> bool:
    return _rider(draft, found, dice=found["dice"])


@add_ons(
    rf"\b(?P<before>damage|attack) roll, you can {COST} to gain a \+(?P<more>[1-6]) bonus to your proficiency"
    r"(?: for (?:that|the) attack)?(?=\.|$)"
)
def _more_proficiency(draft: Draft, found: Found) -> bool:
    ones = _ON_ONES.search(draft.text)
    damage = {"more_proficiency": int(found["more"]), "on_ones": int(ones["sides"]) if ones else 0}
    if taken := _rider(draft, found, on_success=found["before"].lower() == "damage", **damage):
        draft.mark(*(ones or found).span())
    return taken


@add_ons(
    rf"\b{COST}\b[^.]{{0,120}}?\b(?:add an? (?P<die>d\d\d?) to the (?:action )?roll\b"
    r"|gain a \+(?P<bonus>[1-9]) bonus to the (?:action )?roll\b"
    r"(?: or a \+(?P<damage>[1-9]) bonus to (?:the roll's|its) damage)?)"
)
def _bonus(draft: Draft, found: Found) -> bool:
    damage = {"dice": found["damage"]} if found["damage"] else {}
    taken = _rider(draft, found, on_success=False, **damage)
    return taken and draft.put(bonus=found["die"] or found["bonus"])


@add_ons(rf"\b{COST} to (?:also )?target (?:another|an additional) {OTHERS}")
def _another_target(draft: Draft, found: Found) -> bool:
    return _rider(draft, found, on_success=False) and draft.put(further="also")


@add_ons(
    rf"\b{COST}[\w ]{{0,60}}? to use (?:the|that) (?:attack|same roll) against "
    rf"(?:all other|\d (?:additional|more)) {OTHERS}"
)
def _further_targets(draft: Draft, found: Found) -> bool:
    if not _rider(draft, found):
        return False
    if halved := _HALVED.search(draft.text, found.end()):
        draft.mark(*halved.span())
    return draft.put(further="half" if halved else "same")


@add_ons(
    r"\b(?<=can |.to )reroll(?: (?P<either>(?:either )?(?:your|their|the) hope or fear die)"
    r"| (?P<hope>(?:your|their) hope die)| (?P<attack>(?:your|the) attack(?: roll)?(?=\.|$))"
    r"| (?:(?:the|your|their) duality|your|their) dice|(?=\.))"
)
def _retry(draft: Draft, found: Found) -> bool:
    before = draft.text[: found.start()]
    if draft.begun or draft.mechanisms or not (draft.has("cost") or draft.has("uses")):
        return False
    trait = _WITH_A_TRAIT.search(before)
    retry = Retry.of(
        dice="either" if found["either"] else "hope" if found["hope"] else "both",
        serves="both" if _FOR_BOTH.search(before) else "ally" if _FOR_AN_ALLY.search(before) else "self",
        roll="attack" if found["attack"] else "action" if _FOR_A_PURPOSE.search(before) else "",
        trait=trait["trait"].lower() if trait else "",
        needs_experience="experience" in before.lower(),
    )
    return draft.put(retry=retry)


@add_ons(
    r"\bwhen you (?:fail|miss) an attack against them, "
    r"you can end (?:your|this) [^.,]{0,40}?to reroll (?:your|the) (?:duality )?dice"
)
def _retry_for_the_mark(draft: Draft, found: Found) -> bool:
    return draft.has("marked") and draft.put(retry=Retry.of(roll="attack", ends_mark=True))


@add_ons(r"^when you roll a 1 on your hope die, you (?:can|may) reroll it(?=\.|$)")
def _low_hope(draft: Draft, found: Found) -> bool:
    return draft.put(hope_rerolls=1)
