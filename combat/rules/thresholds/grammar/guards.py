"""The phrases that name a mechanism: a change to a stat, or a way to meet a hit."""

import re
from collections.abc import Callable
from typing import Any

from combat.rules.thresholds.data.effects import Effect
from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.words import FEW, HP, OWN, SCALE, SELF, SLOT, TRAIT, TYPE, TYPES, pattern

Found = re.Match[str]
# The fields of each mechanism that a phrase names.
Meaning = Callable[[Found], list[dict[str, Any]]]
GUARDS: list[tuple[re.Pattern[str], Meaning]] = []


def guard(source: str) -> Callable[[Meaning], Meaning]:
    def add(meaning: Meaning) -> Meaning:
        GUARDS.append((pattern(source), meaning))
        return meaning

    return add


def plainly(source: str, effect: Effect, **fields: Any) -> None:
    """A phrase with one meaning. Its groups `amount`, `dice`, `scale` and `against` fill those fields."""

    @guard(source)
    def _(found: Found) -> list[dict[str, Any]]:
        said = {name: value.lower() for name, value in found.groupdict().items() if value}
        numbers: dict[str, int] = {name: words.few(said[name]) for name in ("amount", "dice") if name in said}
        against = words.types(said.get("against"))
        named = {"scale": words.scale(said.get("scale")), "against": against[0] if against else ""}
        return [{"effect": effect, **named, **numbers, **fields}]


_STAT = (
    r"(?:(?:major|severe) (?:damage )?threshold|(?:damage )?thresholds|evasion|difficulty"
    r"|armou?r score|proficiency"
    r"|attack rolls|spellcast rolls|damage rolls?|primary weapon damage"
    rf"|(?:all (?:of your )?)?character traits|{TRAIT})\b"
)
_STATS: dict[str, Effect] = {
    "major": "major_threshold",
    "severe": "severe_threshold",
    "thresholds": "thresholds",
    "evasion": "evasion",
    "difficulty": "evasion",
    "score": "armor_score",
    "proficiency": "proficiency",
    "attack": "attack",
    "spellcast": "spellcast",
    "damage": "damage",
    "traits": "trait",
}
_TO = rf"(?:(?:as a )?(?:bonus|penalty) )?(?:to )?(?:all (?:of )?(?=your damage))?(?:your |{OWN} )?"
_ONE_ATTACK = r"(?P<once> against (?:(?:the|that|this|an incoming) attack|them))?"


def _stats(found: Found, **fields: Any) -> list[dict[str, Any]]:
    named = []
    for said in found["stats"].lower().split(" and "):
        effect = next((effect for word, effect in _STATS.items() if word in said), None)
        if effect == "evasion" and found["once"]:
            effect = "dodge"
        named.append({"effect": effect or "trait", "trait": "" if effect else said, **fields})
    return named


_WHICH = rf"(?P<stats>{_STAT}(?: and {_STAT})?)(?! rolls?\b| for\b| on an?\b)"


@guard(rf"(?<![\w)])(?P<amount>[+-][1-9]\d?) {_TO}{_WHICH}{_ONE_ATTACK}")
def _fixed(found: Found) -> list[dict[str, Any]]:
    return _stats(found, amount=int(found["amount"]))


@guard(rf"\bincrease (?:your|{OWN}) {_WHICH} by \+?(?P<amount>[1-9]\d?)\b{_ONE_ATTACK}")
def _increased(found: Found) -> list[dict[str, Any]]:
    return _fixed(found)


@guard(
    rf"\bbonus to your {_WHICH} equal to (?P<times>half |twice )?your (?P<scale>{SCALE}"
    rf"|available {SLOT}){_ONE_ATTACK}"
)
def _scaled(found: Found) -> list[dict[str, Any]]:
    scale = "free_slots" if "slot" in found["scale"].lower() else words.scale(found["scale"])
    times = (found["times"] or "").lower()
    return _stats(found, scale=scale, halved=times == "half ", amount=2 if times == "twice " else 1)


@guard(
    rf"\badd (?:your (?P<scale>{SCALE})|the (?:current )?value of the [\w ]{{1,30}} die|their evasion bonus) "
    rf"to your {_WHICH}{_ONE_ATTACK}"
)
def _added(found: Found) -> list[dict[str, Any]]:
    """A number that is not on the sheet is the feature's own count, which its owner sets."""
    return _stats(found, scale=words.scale(found["scale"]) or "count")


plainly(r"\bincrease your evasion by the number of\b", "evasion", scale="count")
plainly(rf"(?:\bgain an additional|(?<=•)1) {HP} slot", "hp")
plainly(r"(?:\bgain an additional|(?<=•)1) stress slot", "stress")
plainly(r"\b(?:choose|take|make) an additional (?:downtime|rest) move", "rest_moves")


@guard(rf"\bbase armou?r score of (?P<amount>[1-9])(?: ?\+ ?your (?P<scale>{SCALE}))?")
def _base_score(found: Found) -> list[dict[str, Any]]:
    scaled = [{"effect": "armor_score", "scale": words.scale(found["scale"])}] if found["scale"] else []
    return [{"effect": "armor_score", "amount": int(found["amount"])}, *scaled]


@guard(r"\bbase (?:damage )?thresholds\b")
def _bases(found: Found) -> list[dict[str, Any]]:
    pairs = re.findall(r"\b(\d{1,3}) ?/ ?(\d{1,3})\b", found.string[found.end() : found.end() + 120])[:4]
    return [{"effect": "bases", "bases": tuple((int(a), int(b)) for a, b in pairs)}] if pairs else []


