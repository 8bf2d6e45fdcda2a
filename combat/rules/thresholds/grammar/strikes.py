"""The sentences that change the dice of the attacks that a hero, or one weapon, makes."""

import re

from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.passives import every_attack
from combat.rules.thresholds.grammar.words import DICE, RANGE, TRAIT, TYPES

strikes = Phrases()
_ONE_MORE = r"roll (?:an additional|an extra|another|1 more) damage die"


@strikes(rf"on a (?:successful attack|hit), {_ONE_MORE} and (?:discard|drop) the lowest(?: result)?")
def _spare_die(draft: Draft, found: re.Match[str]) -> bool:
    return every_attack(draft, found, spare_die=True)


@strikes(rf"when you roll the (?:maximum|highest) value on a damage die, {_ONE_MORE}")
def _bursts(draft: Draft, found: re.Match[str]) -> bool:
    return every_attack(draft, found, bursts=True)


@strikes(
    r"when you succeed with fear on an attack(?: roll)?, (?:you )?deal an (?:extra|additional) "
    rf"(?P<dice>{DICE})(?: {TYPES})? damage"
)
def _with_fear(draft: Draft, found: re.Match[str]) -> bool:
    return every_attack(draft, found, with_fear=found["dice"].lower())


@strikes(r"when you roll (?:your )?damage(?: dice)?, you can reroll any 1s(?: (?:or|and) (?P<two>2)s)?")
def _rerolls(draft: Draft, found: re.Match[str]) -> bool:
    return every_attack(draft, found, rerolls=2 if found["two"] else 1)


@strikes(r"\+(?P<bonus>[1-9]) to primary weapon damage to targets within melee range")
def _paired(draft: Draft, found: re.Match[str]) -> bool:
    return every_attack(draft, found, paired=int(found["bonus"]))


@strikes(
    r"this weapon can also be used with (?:these|the following) (?:statistics|stats) ?[-—:] ?"
    rf"(?P<trait>{TRAIT}), (?P<range>{RANGE}), (?P<dice>{DICE})"
)
def _other_statistics(draft: Draft, found: re.Match[str]) -> bool:
    draft.put(armed=True, roll="attack", trait=found["trait"].lower(), range=found["range"].title())
    return draft.set("damage", dice=found["dice"], scale="proficiency")
