"""A move's own roll: one for all its targets, a d20 on the GM's side and the duality dice for a hero."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import dice
from combat.rules.records import Character
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.harm import damage_dice, impacts
from combat.rules.thresholds.harm.hits import halved
from combat.rules.thresholds.playing import duality, endings, triggers
from combat.rules.thresholds.playing.duality import Duality, Edge, Terms, net_edge
from combat.rules.thresholds.playing.made import Play, kept_as
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.playing.teams import Held
from combat.rules.thresholds.sheets import Body, Hero

Targets = Sequence[Character[Body]]


class Strike(Struct, frozen=True):
    """A roll's success against one target."""

    total: int = 0
    critical: bool = False


class Attempt(Struct, frozen=True):
    # By the target's key.
    strikes: dict[str, Strike]
    # None where nothing says what the roll had to meet.
    success: bool | None
    roll: Duality | None = None


def unrolled(targets: Targets) -> Attempt:
    return Attempt({target.key: Strike() for target in targets}, True)


def _tell(mover: Mover, target: Character[Body], strike: Strike | None) -> None:
    verdict = "is missed." if not strike else "is critically hit." if strike.critical else "is hit."
    mover.turn.say(target, verdict, told=verdict, by=mover.by)
    if not strike:
        triggers.fire(mover.turn, target.key, ["is_missed"], [mover.by] if mover.by else [])


def natural(d20s: Sequence[int], net: int) -> tuple[int, str]:
    """The face that counts, and that in words."""
    face = max(d20s) if net > 0 else min(d20s) if net else d20s[0]
    return face, f"{face} ({'better' if net > 0 else 'worse'} of {d20s[0]}, {d20s[1]})" if net else str(face)


def with_d20(
    mover: Mover, targets: Targets, edge: Edge, bonus: dice.Dice, terms: Terms, half_evasion: bool
) -> Attempt:
    """The second d20 is rolled once, and counts only against those that it applies to."""
    turn, strikes = mover.turn, {}
    nets = [net_edge(edge, target.sheet) for target in targets]
    d20s = [turn.cup.roll(20) for _ in range(1 + any(nets))]
    terms = [(turn.cup.total(bonus)[0], ""), *terms]
    for target, net in zip(targets, nets, strict=True):
        face, shown = natural(d20s, net)
        total, defence = face + sum(number for number, _ in terms), target.sheet.defence
        needed = halved(defence) if half_evasion else defence
        if face == 20 or total >= needed:
            # A feature that adds to Evasion is measured against the whole of it.
            strikes[target.key] = Strike(2 * total if half_evasion else total, face == 20)
        _tell(mover, target, strikes.get(target.key))
        # The sum would give the attacker's bonus away, so it is the GM's alone.
        sums = f"{shown}{added} = {total}" if (added := duality.written(terms)) else shown
        turn.say(
            None, f"Attack: {sums} against {needed}{f', half of {defence}' if half_evasion else ''}.", told=""
        )
    return Attempt(strikes, bool(strikes))


def _verdict(roll: Duality, success: bool | None, attack: bool, action: bool) -> str:
    if roll.critical:
        return f": a critical {'hit' if attack else 'success'}"
    won, lost = ("a hit", "a miss") if attack else ("a success", "a failure")
    outcome = "" if success is None else f": {won if success else lost}{',' if action else ''}"
    return f"{outcome} with {'Hope' if roll.hopeful else 'Fear'}" if action else outcome


def dice_after(move: Move, roll: Duality) -> list[int]:
    """Those that a success would call for."""
    return [*damage_dice.sides(move.damage, roll), *impacts.dice_of(move.target)]


def own_terms(sheet: Hero, move: Move) -> Terms:
    """What a hero's trait and features add to a move's roll. A weapon's bonus comes with the weapon."""
    terms = [(sheet.trait(move.trait), move.trait.title())]
    if move.trait == "spellcast":
        attack = sheet.bonus_with("attack", None) if move.roll == "attack" else 0
        terms.append((sheet.modifier("spellcast") + attack, ""))
    return terms


