"""The one piece of code that plays a move: it pays, rolls, asks and deals, all in one entry."""

from msgspec.structs import replace

from combat.rules import dice
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Clock, Cost, Move
from combat.rules.thresholds.data.terms import Types
from combat.rules.thresholds.harm import conditions, impacts
from combat.rules.thresholds.harm.death import cross
from combat.rules.thresholds.playing import (
    add_ons,
    attempts,
    clocks,
    dealing,
    duality,
    misses,
    paying,
    states,
    successes,
    summoning,
    tactics,
    teams,
    triggers,
)
from combat.rules.thresholds.playing.add_ons import AddOn
from combat.rules.thresholds.playing.attempts import Attempt
from combat.rules.thresholds.playing.dealing import Rolled
from combat.rules.thresholds.playing.made import Play, kept_as
from combat.rules.thresholds.playing.misses import Miss
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.playing.refusing import require_playable, targets_of
from combat.rules.thresholds.playing.spotlight import count_act
from combat.rules.thresholds.scene.fear import require_fear, spend_fear
from combat.rules.thresholds.sheets import Body, Foe


def play(made: Play) -> None:
    made = _in_its_time(made)
    if not made.mover.hero:
        made = replace(made, move=tactics.prepared(made.mover, made.feature, made.move))
    mover, targets = made.mover, targets_of(made)
    require_playable(made, targets)
    in_a_team = made.duality and made.move.roll and made.action and teams.awaits(mover.turn, mover.key)
    _announce(made)
    if not mover.hero:
        misses.forget(mover.turn)
    if (own := made.move.tactics).die and not tactics.comes_about(mover, made.name, own, mover.turn.cup.roll):
        return
    terms = [*_experiences(made), *add_ons.before_the_roll(mover, made.add_ons, _owed(made))]
    if in_a_team:
        teams.hold(mover.turn, attempts.for_a_team(made, targets, terms))
    else:
        _resolve(made, targets, terms, experienced=bool(made.experiences))


def play_again(made: Play, roll: duality.Duality, *, experienced: bool) -> None:
    """A hero's move that has been paid for and has missed, with its roll changed."""
    _resolve(made, _taken_up(made), [], roll, experienced=experienced)


def play_together(lead: Play, other: Play, roll: duality.Duality, types: Types) -> None:
    """The two moves of a tag team, which have been paid for, as one action with the lead's roll."""
    turn, targets, further = lead.mover.turn, _taken_up(lead), _taken_up(other)
    turn.cup.keep_for([*attempts.dice_after(lead.move, roll), *attempts.dice_after(other.move, roll)])
    first = attempts.with_duality(lead, targets, roll)
    second = attempts.with_duality(other, further, replace(roll, team="partner"))
    both = dealing.joined(turn, _roll_for(lead, first), _roll_for(other, second), types)
    # The lead's hit comes last, since it may be the end of a target that both were aimed at.
    _land(other, further, second, both[1])
    _land(lead, targets, first, both[0])
    duality.end_action(turn, lead.mover.key, roll, second.success or first.success)
    everyone = {target.key: target for target in (*targets, *further)}
    tactics.follow_roll(turn, [*everyone.values()], attack="attack" in (lead.move.roll, other.move.roll))


def _taken_up(made: Play) -> list[Character[Body]]:
    """The targets of a move from an earlier entry, if what it still owes can be paid."""
    add_ons.before_the_roll(made.mover, made.add_ons, _owed(made))
    return targets_of(made)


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
    _land(made, targets, attempt, _roll_for(made, attempt))
    if not (attempt.roll and made.action):
        return
    duality.end_action(turn, mover.key, attempt.roll, attempt.success)
    tactics.follow_roll(turn, targets, attack=move.roll == "attack")
    if mover.sheet.status == "blaze":
        cross(turn, mover.key)
    elif not (attempt.success or move.missed):
        miss = replace(kept_as(Miss, made, attempt.roll), key=Miss.kind, experienced=experienced)
        misses.keep(turn, miss, before)


def _roll_for(made: Play, attempt: Attempt) -> Rolled:
    """Pay what waited for a success, and roll what follows from it."""
    if made.move.roll == "attack":
        _break_cover(made.mover)
    if not attempt.success:
        return Rolled()
    if _owed(made):
        _pay(made)
    add_ons.on_success(made.mover, made.add_ons)
    return dealing.roll_all(made, attempt)


def _land(made: Play, targets: list[Character[Body]], attempt: Attempt, rolled: Rolled) -> None:
    if attempt.success:
        dealing.on_targets(made, attempt, rolled)
        _for_the_user(made, attempt)
    elif made.move.missed:
        impact = impacts.fixed(made.mover.turn, made.move.missed)
        for target in targets:
            impacts.apply(made.mover.turn, target.key, impact)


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
        return attempts.with_duality(made, targets, roll or attempts.throw(made, targets, terms))
    if move.roll == "attack":
        return attempts.with_d20(mover, targets, move.edge, bonus, terms, tactics.halves_evasion(mover, move))
    return attempts.unrolled(targets)


def _break_cover(mover: Mover) -> None:
    states.end_on(mover.turn, mover.key, ["attack"])
    if (character := mover.character) and "Hidden" in character.sheet.conditions:
        conditions.lift(mover.turn, character, "Hidden")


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
    if made.feature and (titles := made.feature.asides_by_die):
        face = turn.cup.roll(len(titles))
        mover.say(f"is to play {titles[face - 1]}. d{len(titles)}: {face}.")
    if move.countdown:
        clocks.start(mover, made.name or mover.name or "Countdown", move.countdown)
