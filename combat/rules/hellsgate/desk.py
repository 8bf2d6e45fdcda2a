"""What the marshal's desk works out about a roster."""

from collections import Counter
from collections.abc import Iterable

from combat.rules.hellsgate.sheets import Fighter
from combat.rules.records import Character

_WORST_FIRST = ("dead", "dying", "unconscious", "true_death")
_STEPS_OF_HURT = 10


def rank(character: Character[Fighter]) -> int:
    """A place in the roster, from 0 for whoever needs the marshal most to 16 for the Permanently Dead."""
    sheet, status = character.sheet, character.status
    if sheet.late:
        return 0
    if status in _WORST_FIRST:
        return 1 + _WORST_FIRST.index(status)
    unhurt = 1 + len(_WORST_FIRST) + _STEPS_OF_HURT
    return (
        unhurt + 1
        if character.soul.lost
        else unhurt - _STEPS_OF_HURT + _STEPS_OF_HURT * sheet.hp_now // sheet.hp
    )


def census(party: Iterable[Character[Fighter]]) -> list[str]:
    """How many are in each state but conscious."""
    tally = Counter(character.status for character in party)
    states = (*_WORST_FIRST, "permanently_dead")
    return [f"{tally[status]} {status.replace('_', ' ').title()}" for status in states if tally[status]]