def _edges(move: Move, targets: Targets) -> tuple[Targets, dict[str, int], int]:
    """Those who oppose the roll, its advantage against each, and that of the total which is called out."""
    opposed = [] if move.difficulty else [one for one in targets if move.roll == "attack" or one.foe]
    opposed = opposed[:1] if move.further == "caught" else opposed
    nets = {target.key: net_edge(move.edge, target.sheet) for target in opposed}
    # It is the one that most of the targets face.
    return opposed, nets, max(nets.values(), key=list(nets.values()).count, default=net_edge(move.edge))


def throw(made: Play, targets: Targets, terms: Terms) -> Duality:
    mover, turn = made.mover, made.mover.turn
    sheet = mover.sheet
    assert isinstance(sheet, Hero)
    _, nets, called = _edges(made.move, targets)
    terms = [*own_terms(sheet, made.move), (turn.cup.total(dice.parse(made.bonus, "bonus"))[0], ""), *terms]
    if made.action:
        return duality.throw_action(turn, mover.key, terms, [called, *nets.values()], made.hope_die)
    return duality.throw(turn, sheet, terms, [called, *nets.values()], made.hope_die)


def for_a_team(made: Play, targets: Targets, terms: Terms) -> Held:
    """Thrown and told, with nothing to come of it yet."""
    turn, (_, _, called) = made.mover.turn, _edges(made.move, targets)
    duality.pass_to_heroes(turn)
    roll = throw(made, targets, terms)
    held = replace(kept_as(Held, made, roll), extra=0, bonus=roll.total(called) - roll.hope - roll.fear)
    words = f"rolls {held.outcome}. {roll.sums(called)}. For the tag team."
    turn.say(made.mover.character, words, mood="roll", dice=(roll.hope, roll.fear))
    return held


def with_duality(made: Play, targets: Targets, roll: Duality) -> Attempt:
    """Against the stated Difficulty, or else each target's own, in secret."""
    mover, move, action = made.mover, made.move, made.action
    turn, sheet, attack = mover.turn, mover.sheet, move.roll == "attack"
    opposed, nets, called = _edges(move, targets)
    if action:
        duality.pass_to_heroes(turn)
    if opposed and not turn.actor.gm:
        turn.secret = True
        if not roll.team:
            turn.cup.keep_for(dice_after(move, roll))

    if opposed:
        met = [target.key for target in opposed if roll.meets(target.sheet.defence, nets[target.key])]
        if move.further in ("same", "half") and opposed[0].key not in met:
            met, opposed = [], opposed[:1]
        success: bool | None = bool(met)
    else:
        needed = move.difficulty or endings.difficulty_of_source(turn, sheet, move.frees)
        success = roll.meets(needed, called) if needed or roll.critical else None
        met = []
    met += [target.key for target in targets if success and target.key not in nets]
    strikes = {key: Strike(roll.total(nets.get(key, called)), roll.critical) for key in met}

    against = f" against {move.difficulty}" if move.difficulty else ""
    sums = "In a Blaze of Glory" if sheet.status == "blaze" else f"{roll.sums(called)}{against}"
    gains = duality.gains(turn, mover.key, roll) if action else "A reaction."
    outcome = f"{roll.total(called)}{_verdict(roll, success, attack, action)}"
    if roll.team == "partner":
        turn.say(mover.character, f"shares the {outcome}. {gains}")
    else:
        turn.say(
            mover.character, f"rolls {outcome}. {sums}. {gains}", mood="roll", dice=(roll.hope, roll.fear)
        )
    for target in opposed:
        if target.key not in strikes or not move.damage:
            _tell(mover, target, strikes.get(target.key))
        total = roll.total(nets[target.key])
        turn.say(None, f"{total} against {target.name}'s {target.sheet.defence}.", told="")
    if action:
        freed = move.frees if success else 0
        endings.follow_roll(turn, mover.key, hopeful=roll.hopeful, hit=attack and bool(success), freed=freed)
    return Attempt(strikes, success, roll)
