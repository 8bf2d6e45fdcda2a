"""The one piece of code that plays a move: it pays, rolls, asks and deals, all in one entry."""

from msgspec.structs import replace

from combat.rules import dice
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Clock, Cost, Move
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.harm.death import cross
from combat.rules.thresholds.harm.hits import require_conscious, unable
from combat.rules.thresholds.playing import (
    add_ons,
    attempts,
    clocks,
    duality,
    misses,
    paying,
    states,
    successes,
    summoning,
    tactics,
    triggers,
)
from combat.rules.thresholds.playing.add_ons import AddOn
from combat.rules.thresholds.playing.attempts import Attempt
from combat.rules.thresholds.playing.dealing import on_targets
from combat.rules.thresholds.playing.made import Play
from combat.rules.thresholds.playing.misses import Miss
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.playing.spotlight import count_act
from combat.rules.thresholds.scene.fear import require_fear, spend_fear
from combat.rules.thresholds.sheets import Body, Foe


def play(made: Play) -> None:
    made = _in_its_time(made)
    if not made.mover.hero:
        made = replace(made, move=tactics.prepared(made.mover, made.feature, made.move))
    mover, targets = made.mover, _targets(made)
    _require_playable(made, targets)
    _announce(made)
    if not mover.hero:
        misses.forget(mover.turn)
    if (own := made.move.tactics).die and not tactics.comes_about(mover, made.name, own, mover.turn.cup.roll):
        return
    terms = [*_experiences(made), *add_ons.before_the_roll(mover, made.add_ons, _owed(made))]
    _resolve(made, targets, terms, experienced=bool(made.experiences))


def play_again(made: Play, roll: duality.Duality, *, experienced: bool) -> None:
    """A hero's move that has been paid for and has missed, with its roll changed."""
    add_ons.before_the_roll(made.mover, made.add_ons, _owed(made))
    _resolve(made, _targets(made), [], roll, experienced=experienced)


def _owed(made: Play) -> list[AddOn]:
    """The move's own cost, if that waits for a success."""
    return [AddOn(_payer(made), made.move)] if made.move.cost.on_success and made.move.roll else []


def _resolve(
    made: Play,
    targets: list[Character[Body]],
    terms: duality.Terms,
    roll: duality.Duality | None = None,
    *,
    experienced: bool,
) -> None:
    mover, move, turn = made.mover, made.move, made.mover.turn
    before = turn.table
    attempt = _attempt(made, targets, terms, roll)
    if move.roll == "attack":
        _break_cover(mover)
    if attempt.success:
        if _owed(made):
            _pay(made)
        add_ons.on_success(mover, made.add_ons)
        on_targets(made, attempt)
        _for_the_user(made, attempt)
    elif move.missed:
        impact = impacts.fixed(turn, move.missed)
        for target in targets:
            impacts.apply(turn, target.key, impact)
    if not (attempt.roll and made.action):
        return
    duality.end_action(turn, mover.key, attempt.roll, attempt.success)
    tactics.follow_roll(turn, targets, attack=move.roll == "attack")
    if mover.sheet.status == "blaze":
        cross(turn, mover.key)
    elif not (attempt.success or move.missed):
        misses.keep(turn, _miss(made, attempt.roll, experienced), before)


def _miss(made: Play, roll: duality.Duality, experienced: bool) -> Miss:
    return Miss(
        key=Miss.kind,
        who=made.mover.key,
        hope=roll.hope,
        fear=roll.fear,
        extra=roll.extra,
        bonus=sum(number for number, _ in roll.terms),
        experienced=experienced,
        move=made.move,
        targets=made.targets,
        feature=made.feature.id if made.feature else "",
        weapon=made.weapon,
        adding=tuple(one.key for one in made.add_ons if one.waits),
    )


