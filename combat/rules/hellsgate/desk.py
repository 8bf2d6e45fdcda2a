"""What the marshal's desk works out about a roster."""

from collections import Counter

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


def census(party: list[Character[Fighter]], day: int) -> tuple[list[str], list[str]]:
    """How many are in each state but conscious, and whose window closes today."""
    down = [character for character in party if character.sheet.hp_now <= 0]
    tally = Counter(character.status for character in down)
    states = (*_WORST_FIRST, "permanently_dead")
    counts = [f"{tally[status]} {status.replace('_', ' ').title()}" for status in states if tally[status]]
    return counts, [character.name for character in down if character.soul.last_day == day]
