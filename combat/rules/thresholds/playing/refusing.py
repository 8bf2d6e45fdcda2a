"""What a move is refused for, before anything is paid or rolled."""

from combat.rules import dice
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.harm.hits import require_conscious, unable
from combat.rules.thresholds.playing import summoning
from combat.rules.thresholds.playing.made import Play
from combat.rules.thresholds.sheets import Body


def _harmful(move: Move) -> bool:
    impact = move.target
    harms = impact.stress or impact.hp or impact.lose_hope or impact.slots
    return bool(move.roll == "attack" or move.damage or move.reaction or harms)


def targets_of(made: Play) -> list[Character[Body]]:
    turn, harmful, impact = made.mover.turn, _harmful(made.move), made.move.target
    mends = impact.clear_hp or impact.clear_stress
    if made.move.aimed and not made.targets:
        raise Refusal("Choose who first.", "targets")
    targets = []
    for key in dict.fromkeys(made.targets):
        # A player may hinder a foe and help an ally, and never the other way about.
        against = not mends if turn.seen(key, Body).foe else harmful
        target = (turn.target if against else turn.ally)(key, Body)
        if harmful:
            require_conscious(target)
        elif target.status not in impacts.HEALABLE:
            raise unable(target)
        targets.append(target)
    return targets


def require_playable(made: Play, targets: list[Character[Body]]) -> None:
    """Every refusal comes before the roll, so that none can depend on how it went."""
    mover, move, turn = made.mover, made.move, made.mover.turn
    dice.amount(move.damage.dice or 0, "amount")
    if move.further in ("also", "same", "half") and len(targets) < 2:
        raise Refusal("Choose the further targets too.", "targets")
    if made.experiences and not move.roll:
        raise Refusal("An Experience adds to a roll, and this move has none.", "experiences")
    if move.cost.fear and not turn.actor.gm:
        raise Refusal("Only the GM spends Fear.")
    if move.reaction and not (move.reaction.difficulty or mover.difficulty or (made.duality and move.roll)):
        raise Refusal("Give the reaction roll a Difficulty.", "difficulty")
    follows = move.aimed or move.user or move.state or move.countdown
    unjudged = move.roll == "action" and not move.difficulty and not any(target.foe for target in targets)
    if made.duality and follows and unjudged:
        raise Refusal("Ask the GM for this roll's Difficulty.", "difficulty")
    only_summons = move.summons and not (follows or mover.hero)
    if only_summons and not any(summoning.saved_foe(turn, summons.name) for summons in move.summons):
        raise Refusal(summoning.missing(move.summons[0]))