def _in_its_time(made: Play) -> Play:
    """A move that waits on a countdown is used twice: to pay and start it, and then for what it does."""
    move, turn = made.move, made.mover.turn
    if not move.countdown.delays:
        return made
    if not (running := clocks.of_move(made.mover, made.name)):
        return replace(made, move=Move(cost=move.cost, countdown=move.countdown), targets=())
    for countdown in (found for found in running if not found.loop):
        if countdown.left:
            raise Refusal(f"{made.name} is still counting down, at {countdown.left}.")
        turn.drop(countdown.key)
    feature = made.feature and replace(made.feature, move=made.feature.move.having(uses=0))
    return replace(made, feature=feature, move=replace(move, cost=Cost(), countdown=Clock()))


def _harmful(move: Move) -> bool:
    impact = move.target
    harms = impact.stress or impact.hp or impact.lose_hope or impact.slots
    return bool(move.roll == "attack" or move.damage or move.reaction or harms)


def _targets(made: Play) -> list[Character[Body]]:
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


def _require_playable(made: Play, targets: list[Character[Body]]) -> None:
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


def _payer(made: Play) -> Feature:
    return made.feature or Feature(name="That")


def _announce(made: Play) -> None:
    mover, move, turn = made.mover, made.move, made.mover.turn
    reacts = made.feature and made.feature.reacts
    if made.feature:
        triggers.take_up(turn, mover.key, made.feature.id)
    if mover.character and isinstance(mover.sheet, Foe) and not reacts:
        count_act(turn, mover.key)
    uses = f"uses {made.name}." if made.name else ""
    if move.cost.on_success and move.roll:
        mover.say(uses, told=uses, mood="move")
    else:
        _pay(made, uses)


def _pay(made: Play, uses: str = "") -> None:
    mover, cost, feature = made.mover, made.move.cost, _payer(made)
    spend_fear(mover.turn, cost.fear, feature.name)
    mover.write(paying.paid(mover.sheet, feature, cost))
    if uses:
        mover.say(f"{uses} Pays {cost}." if str(cost) else uses, told=uses, mood="move")
    elif str(cost):
        mover.say(f"pays {cost}.")


def _experiences(made: Play) -> duality.Terms:
    mover, turn, cost = made.mover, made.mover.turn, made.move.cost
    terms: duality.Terms = []
    if hero := mover.hero:
        terms = duality.pay_experiences(turn, hero, made.experiences)
    elif made.experiences:
        if not (foe := mover.character):
            raise Refusal("Only a hero or a foe has Experiences.", "experiences")
        terms = duality.experience_terms(foe, made.experiences)
        names = " and ".join(name for _, name in terms)
        spend_fear(turn, len(terms), names)
        mover.say(f"draws on {names}. Pays {len(terms)} Fear.")
    if cost.on_success and made.move.roll:
        require_fear(turn, cost.fear, _payer(made).name)
    return terms


def _attempt(
    made: Play, targets: list[Character[Body]], terms: duality.Terms, roll: duality.Duality | None
) -> Attempt:
    mover, move, bonus = made.mover, made.move, dice.parse(made.bonus, "bonus")
    if made.duality and move.roll:
        terms = [(mover.turn.cup.total(bonus)[0], ""), *terms]
        return attempts.with_duality(mover, targets, move, terms, made.action, roll)
    if move.roll == "attack":
        return attempts.with_d20(mover, targets, move.edge, bonus, terms, tactics.halves_evasion(mover, move))
    return attempts.unrolled(targets)


def _break_cover(mover: Mover) -> None:
    states.end_on(mover.turn, mover.key, ["attack"])
    if (character := mover.character) and "Hidden" in character.sheet.conditions:
        impacts.lift(mover.turn, character, "Hidden")


def _for_the_user(made: Play, attempt: Attempt) -> None:
    mover, move, turn = made.mover, made.move, made.mover.turn
    gain = impacts.fixed(turn, move.user)
    if move.roll == "attack":
        successes.after_attack(mover, gain, attempt.strikes)
    else:
        impacts.apply(turn, mover.key, gain)
    if made.feature and (move.state or move.pool):
        states.begin(turn, mover.key, made.feature)
    # The library is the GM's.
    for summons in () if mover.hero else move.summons:
        summoning.summon(turn, summons)
    tactics.follow(mover, made.feature, move)
    if move.countdown:
        clocks.start(mover, made.name or mover.name or "Countdown", move.countdown)
