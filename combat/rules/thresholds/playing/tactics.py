"""What only a move of the GM's side does, at each step of its play."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from combat.rules import dice
from combat.rules.amounts import rolled
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.data.tactics import Measure, Share, Tactics
from combat.rules.thresholds.data.terms import SEVERITIES
from combat.rules.thresholds.harm import softening
from combat.rules.thresholds.harm.hits import halved
from combat.rules.thresholds.harm.softening import Wound
from combat.rules.thresholds.playing import bracing, clocks, spotlight, triggers
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.playing.spotlight import Spotlight
from combat.rules.thresholds.sheets import Body, Foe
from combat.rules.turn import Turn


def _answered(mover: Mover, feature: Feature | None) -> Wound:
    """The hit that a reaction was on offer for as this command began."""
    offers = mover.turn.before.get(triggers.Offers.kind)
    for offer in offers.open if isinstance(offers, triggers.Offers) and feature else ():
        wound = offer.wound if feature and (offer.who, offer.feature) == (mover.key, feature.id) else None
        # With fewer marked, the hit has been undone or healed.
        if wound and mover.sheet.hp_marked >= wound.before + wound.took:
            return wound
    raise Refusal(f"{mover.name} has no hit to answer with that. It is offered when it can be of use.")


def _number(mover: Mover, feature: Feature | None, measure: Measure) -> int:
    """Its unmarked Stress is counted once the move is paid for."""
    sheet = mover.sheet
    match measure:
        case "marked_hp":
            return sheet.hp_marked
        case "free_stress":
            return max(0, sheet.stress - sheet.stress_marked - (feature.move.cost.stress if feature else 0))
        case "damage_taken" | "half_taken":
            damage = min(999, _answered(mover, feature).hit.damage)
            return halved(damage) if measure == "half_taken" else damage
    return 0


def prepared(mover: Mover, feature: Feature | None, move: Move) -> Move:
    """With the numbers of this moment in it."""
    tactics, damage = move.tactics, move.damage
    if tactics.softens:
        _answered(mover, feature)
    if more := _number(mover, feature, tactics.more_damage):
        own = mover.sheet.types if isinstance(mover.sheet, Foe) else ()
        damage = replace(damage, dice=dice.added(damage.dice, more), types=damage.types or own)
    allies = dice.added(tactics.allies, _number(mover, feature, tactics.more_allies))
    share = tactics.share
    rally = mover.turn.one(Spotlight).rally
    attacks = move.roll == "attack" and not (feature and feature.reacts)
    if attacks and rally and rally.half and rally.awaits(mover.key):
        weakened: dict[Share, Share] = {"": "half", "double": "full"}
        share = weakened.get(share, share)
    return replace(move, damage=damage, tactics=replace(tactics, allies=allies, share=share))


def comes_about(mover: Mover, name: str, tactics: Tactics, roll: Callable[[int], int]) -> bool:
    """Roll the die that decides it."""
    face = roll(tactics.die)
    verdict = "it happens" if face >= tactics.least else "nothing happens"
    mover.say(
        f"rolls {face} for {name or 'that'}: {verdict}. It needs {tactics.least} or more on a d{tactics.die}."
    )
    return face >= tactics.least


def halves_evasion(mover: Mover, move: Move) -> bool:
    """Whether this attack does, by itself or by what changes every attack. Real dice are the attack's own."""
    for feature in mover.sheet.features:
        tactics = feature.move.tactics
        if not (tactics.half_evasion and feature.move.automatic):
            continue
        if not tactics.die or comes_about(mover, feature.name, tactics, mover.turn.cup.own):
            return True
    return move.tactics.half_evasion


def shared(damage: int, share: Share) -> int:
    return halved(damage) if share == "half" else damage * 2 if share == "double" else damage


def share_words(damage: int, share: Share) -> str:
    return f" {share.title()} damage: {shared(damage, share)}." if share in ("half", "double") else ""


def follow(mover: Mover, feature: Feature | None, move: Move) -> None:
    """Once the move has succeeded."""
    if feature and move.tactics.softens:
        _soften(mover, feature, _answered(mover, feature))
    if move.tactics.rallies:
        count = rolled(mover.turn, move.tactics.allies or 0, "allies")
        spotlight.call_allies(mover, count, half=move.tactics.allies_half)


def _soften(mover: Mover, feature: Feature, wound: Wound) -> None:
    turn, sheet = mover.turn, mover.sheet
    outcome = softening.softened(sheet, feature, wound, turn.cup.roll)
    spared = softening.spared(wound, outcome)
    mover.write(sheet.healed(hp=spared))
    told = f"takes a {SEVERITIES[outcome.severity].title()} hit" if outcome.severity else "is unharmed"
    standing = " It is still standing." if spared and not sheet.hp_left else ""
    marks = wound.took - spared
    mover.say(
        f"marks {marks} HP, not {wound.took}.{standing} {outcome.receipt}" if spared else "is no better off.",
        told=f"{told} instead.{standing}" if spared else "",
    )
    if spared:
        clocks.tick(mover, "marks_hp", -spared)
        triggers.withdraw_unmet(mover, outcome.severity, marks)


def follow_roll(turn: Turn, targets: Sequence[Character[Body]], attack: bool) -> None:
    """After a hero's action roll."""
    for target in targets:
        bracing.relax(turn, target.key, difficulty="")
    if attack:
        for who in triggers.opposition(turn):
            clocks.tick(Mover(turn, who), "attack_roll")
        for target in targets:
            clocks.tick(Mover(turn, target.key), "attacked")
