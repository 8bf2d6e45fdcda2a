"""A move's roll of damage, with the dice that some weapons and features add or throw away."""

from combat.rules import dice
from combat.rules.receipts import listed
from combat.rules.thresholds.data.move import Damage
from combat.rules.thresholds.playing.duality import Duality


def expression(damage: Damage, roll: Duality | None) -> str:
    return dice.added(damage.dice, (damage.with_hope if roll.hopeful else damage.with_fear) if roll else "")


def sides(damage: Damage, roll: Duality | None) -> tuple[int, ...]:
    """Of each die, in the order that real ones are typed. A spare die goes with its like, at the front."""
    thrown = dice.parse(expression(damage, roll) or 0).dice
    return (*thrown[:1], *thrown) if damage.spare_die else thrown


def rolled(cup: dice.Cup, damage: Damage, roll: Duality | None) -> tuple[int, str, list[int]]:
    """The total, the sum written out, and the faces that count."""
    # Whoever types real dice has already rolled the low ones again.
    least = 0 if cup.typed else damage.rerolls
    thrown = [(die, cup.roll(abs(die))) for die in sides(damage, roll)]
    note = ""
    if low := [face for die, face in thrown if die > 0 and face <= least]:
        thrown = [(die, cup.roll(die) if die > 0 and face in low else face) for die, face in thrown]
        note = f" ({listed([f'a {face}' for face in low])} rolled again)"
    if damage.spare_die and thrown:
        thrown.remove(lowest := min(one for one in thrown if one[0] == thrown[0][0]))
        note += f" (a {lowest[1]} is discarded)"
    if damage.bursts:
        thrown += [(die, cup.roll(die)) for die, face in thrown if face == die]
    if damage.on_ones:
        thrown += [(damage.on_ones, cup.roll(damage.on_ones)) for _, face in thrown if face == 1]
    terms = [face if die > 0 else -face for die, face in thrown]
    total, sums = dice.summed(terms, dice.parse(expression(damage, roll)).flat)
    return total, sums + note, terms
