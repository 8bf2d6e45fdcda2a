"""The phrases of what else happens: marks, Hope, Fear, conditions and summons."""

import re

from combat.rules.thresholds.data.move import Summons
from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.clauses import Found, happens, hedged
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import (
    AMOUNT,
    DICE,
    FEW,
    HP,
    NAME,
    OTHERS,
    SLOT,
    pattern,
)

phrases = Phrases()


@phrases(rf"\bmarks? (?P<amount>{FEW}) {SLOT}(?: without (?:receiving|gaining) (?:its|the) benefits?)?")
def _slot(draft: Draft, found: Found) -> bool:
    if draft.subject != "target" or hedged(draft, found):
        return False
    if draft.has("damage") and words.few(found["amount"]) == 1 and draft.scope != "success":
        return draft.set("damage", forced_slot=True)
    return happens(draft, found, slots=words.quantity(found["amount"]))


@phrases(
    rf"\b(?:marks?|marking) (?:(?P<amount>{AMOUNT}) )(?P<more>additional )?(?P<what>stress\b|{HP})"
    rf"(?: and (?P<also>{AMOUNT}) (?:stress\b|{HP}))?"
)
def _marks(draft: Draft, found: Found) -> bool:
    if (
        draft.subject == "user"
        and draft.has("damage")
        and not re.search("(?:you|must) $", draft.before(found))
    ):
        # In a terse list such as "2d6 physical, mark a Stress", it is the target who does.
        draft.subject = "target"
    if (
        draft.subject != "target"
        or re.search(r"\bcan $", draft.before(found))
        or draft.after(found).startswith(" to ")
    ):
        return False
    first, second = ("stress", "hp") if found["what"].lower() == "stress" else ("hp", "stress")
    also = found["also"] and words.quantity(found["also"])
    return happens(draft, found, **{first: words.quantity(found["amount"]), second: also})


@phrases(rf"\b(?:loses?|losing) (?:(?P<amount>{AMOUNT}|all) )?hope\b")
def _loses_hope(draft: Draft, found: Found) -> bool:
    amount = "6" if found["amount"] == "all" else words.quantity(found["amount"])
    return (draft.subject == "target" or not draft.foe) and happens(draft, found, lose_hope=amount)


_TRACK = rf"(?:stress\b|{HP}|{SLOT})"
_CLEARED = {"s": "clear_stress", "h": "clear_hp", "a": "clear_slots"}


@phrases(
    rf"\bclear(?:s|ing)? (?P<amount>{AMOUNT}) (?P<what>{_TRACK})"
    rf"(?: (?P<joint>and|or) (?:clear )?(?P<amount2>{AMOUNT}) (?P<what2>{_TRACK}))?"
    rf"(?P<on> (?:on|from) (?:an? |the |that |{DICE} )?(?:{OTHERS}|them\b))?"
)
def _clears(draft: Draft, found: Found) -> bool:
    cleared: dict[str, object] = {_CLEARED[found["what"][0].lower()]: words.quantity(found["amount"])}
    if found["joint"]:
        cleared[_CLEARED[found["what2"][0].lower()]] = words.quantity(found["amount2"])
        cleared["either"] = found["joint"].lower() == "or"
    if found["on"]:
        draft.subject = "target"
    elif draft.subject == "target" and (draft.has("roll") or draft.has("damage")) and draft.foe:
        return False
    elif re.search(r"(?:consume|absorb) them to $|, $", draft.before(found)):
        draft.subject = "user"
    return happens(draft, found, **cleared)


@phrases(rf"\bgains? (?P<amount>{AMOUNT}) hope\b")
def _gains_hope(draft: Draft, found: Found) -> bool:
    return not draft.foe and happens(draft, found, gain_hope=words.quantity(found["amount"]))


@phrases(
    rf"\b(?P<who>you |the GM |to )?gains? (?:(?P<dice>{DICE}) |(?P<amount>{FEW}) )?fear\b"
    rf"(?P<each> for each(?: {OTHERS} (?:who|that) fail(?:s|ed)?)?(?=[.,;]|$))?"
)
def _gains_fear(draft: Draft, found: Found) -> bool:
    if hedged(draft, found) or not (draft.foe or "GM" in found[0]):
        return False
    amount = {"fear_dice": found["dice"]} if found["dice"] else {"fear": words.few(found["amount"])}
    if draft.scope == "target" and not found["each"]:
        return draft.set("user", **amount)
    # "Targets who fail take damage and you gain a Fear" may be once, or for each.
    many = re.search(r"\btargets who\b", draft.text[max(0, draft.start - 30) : draft.start], re.I)
    return draft.has("reaction") and not (many and not found["each"]) and draft.set(draft.scope, **amount)


