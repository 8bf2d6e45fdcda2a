"""A shape that a hero takes, such as a beast's, which opens with its bonuses and its attack."""

import re

from combat.rules.thresholds.data.effects import Mechanism
from combat.rules.thresholds.data.move import Cost, Form, Move, State
from combat.rules.thresholds.data.terms import RANGES, TRAITS
from combat.rules.thresholds.grammar.words import pattern

_TRAIT, _RANGE = "|".join(TRAITS), "|".join(RANGES)
_BONUSES = pattern(rf"\W*(?P<trait>{_TRAIT}) \+(?P<by>[1-9])\W+evasion \+(?P<evasion>\d)\W+")
# The range and the trait come in either order.
_ATTACK = pattern(
    rf"(?=.{{0,12}}?(?P<range>{_RANGE}))(?=.{{0,12}}?(?P<trait>{_TRAIT}))[a-z ]{{1,24}} "
    r"(?P<damage>d(?:[468]|1[02]|20)(?:\+[1-9]\d?)?) (?P<type>phy|mag)"
)
_FIERCE = pattern(r"\badvantage on:[^.:]{0,60}?\battack\b")
_FRAGILE = pattern(r"\bwhen you take major or greater damage, you drop out")
_DEARER = pattern(r"\bto transform into this creature, mark (?P<more>an|[2-5]) additional stress")


def read_form(text: str) -> Move | None:
    """Taking a shape costs a Stress, and lasts until it is dropped or the last HP is marked."""
    text = re.sub(r"[\s*]+", " ", text)
    if not (bonuses := _BONUSES.match(text)) or not (attack := _ATTACK.match(text, bonuses.end())):
        return None
    more = found["more"] if (found := _DEARER.search(text)) else "0"
    return Move(
        cost=Cost(stress=1 + (int(more) if more.isdigit() else 1)),
        state=State(until="", ends_on=("last_hp", "major") if _FRAGILE.search(text) else ("last_hp",)),
        form=Form.of(
            trait=attack["trait"].lower(),
            damage=attack["damage"].lower(),
            type="magic" if attack["type"].lower() == "mag" else "physical",
            range=attack["range"].title(),
            advantage=bool(_FIERCE.search(text)),
        ),
        mechanisms=(
            Mechanism.of(
                effect="trait", trait=bonuses["trait"].lower(), amount=int(bonuses["by"]), in_state=True
            ),
            Mechanism.of(effect="evasion", amount=int(bonuses["evasion"]), in_state=True),
        ),
    )
