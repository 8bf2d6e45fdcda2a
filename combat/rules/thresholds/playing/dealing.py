"""What a move that has succeeded does to its targets: one roll of damage, and a hit or a question each."""

from msgspec.structs import replace

from combat.rules import dice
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


def _damage(made: Play, attempt: Attempt) -> tuple[int, int, list[int]]:
    """Roll it, once. Gives the total, what a critical adds, and the dice's faces."""
    turn, damage = made.mover.turn, made.move.damage
    if not damage:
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
        sums = sums if sums == str(total) else f"{sums} = {total}"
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
        failure=impacts.fixed(turn, reaction.failure),
        success=impacts.fixed(turn, reaction.success),
    )


def on_targets(made: Play, attempt: Attempt) -> None:
    mover, damage, turn = made.mover, made.move.damage, made.mover.turn
    if not attempt.strikes:
        return
    total, more, faces = _damage(made, attempt)
    impact, ask = impacts.fixed(turn, made.move.target), _ask(made, attempt)
    exposed = _against_the_vulnerable(made, attempt)
    marking.lift_earlier(turn, made.move, attempt.strikes)
    for key, strike in attempt.strikes.items():
        dealt = total + (more if strike.critical else 0) + exposed.get(key, 0)
        dealt -= parried(turn, turn.seen(key, Body), faces) * made.count if strike.total else 0
        dealt = tactics.shared(max(0, dealt), made.move.tactics.share)
        hit = Hit(
            seq=turn.seq,
            damage=min(MOST_DAMAGE, halved(dealt) if _glances(made, key) else dealt),
            types=made.types,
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
        elif made.move.roll == "attack":
            triggers.fire(turn, key, ["is_hit"], [mover.by] if mover.by else [])
        impacts.apply(turn, key, impact)