_KNOWN = r"(?:vulnerable|restrained|hidden)\b"
_STATE = (
    rf"(?:{_KNOWN}|(?-i:[A-Z][a-z]{{2,20}}ed)\b|[a-z]{{2,20}}ed(?= until they)"
    r"|(?<=come |rily |y're )(?-i:[A-Z][a-z]{3,20})\b)"
)
_LASTING = r"(?:(?:temporarily|permanently|also) )?"


def _inflict(draft: Draft, found: Found, *names: str | None) -> bool:
    part = "user" if draft.subject == "user" else draft.scope
    had = draft.parts.get(part, {}).get("conditions", ())
    conditions = tuple(dict.fromkeys((*had, *(name.title() for name in names if name))))[:4]
    if not happens(draft, found):
        return False
    draft.parts[part]["conditions"] = conditions
    draft.inflicted = part, found.end()
    return True


@phrases(
    r"(?:\b(?:is|are|be|becomes?|becoming|and"
    r"|(?P<made>(?:make|making|leaving) (?:them|the target)))|(?<=\w)'re) "
    rf"{_LASTING}(?P<first>{_STATE})(?: and (?P<second>{_STATE}))?"
)
def _becomes(draft: Draft, found: Found) -> bool:
    if found["made"]:
        draft.subject = "target"
    elif found[0].lower().startswith("and") and not re.fullmatch(_KNOWN, found["first"], re.I):
        return False
    elif found[0].lower().startswith("and") and draft.has("damage"):
        draft.subject = "target"
    elif draft.subject == "user" and not found[0].lower().startswith("becom"):
        return False
    elif not draft.foe and draft.subject == "user" and not re.fullmatch(_KNOWN, found["first"], re.I):
        # A hero who becomes something of the feature's own naming is in a state.
        return False
    return _inflict(draft, found, found["first"], found["second"])


@phrases(
    rf"(?<=[a-z,] ){_LASTING}(?P<verb>restrain|(?-i:[A-Z][a-z]{{2,15}}?))(?:s|ing)? "
    r"(?:them|(?:the|a) target)\b"
)
def _inflicts(draft: Draft, found: Found) -> bool:
    """ "Poison them" makes them Poisoned, if the text goes on to call them so."""
    stem = found["verb"].title().removesuffix("e")
    named = re.search(rf"\b{stem}\w?ed\b", draft.text)
    if not named and stem != "Restrain":
        return False
    draft.subject = draft.they = "target"
    return _inflict(draft, found, named[0] if named else "Restrained")


_ONE_KIND = (
    rf"(?:{AMOUNT}|a number of) (?!tier\b){NAME}(?: (?:of (?:the )?)?{NAME}){{0,4}}"
    r"(?: equal to (?:twice )?the number of PCs)?"
)
_KIND = pattern(
    rf"(?P<count>a number of|{AMOUNT}|the) (?P<name>{NAME}(?: (?:of (?:the )?)?{NAME}){{0,4}})"
    r"(?P<each> equal to (?P<twice>twice )?the number of PCs)?"
)


@phrases(
    r"\b(?:summons?|grow|calls?|spawns?|raises?|split them into) "
    rf"(?P<kinds>{_ONE_KIND}(?:(?:,| and|, and) {_ONE_KIND}){{0,3}})"
    rf"|\breplace (?:them |it )?with (?P<heir>(?:the )?{NAME}(?: {NAME}){{0,3}})"
    rf"|(?<![\w] )(?P<arrivals>{_ONE_KIND}(?:(?:,| and|, and) {_ONE_KIND}){{0,3}}) appears?\b"
)
def _summons(draft: Draft, found: Found) -> bool:
    if (
        not draft.foe
        or draft.has("summons")
        or hedged(draft, found)
        or re.match(r"(?:,[^.]{0,40})?,? or\b", draft.after(found))
    ):
        return False
    if found["heir"]:
        name = re.sub("^the ", "", draft.plain.written(*found.span("heir")), flags=re.I)
        return draft.put(summons=(Summons(name=name[:60]),))
    summons = []
    for kind in _KIND.finditer(draft.text, *found.span("kinds" if found["kinds"] else "arrivals")):
        unstated = kind["count"].lower() == "a number of"
        if unstated != bool(kind["each"]):
            return False
        count = ("2" if kind["twice"] else "1") if unstated else words.quantity(kind["count"])
        name = draft.plain.written(*kind.span("name"))[:60]
        summons.append(Summons.of(name=name, count=count, per_hero=unstated))
    return draft.put(summons=tuple(summons[:4]))
