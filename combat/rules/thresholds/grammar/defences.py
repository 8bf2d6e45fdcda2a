"""When a mechanism works, for whom, and at what price, from the sentence around the phrase that names it."""

import re
from typing import Any

from msgspec.structs import replace

from combat.rules.thresholds.data.cost import Cost
from combat.rules.thresholds.data.effects import OF_FOES, STATS, Mechanism
from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.draft import Draft
from combat.rules.thresholds.grammar.guards import GUARDS
from combat.rules.thresholds.grammar.openings import CONDITION, FILLER
from combat.rules.thresholds.grammar.states import ENTERED
from combat.rules.thresholds.grammar.words import COST, HP, LIMIT, OTHERS, SELF, SLOT, TYPE, pattern

Fields = dict[str, Any]
_HELD = {*STATS, "resist", "immune", "no_slots"}

_WHO = rf"(?:you|they|{SELF}|(?:an|this|the) {OTHERS}|you or an ally)"
_HIT = pattern(
    rf"(?:when(?:ever)?|if) {_WHO} (?:would |next )?(?:takes?|marks? {HP} from) "
    r"(?:(?P<severity>minor|major|severe) )?"
    rf"(?P<worse>or (?:greater|higher|worse) )?(?:(?P<against>{TYPE}) )?damage\b"
)
_MARKS_SEVERAL = pattern(rf"\bmarks 2 or more {HP}")
_ON_A_HIT = pattern(
    rf"(?:when(?:ever)?|each time|before) {_WHO} (?:would )?(?:marks? (?:an|your last) {SLOT}"
    rf"|make a death move|marks? 1 or more {HP} without)"
)
_NEEDS = [
    (needs, pattern(source))
    for needs, source in {
        "armored": r"\b(?:while|when|if) you(?:'re| are) wearing armou?r",
        "unarmored": (
            r"\bnot to (?:equip|wear) armou?r|\b(?:while|when) (?:you(?:'re| are) )?(?:unarmou?red"
            r"|not wearing armou?r)"
        ),
        "hope": r"\b(?:while|when) you have at least (?P<needed>[1-6]) hope",
        "low_hp": (
            rf"\b(?:have|has) (?P<needed>[1-9]) (?:or fewer )?{HP}(?! marked)(?: unmarked"
            r"| remaining| left)?"
        ),
    }.items()
]
_IN_MELEE = pattern(
    r"(?:on a successful attack|when you (?:hit|attack|deal damage)) (?:using|with) a "
    r"(?:weapon with (?:a )?melee range|melee weapon),? $"
)
_SPENT = pattern(rf"when you mark your last {SLOT}")
_DEALING = pattern(rf"when you deal (?:(?P<against>{TYPE}) )?damage, ")
_IN_A_REST = pattern(r"during a (?:short |long )?rest, ")
_BEFORE_A_PRICE = (",", "can", "can instead", "can also", "could", "you must", "choose to")
_PRICE = pattern(
    rf"(?:^{''.join(f'|(?<={lead} )' for lead in _BEFORE_A_PRICE)}){COST}"
    r"|\bspend any number of (?P<any>tokens|hope)"
)
_LIMIT = pattern(rf"\b{LIMIT}")
_BOTH = pattern(r"\b(?:you|yourself) or an ally\b|\bforce an adversary [\w ]{0,25}to reroll an attack or\b")
_FOR_AN_ALLY = pattern(r"\b(?:when|and) an ally\b")
_ON_ANOTHER = pattern(r"\bwhen (?:this ally|the target)\b|\bgive (?:a|an|the) (?:target|ally)\b")
_NOT_THEIRS = pattern(rf"\b(?:{OTHERS}|them|their next|next successful)\b")
_UNTIL_A_REST = pattern(r" until (?:your |the )?(?:next |a )(?:short |(?P<long>long ))?rest")
_QUALIFIED = pattern(
    r"^ (?!and\b|at character creation|of \d|:)\w"
    r"|\b(?:until|while|when|if|unless|against)\b"
)
_OF_OTHERS = pattern(OTHERS)
_UNDONE = pattern(r"(?:\bnot|\bnever|n't|\bno|\bignores?|\bloses?|\bbypass(?:es)?) (?:\w+ )?$")
_A_CHOICE = pattern(r"\bchoose \d\b|\b\d (?:\w+ )?(?:of|from) the following|\beither\b")
_STATE_OF = pattern(r"\b(?:gain(?:ing)?|have|with) the following\b|\b\d of the following benefits")
_FLEETING = pattern(
    r"\b(?:the|that|this|an?|your next) (?:attack|damage|action) roll\b(?! equal)|\bwith a \+"
    r"|\bnext\b(?! (?:long |short )?rest| time an attack| take)"
)


