"""What a move that has succeeded does to its targets: one roll of damage, and a hit or a question each."""

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import dice
from combat.rules.thresholds.data.move import Damage, Impact
from combat.rules.thresholds.data.terms import Types
from combat.rules.thresholds.harm import damage_dice, impacts
from combat.rules.thresholds.harm.hits import deal, halved, may_be_shielded, may_dodge
from combat.rules.thresholds.harm.parrying import parried
from combat.rules.thresholds.playing import (
    marking,
    tactics,
    triggers,
)
from combat.rules.thresholds.playing.attempts import Attempt
from combat.rules.thresholds.playing.made import Play
from combat.rules.thresholds.playing.reactions import ask_of
from combat.rules.thresholds.sheets import Body, Hit
from combat.rules.thresholds.sheets.hit import MOST_DAMAGE, Ask
from combat.rules.turn import Turn


def _damage(made: Play, attempt: Attempt) -> tuple[int, int, list[int]]:
    """Roll it, once. Gives the total, what a critical adds, and the dice's faces."""
    turn, damage = made.mover.turn, made.move.damage
    if not damage or damage.severe:
        return 0, 0, []
    written = damage_dice.expression(damage, attempt.roll)
    expression, critical = dice.parse(written), any(strike.critical for strike in attempt.strikes.values())
    rolled, sums, faces = damage_dice.rolled(turn.cup, damage, attempt.roll)
    total, more = max(0, rolled) * made.count, expression.maximum if critical else 0
    sums = f"{written}: {sums}" if expression.dice else sums
    sums += f", times {made.count}" if made.count > 1 else ""
    if made.duality:
        what = f"{total + more} {' and '.join(made.types)}{made.weapon and f' with {made.weapon}'}"
        if any(_glances(made, key) for key in attempt.strikes):
            what += f", and {halved(total + more)} to the others"
        made.mover.say(f"deals {what}. {sums}{f' + {more} critical' if more else ''}.")
    elif (share := tactics.share_words(total + more, made.move.tactics.share)) or sums != str(total):
        critical_adds = f" A critical adds {more}." if more else ""
        sums = sums if sums.rpartition(": ")[2] == str(total) else f"{sums} = {total}"
        turn.say(None, f"Damage {sums}.{critical_adds}{share}", told="")
    return total, more, faces


def _against_the_vulnerable(made: Play, attempt: Attempt) -> dict[str, int]:
    """What more each of them takes, by key. It is rolled once."""
    turn, written = made.mover.turn, made.move.damage.if_vulnerable
    if not written or not (keys := [key for key in attempt.strikes if turn.seen(key, Body).sheet.vulnerable]):
        return {}
    expression = dice.parse(written)
    more = turn.cup.total(expression)[0] + (expression.maximum if attempt.strikes[keys[0]].critical else 0)
    made.mover.say(f"deals {more} more to the Vulnerable. Rolled on {written}.")
    return dict.fromkeys(keys, more)


def _glances(made: Play, key: str) -> bool:
    return made.move.further == "half" and key != made.targets[0]


def _ask(made: Play, attempt: Attempt) -> Ask | None:
    turn, reaction = made.mover.turn, made.move.reaction
    if not reaction:
        return None
    # A spell with no Difficulty of its own is resisted against the roll that cast it.
    own = made.mover.difficulty or max(1, min(99, attempt.roll.total(0) if attempt.roll else 0))
    return Ask(
        name="" if made.mover.hidden else made.name,
        trait=reaction.trait,
        or_trait=reaction.or_trait,
        difficulty=reaction.difficulty or own,
        secret=not reaction.difficulty and not made.duality,
        damage=reaction.damage,
        failure=impacts.fixed(turn, reaction.failure, made.mover.key),
        success=impacts.fixed(turn, reaction.success, made.mover.key),
    )


class Rolled(Struct, frozen=True):
    """All that a move has rolled, about to be dealt."""

    # The damage to each target, by key.
    amounts: dict[str, int] = {}
    types: Types = ("physical",)
    impact: Impact = Impact()
    ask: Ask | None = None


def roll_all(made: Play, attempt: Attempt) -> Rolled:
    turn, amounts = made.mover.turn, {}
    if not attempt.strikes:
        return Rolled()
    total, more, faces = _damage(made, attempt)
    impact, ask = impacts.fixed(turn, made.move.target, made.mover.key), _ask(made, attempt)
    exposed = _against_the_vulnerable(made, attempt)
    for key, strike in attempt.strikes.items() if made.move.damage else ():
        dealt = total + (more if strike.critical else 0) + exposed.get(key, 0)
        dealt -= parried(turn, turn.seen(key, Body), faces) * made.count if strike.total else 0
        if made.move.damage.severe:
            dealt = max(turn.seen(key, Body).sheet.thresholds, default=1)
        dealt = tactics.shared(max(0, dealt), made.move.tactics.share)
        amounts[key] = halved(dealt) if _glances(made, key) else dealt
    return Rolled(amounts, made.types, impact, ask)


def joined(turn: Turn, lead: Rolled, other: Rolled, types: Types) -> tuple[Rolled, Rolled]:
    """Whoever both of a tag team hit takes one hit, the lead's. Damage behind a reaction roll stays apart."""
    if lead.ask or other.ask or not (both := lead.amounts.keys() & other.amounts.keys()):
        return lead, other
    sums = {key: amount + other.amounts.get(key, 0) for key, amount in lead.amounts.items()}
    turn.say(None, f"Together they deal {max(sums[key] for key in both)}.")
    rest = {key: amount for key, amount in other.amounts.items() if key not in both}
    return replace(lead, amounts=sums, types=types or lead.types), replace(other, amounts=rest)


def on_targets(made: Play, attempt: Attempt, rolled: Rolled) -> None:
    mover, turn, impact, ask = made.mover, made.mover.turn, rolled.impact, rolled.ask
    if attempt.strikes:
        marking.lift_earlier(turn, made.move, attempt.strikes)
    for key, strike in attempt.strikes.items():
        damage = made.move.damage if key in rolled.amounts else Damage()
        hit = Hit(
            seq=turn.seq,
            damage=min(MOST_DAMAGE, rolled.amounts.get(key, 0)),
            types=rolled.types,
            direct=damage.direct,
            forced_slot=damage.forced_slot,
            by=mover.by,
        )
        target = turn.seen(key, Body)
        if damage and strike.total > 0 and not (strike.critical or ask) and may_dodge(turn, target):
            deal(turn, target, replace(hit, roll=strike.total, impact=impact or None))
            continue
        if damage and impact and strike.total > 0 and not ask and may_be_shielded(turn, target):
            deal(turn, target, replace(hit, impact=impact))
            continue
        if ask:
            ask_of(turn, target, hit, ask, "" if made.move.roll else made.move.edge)
        elif damage:
            deal(turn, target, hit)
        elif made.move.roll == "attack" and not made.move.damage:
            triggers.fire(turn, key, ["is_hit"], [mover.by] if mover.by else [])
        impacts.apply(turn, key, impact)
