"""The phrases of the GM's side alone: allies called, a die that decides, doubled damage, and counts."""

import re

from combat.rules.thresholds.data.tactics import EVERY_ALLY, Measure
from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.clauses import Found, bidden, hedged
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import AMOUNT, DIE, FEW, HP, NAME, OWN, SELF, pattern

phrases = Phrases()
_IT = rf"(?:{SELF}|they)"
_MEASURES: dict[Measure, str] = {
    "marked_hp": (
        rf"{OWN} (?:current )?(?:number of )?marked {HP}|the number of {HP} {_IT} ha(?:s|ve) marked"
    ),
    "free_stress": rf"{OWN} (?:current )?(?:number of )?unmarked stress",
    "half_taken": r"half (?:of )?the damage (?:they |the attacker )?(?:dealt|taken)",
    "damage_taken": r"the damage (?:they |the attacker )?(?:dealt|taken)",
}
_EQUAL = " equal to (?:{})(?=[.,;]|$)".format("|".join(f"(?P<{k}>{v})" for k, v in _MEASURES.items()))
_RESULT = r"on (?:an? )?(?:(?:result|roll) of )?(?P<least>[1-9]\d?)(?P<up> or (?:higher|more|greater)|\+)?, "
_ROLL = rf"roll (?:a )?1?{DIE}\b"
RESULT = pattern(_RESULT)


def _measure(found: Found) -> Measure:
    return next((name for name in _MEASURES if found[name]), "")


def _chance(draft: Draft, die: int, found: Found) -> bool:
    """`found` is the result that it needs."""
    least = int(found["least"])
    return (least == die or (bool(found["up"]) and least < die)) and draft.set(
        "tactics", die=die, least=least
    )


@phrases(rf"\b{_ROLL}$")
def _decided_by_a_die(draft: Draft, found: Found) -> bool:
    result = RESULT.match(draft.text, found.end() + len(". "))
    if not (draft.foe and result) or draft.begun or not bidden(draft, found):
        return False
    draft.judged = True
    return _chance(draft, int(found["die"]), result)


@phrases(
    rf"\bspotlight (?:{SELF} and )?(?:up to )?(?:(?P<count>{AMOUNT})|(?P<all>all)|a number of) (?:other )?"
    rf"(?:(?:tier \d )?(?:\w+ )?(?P<allies>all(?:y|ies)|adversar(?:y|ies))\b|{NAME}(?: {NAME}){{0,2}})"
    rf"(?:{_EQUAL})?"
)
def _rally(draft: Draft, found: Found) -> bool:
    # "Spotlight all Rats" is how Minions join in one attack.
    joining = found["all"] and not found["allies"]
    stated = bool(found["count"] or found["all"])
    if (
        not draft.foe
        or joining
        or draft.has("summons")
        or hedged(draft, found)
        or stated == bool(_measure(found))
    ):
        return False
    count = EVERY_ALLY if found["all"] else words.quantity(found["count"]) if stated else ""
    halved = draft.said(_AT_HALF)
    return draft.set("tactics", allies=count, more_allies=_measure(found), allies_half=bool(halved))


_AT_HALF = pattern(r"\b(?:attacks they make(?: [\w ]{1,40})?|their attacks) deal half damage")


@phrases(rf"\b(?:{_IT} deals? double damage|all damage {_IT}(?: each)? deals?[\w ]{{0,30}} is doubled)")
def _double(draft: Draft, found: Found) -> bool:
    """Whom it is for is the GM's to judge, by tapping it in place of the standard attack."""
    if not draft.foe or draft.begun or (draft.they != "user" and found[0].lower().startswith("they")):
        return False
    return (
        draft.set("tactics", share="double") and draft.set("damage", standard=True) and draft.put(rider=True)
    )


@phrases(
    r"\b(?:(?P<bonus>gain a bonus to the damage roll|deal (?:extra|additional) damage)"
    rf"|deals? (?:an amount of )?damage(?: to the (?:attacker|target))?){_EQUAL}"
)
def _measured_damage(draft: Draft, found: Found) -> bool:
    if not draft.foe or draft.begun or hedged(draft, found):
        return False
    if found["bonus"]:
        draft.set("damage", standard=True)
        draft.put(rider=True)
    return draft.set("tactics", more_damage=_measure(found))


@phrases(rf"\b{_IT} [\w -]{{1,30}} with no marked {HP}(?=\.|$)")
def _back_whole(draft: Draft, found: Found) -> bool:
    fallen = draft.foe and draft.fields.get("trigger") == "last_hp" and not draft.lands
    return fallen and not re.search(r"replace|summon", found[0]) and draft.set("user", clear_hp="99")


_COUNTED = pattern(
    rf"\b{SELF} (?:begins|starts) with (?:(?P<count>{FEW})|a number of) (?P<noun>\w{{2,20}})s\b"
)
_TOKENS = pattern(rf"\b(?:place|put|add) (?:an?|\d) tokens? (?:on|to) (?:{OWN}|this) stat block")


@phrases(rf"\b{_IT} loses? (?P<count>{FEW}) (?P<noun>\w{{2,20}}?)s?\b")
def _one_fewer(draft: Draft, found: Found) -> bool:
    counted = draft.foe and not draft.has("cost") and _COUNTED.search(draft.text)
    if not counted or counted["noun"] != found["noun"] or hedged(draft, found):
        return False
    return draft.set("cost", tokens=words.few(found["count"]))


_SLOW = pattern(
    rf"when you spotlight {SELF} and {_IT} do(?:es)?n't have a token on {OWN} stat block, {_IT} can't"
)
_HALF_EVASION = pattern(
    rf"(?:when(?:ever)?|before) {SELF} (?:makes an attack|attacks), "
    rf"(?:{_ROLL}\. {_RESULT})?the target's evasion is halved(?: against (?:the|this|that) attack)?\.?$"
)
_WHILE = rf"(?:if|while|when) {_IT}(?:'re|'s| is| are) (?P<needs>hidden|vulnerable|restrained)"
_ADDS = rf"{_IT} (?:(?P<edge>(?:has|have|gains?) advantage on (?:{OWN} )?attacks)|deals? direct damage)"
_WHILE_IN_A_CONDITION = [pattern(rf"{_ADDS} {_WHILE}\.?$"), pattern(rf"{_WHILE}, {_ADDS}\.?$")]


def read_whole(draft: Draft) -> None:
    """What a foe's feature says over several sentences, or in one that hangs on what Scathe can see."""
    text = draft.text
    if found := _SLOW.match(text):
        draft.set("tactics", slow=True)
    elif (found := _HALF_EVASION.match(text)) and (
        not found["die"] or _chance(draft, int(found["die"]), found)
    ):
        draft.set("tactics", half_evasion=True)
        draft.put(rider=True, automatic=True)
    elif found := next(filter(None, (rule.match(text) for rule in _WHILE_IN_A_CONDITION)), None):
        draft.set("tactics", needs=found["needs"].title())
        draft.set("damage", standard=True, direct=not found["edge"])
        draft.put(rider=True, automatic=True, edge=found["edge"] and "advantage")
    else:
        _read_count(draft)
        return
    draft.mark(*found.span())
    draft.closed = True


def _read_count(draft: Draft) -> None:
    if found := draft.said(_COUNTED):
        count = words.few(found["count"]) if found["count"] else 0
        draft.set("pool", count=count, refill="scene" if count else "")
    elif draft.said(_TOKENS):
        draft.set("pool")