class Defences:
    """Reads a feature's sentences in order, since one may set the state in which the next holds."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        # Under the head of a list: whether its items are options, and whether they hang on a condition.
        self.options = self.listed = False

    def read(self, start: int, end: int) -> bool:
        """Says whether the sentence is wholly about a mechanism, so that its cost is not the move's."""
        draft, item = self.draft, self.draft.text.startswith("•", start)
        if filler := FILLER.match(draft.text, start, end):
            start = filler.end()
        self.start, self.end, self.words = start, end, draft.text[start:end]
        if not item:
            several = draft.text.count("•", end) > 1 and self.words.endswith(":")
            self.options = several and bool(_A_CHOICE.search(self.words))
            self.listed = self.words.endswith(":") and bool(_STATE_OF.search(self.words))
        whole, done = False, start
        # A phrase may look on into the next sentence, which says what its roll is for.
        named = [
            (found, meaning)
            for rule, meaning in GUARDS
            for found in rule.finditer(draft.text, start, end + 200)
        ]
        for found, meaning in sorted(named, key=lambda pair: pair[0].start()):
            if len(draft.mechanisms) < 8 and done <= found.start() and found.end() <= end:
                for fields in meaning(found):
                    if mechanism := self._mechanism(found, fields):
                        draft.mechanisms.append(mechanism)
                        draft.mark(*found.span())
                        whole, done = (
                            whole or (mechanism.on_hits and mechanism.effect not in _HELD),
                            found.end(),
                        )
        # What a foe pays to soften a hit is the cost of its move.
        return whole and "softens" not in draft.parts.get("tactics", ())

    def _mechanism(self, found: re.Match[str], fields: Fields) -> Mechanism | None:
        draft, effect = self.draft, fields["effect"]
        if (draft.foe and effect not in OF_FOES) or (not draft.foe and effect == "step_up"):
            return None
        before = draft.text[self.start : found.start()]
        if _UNDONE.search(before[-30:]) or (draft.foe and _ON_ANOTHER.search(self.words)):
            return None
        limit = _LIMIT.match(draft.text, self.start, self.end)
        opening = self.start if not limit else limit.end() + 1 + draft.text.startswith(",", limit.end())
        condition = CONDITION.match(draft.text, opening, self.end)
        needs = self._needs()
        said = (
            self._held(found, fields, condition, needs)
            if effect in _HELD
            else self._met(fields, condition, needs)
        )
        if said is None:
            return None
        if _ON_ANOTHER.search(self.words):
            said["in_state"] = draft.put(lent=True)
        if said.get("in_state"):
            draft.set("state")
        return Mechanism.of(**said | needs | {name: value for name, value in fields.items() if value})

    def _needs(self) -> Fields:
        for needs, rule in _NEEDS:
            if found := rule.search(self.draft.text, self.start, self.end):
                self.draft.mark(*found.span())
                return {"needs": needs, "needed": int(found.groupdict().get("needed") or 0)}
        return {}

    def _held(
        self, found: re.Match[str], fields: Fields, condition: re.Match[str] | None, needs: Fields
    ) -> Fields | None:
        """One that holds always, or while the feature is on, as anything with a price or a condition is."""
        draft, said = self.draft, {}
        before, after = draft.text[self.start : found.start()], draft.text[found.end() : self.end]
        clause = before[condition.end() - self.start :] if condition else before
        anothers = _NOT_THEIRS.search(clause) and not re.search(r"\byou and\b", clause, re.I)
        if self.options or (anothers and not _ON_ANOTHER.search(self.words)):
            return None
        if draft.foe and (
            _OF_OTHERS.match(draft.text) or "the target" in self.words.lower() or draft.has("roll")
        ):
            return None
        priced = bool(_PRICE.search(before))
        if fields["effect"] in ("damage", "proficiency") and (
            _FLEETING.search(self.words)
            or (priced and "until" not in after)
            or re.match(r" (?:to|within)\b", after)
        ):
            return None
        if condition and _SPENT.match(condition[0]) and fields["effect"] == "thresholds":
            fields["effect"] = "thresholds_when_spent"
            return {}
        if condition and (dealing := _DEALING.match(condition[0])):
            said, condition = {"against": "".join(words.types(dealing["against"]))}, None
        if condition and fields["effect"] in ("attack", "damage") and _IN_MELEE.match(condition[0]):
            draft.mark(*condition.span())
            said, condition = {"needs": "melee"}, None
        if needs or (condition and _IN_A_REST.match(condition[0])):
            condition = None
        bought = (draft.has("cost") or draft.has("uses") or draft.has("roll")) and not needs
        if (rest := _UNTIL_A_REST.fullmatch(after)) and not (priced or bought or condition or draft.foe):
            # With no price it is a blessing that someone has already received.
            draft.lasts, after = "long" if rest["long"] else "short", ""
        # What a foe resists after something else is said may be because of that.
        hedged = _QUALIFIED.search(after) or (draft.foe and self.start and fields["effect"] != "ward")
        switched = priced or condition or hedged or self.listed or draft.has("state")
        return {**said, "in_state": bool(switched or bought)}

    def _met(self, fields: Fields, condition: re.Match[str] | None, needs: Fields) -> Fields | None:
        """One that meets a hit. Under a condition that Scathe cannot check, its owner is asked."""
        draft, said = self.draft, self._hit()
        hit = condition and _HIT.match(condition[0])
        checkable = (
            not condition
            or needs
            or _ON_A_HIT.match(condition[0])
            or (hit and hit.end() + 2 >= len(condition[0]))
        )
        if fields["effect"] == "step_up" and not hit:
            return None
        if draft.foe:
            limited = _PRICE.search(self.words) or _LIMIT.search(self.words) or draft.has("cost")
            plain = checkable and not limited
            stated = hit or (not condition and not self.start and fields["effect"].startswith("subtract"))
            anothers = re.match(rf"\w+ (?:an?|the) {OTHERS}", self.words, re.I)
            if anothers or not stated:
                return None
            # With a price, or a condition that Scathe cannot check, it is offered once the hit has landed.
            softens = hit and fields["effect"] != "step_up" and not (draft.begun or draft.mechanisms)
            return said if plain or (softens and draft.set("tactics", softens=True)) else None
        if re.search(
            r"\ban ally\b" if fields["effect"] == "extra_slots" else r"\byour companion can\b",
            self.words,
            re.I,
        ):
            return None
        said["asks"] = not checkable or (
            bool(re.search(r"\bcan\b(?!')", self.words)) and fields["effect"] != "extra_slots"
        )
        if fields["effect"] in ("stress_per_slot", "slots_only", "parry"):
            return {}
        said["cost"] = self._cost(fields)
        said["serves"] = self._serves(fields)
        # What was paid for in an earlier sentence switches it on.
        said["in_state"] = self.listed or draft.has("state") or draft.has("cost") or draft.has("roll")
        said["in_state"] |= bool(ENTERED.search(draft.text, 0, self.start))
        if (limit := _LIMIT.search(draft.text, self.start, self.end)) and not draft.has("uses"):
            draft.put(**words.limit(limit))
            draft.mark(*limit.span())
        if limit or (draft.has("uses") and not said["in_state"]):
            said["counted"] = "always"
        said["asks"] = (said["asks"] or fields.pop("asks", False) or said["serves"] != "self") and not said[
            "cost"
        ]
        fields.pop("asks", None)
        return said

    def _hit(self) -> Fields:
        if _MARKS_SEVERAL.search(self.words):
            return {"severity": "major", "or_worse": True}
        if not (found := _HIT.search(self.draft.text, self.start, self.end)):
            return {}
        self.draft.mark(*found.span())
        severity = (found["severity"] or "").lower()
        return {
            "severity": severity,
            "or_worse": bool(found["worse"]),
            "against": "".join(words.types(found["against"])),
        }

    def _serves(self, fields: Fields) -> str:
        # Stored dice say whom they aid a sentence before they say how.
        about = self.draft.text[: self.end] if fields["effect"] == "subtract_stored" else self.words
        return "both" if _BOTH.search(about) else "ally" if _FOR_AN_ALLY.search(about) else "self"

    def _cost(self, fields: Fields) -> Cost:
        draft = self.draft
        prices = [found for found in _PRICE.finditer(self.words) if found["any"] or found["paid"]]
        for found in prices[:1]:
            draft.mark(self.start + found.start(), self.start + found.end())
            return Cost.of(**{found["any"].lower(): 1}) if found["any"] else Cost(**words.price(found))
        if self.words.lower().startswith("when you do,") and not draft.begun:
            return Cost(**draft.parts.pop("cost", {}))
        return Cost()

    def finish(self) -> None:
        """What a later sentence says of the mechanism before it."""
        draft = self.draft
        for rule, fields in _AFTERTHOUGHTS:
            if draft.mechanisms and draft.mechanisms[-1].optional and (found := rule.search(draft.text)):
                last = replace(draft.mechanisms.pop(), **fields)
                draft.mechanisms.append(last)
                draft.mark(*found.span())
                if last.counted and not draft.has("uses"):
                    draft.put(uses=1, per="short")
                return


# A card in the vault comes back at a rest, for nothing.
_AFTERTHOUGHTS: list[tuple[re.Pattern[str], Fields]] = [
    (pattern(r"\bif the [\w ]{1,20} result is \d\d?, [\w' ]{1,30} ends\b"), {"counted": "on_highest"}),
    (
        pattern(r"\broll a d6\. on a result of 3 or lower, place this card in your vault"),
        {"counted": "on_low"},
    ),
    (pattern(r"\bthen place this card in your vault\b(?! permanently)"), {"counted": "always"}),
    (pattern(r"\b(?:deal that (?:amount of|much) damage back|the attack is reflected)\b"), {"returns": True}),
    (pattern(rf"\byou can mark any number of {SLOT}"), {"amount": 12}),
]