@guard(rf"\b(?P<how>resist(?:ant|ance)|immun(?:e|ity)) to (?P<types>{TYPES}|all) damage")
def _resists(found: Found) -> list[dict[str, Any]]:
    effect = "resist" if found["how"].lower().startswith("r") else "immune"
    return [
        {"effect": effect, "against": kind} for kind in words.types(found["types"]) or ("physical", "magic")
    ]


@guard(
    r"\b(?:can't|cannot) (?:be|become) (?P<names>(?:restrained|vulnerable)(?: or (?:restrained|vulnerable))?)"
)
def _wards(found: Found) -> list[dict[str, Any]]:
    return [
        {"effect": "ward", "conditions": tuple(name.title() for name in found["names"].lower().split(" or "))}
    ]


_REDUCE = rf"\breduces? (?:it|(?:the |all )?(?:incoming )?(?:(?P<against>{TYPE}) )?damage)"
plainly(rf"{_REDUCE} by (?P<dice>[1-9])?d(?P<amount>[1-9]\d?)\b(?![+-])", "subtract_die")
plainly(rf"{_REDUCE} by (?P<amount>[1-9]\d?)\b", "subtract")
plainly(rf"{_REDUCE} by your armou?r score", "subtract_score")
plainly(rf"{_REDUCE} by your (?P<scale>{SCALE})", "subtract")
plainly(rf"{_REDUCE} by the die's value", "subtract", scale="count", asks=True)
plainly(r"\bdie's value to reduce incoming damage", "subtract_stored", repeats=True, asks=True)
plainly(
    r"\bspend any number of tokens to roll that (?:number of|many) d(?P<amount>[1-9]\d?)s"
    r"(?=\.[^.]{0,60}\breduce)",
    "subtract_die",
    repeats=True,
)
plainly(rf"\bhalve (?:the )?(?:incoming )?(?:(?P<against>{TYPE}) )?damage|\bto take half damage", "halve")

plainly(
    r"\broll a d(?P<amount>[1-9]\d?) and (?:add its result|gain a bonus)(?: as a bonus)? to your evasion\b",
    "dodge_die",
    asks=True,
)
plainly(
    r"\breroll (?:an|the|their) attack(?: or damage)?(?: roll)?\b"
    r"|\bgive the attack roll against you disadvantage"
    r"|\battacks against you have disadvantage",
    "reroll",
    asks=True,
)
plainly(
    r"\bavoid the attack\b|\bnegate the damage\b|\battack that succeeded against you to fail\b",
    "negate",
    asks=True,
)
plainly(
    r"\bspend any number of hope to roll that many d6s(?=\. if any roll a 6, the attack is reflected)",
    "negate",
    on_six=True,
    repeats=True,
)

plainly(r"\broll this weapon's damage dice(?=\.[^.]{0,160}\bdiscarded)", "parry")

plainly(rf"(?<=without marking an armor slot, )clear (?:an|1) {SLOT}", "slot_back")
plainly(rf"\bmark an additional {SLOT}", "extra_slots")
plainly(r"\bseverity of (?:an|the) attack by (?P<amount>[2-4]) thresholds instead of 1", "steps_per_slot")
plainly(r"\bseverity of (?:an|the) attack by an additional threshold", "steps_per_slot", amount=2)
plainly(rf"\bcan't mark an {SLOT} to reduce magic(?:al)? damage", "slots_only", against="physical")
plainly(rf"\bcan't mark an {SLOT} to reduce physical damage", "slots_only", against="magic")
plainly(rf"\byou can't (?:use|mark) {SLOT}(?! to)", "no_slots")
plainly(
    rf"\b(?:each time|when(?:ever)?) you mark an {SLOT}, you must (?:also )?mark (?P<amount>{FEW}) stress",
    "stress_per_slot",
)
_ON_SIX = r"\. (?:on a (?:result of )?6|if any roll a 6), reduce the severity by 1 threshold without marking"
plainly(rf"\bbefore you mark your last {SLOT}, roll a d6(?={_ON_SIX})", "last_slot_free")
plainly(
    rf"\bwhen you would mark an {SLOT}, roll "
    rf"(?:a d6|a number of d6s equal to your (?P<scale>{SCALE}))(?={_ON_SIX})",
    "slot_free",
)

plainly(
    rf"\breduce the severity(?: of (?:the |an? )?(?:(?P<against>{TYPE}) )?(?:damage|attack))? "
    r"by (?P<amount>[1-4]) thresholds?\b(?! without| instead)",
    "step_down",
)
plainly(rf"\bmark (?P<amount>[1-4]) fewer {HP}|\binstead of marking a {HP}", "step_down")
plainly(rf"\breduc(?:e|ing) the (?:number of )?{HP} (?:they mark|marked) by (?P<amount>[1-4])\b", "step_down")
plainly(r"\b(?:don't|do not) take minor damage", "step_down", severity="minor")
plainly(rf"\broll a d6 per {HP} marked(?=\. for each result of 6, reduce)", "step_down_dice", asks=True)
plainly(rf"(?<=, )(?:they|{SELF}) (?:must )?marks? an additional {HP}(?=\.|$)", "step_up")

plainly(rf"\bwould mark your last {HP}, you can instead\b", "save_last_hp")
plainly(rf"\bwould make a death move, [^.]{{0,40}}\bclear a {HP} instead", "save_last_hp")
plainly(
    rf"\binstead of making a death move, you can roll a d(?P<amount>[1-9]\d?) and clear a number of {HP}",
    "regain_die",
    asks=True,
)
plainly(
    r"\btake (?:the|that) (?:damage|hit) instead|\bmake yourself the target of the attack instead",
    "take_hit",
    serves="ally",
    asks=True,
)
