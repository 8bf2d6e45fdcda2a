"""Duality rolls, and attacks that run from the d20 to the prompt in one action."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import dice
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Modifier, Roll, Targets
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.features import Types
from combat.rules.thresholds.hits import deal, require_conscious
from combat.rules.thresholds.sheets import Body, Foe, Hero, Hit
from combat.rules.thresholds.tracks import gain_fear
from combat.rules.turn import Turn

commands = Commands()
Edge = Literal["", "advantage", "disadvantage"]


def _net(edge: Edge, vulnerable: bool) -> int:
    """1, 0 or -1: advantage from any number of sources cancels disadvantage."""
    return (edge == "advantage" or vulnerable) - (edge == "disadvantage")


def _damage(turn: Turn, expression: dice.Dice, critical: bool) -> tuple[int, str]:
    total, written = turn.cup.total(expression)
    if critical and expression.maximum:
        total, written = total + expression.maximum, f"{written} + {expression.maximum} critical"
    return max(0, total), f"{written} = {total}" if expression.dice else written


@commands.anyone
def roll(
    turn: Turn,
    who: Key,
    modifier: Modifier = 0,
    difficulty: Annotated[int, Meta(ge=1, le=99)] | None = None,
    edge: Edge = "",
    reaction: bool = False,
    against: Label = "",
    damage: Roll | None = None,
    types: Types = ("physical",),
) -> None:
    """With `against`, the foe's own Difficulty is met in secret, and any `damage` follows a success."""
    hero = turn.own(who, Hero)
    require_conscious(hero)
    foe = turn.seen(against, Foe) if against else None
    expression = None if damage is None else dice.parse(damage, "damage")
    if foe:
        require_conscious(foe)
        difficulty = foe.sheet.difficulty
    elif expression:
        raise Refusal("Choose a foe to deal that damage to.", "against")

    hope, fear = turn.cup.roll(12), turn.cup.roll(12)
    net = _net(edge, bool(foe and foe.sheet.vulnerable))
    extra = net * turn.cup.roll(6) if net else 0
    total, critical = hope + fear + modifier + extra, hope == fear
    success = critical or (difficulty is not None and total >= difficulty)

    sums = f"Hope {hope} + Fear {fear}" + f" {modifier:+}" * bool(modifier) + f" {extra:+} (d6)" * bool(extra)
    verdict = "" if difficulty is None else f"{'success' if success else 'failure'} "
    verdict = "critical success" if critical else f"{verdict}with {'Hope' if hope > fear else 'Fear'}"
    meeting = f" against {difficulty}" if difficulty and not foe else ""
    gains = "A reaction." if reaction else _gains(turn, hero, hope, fear)
    turn.say(hero, f"rolls {sums} = {total}{meeting}: {verdict}. {gains}", mood="roll")

    if foe:
        turn.say(foe, f"has Difficulty {difficulty}.")
    if foe and expression and success:
        dealt, written = _damage(turn, expression, critical)
        turn.say(hero, f"deals {damage}: {written}.")
        deal(turn, foe, Hit(seq=turn.seq, damage=dealt, types=types, by=who))


def _gains(turn: Turn, hero: Character[Hero], hope: int, fear: int) -> str:
    if fear > hope:
        return f"The GM holds {gain_fear(turn, 1)} Fear."
    sheet = turn.write(hero, hero.sheet.hopeful(1).healed(stress=int(hope == fear))).sheet
    eased = sheet.stress_marked < hero.sheet.stress_marked
    return f"{sheet.hope} Hope held{', and 1 Stress cleared' * eased}."


@commands.gm
def attack(
    turn: Turn,
    targets: Targets,
    amount: Roll,
    bonus: Roll = 0,
    types: Types = ("physical",),
    edge: Edge = "",
    direct: bool = False,
    forced_slot: bool = False,
    by: Label = "",
) -> None:
    """A d20 for each target in turn, then one damage roll for all that it hit."""
    attacker = turn.seen(by, Body).key if by else ""
    bonus_dice, damage_dice = dice.parse(bonus, "bonus"), dice.parse(amount, "amount")
    if not damage_dice.dice and damage_dice.flat < 0:
        raise Refusal("The amount cannot be negative.", "amount")
    struck = {
        key: natural == 20
        for key in dict.fromkeys(targets)
        if (natural := _attack_roll(turn, turn.seen(key, Body), bonus_dice, edge, attacker))
    }
    if not struck:
        return
    total, written = turn.cup.total(damage_dice)
    if damage_dice.dice:
        critical = f" A critical adds {damage_dice.maximum}." * any(struck.values())
        turn.say(None, f"Damage {amount}: {written} = {total}.{critical}", told="")
    blow = Hit(seq=turn.seq, damage=0, types=types, direct=direct, forced_slot=forced_slot, by=attacker)
    for key, critical_hit in struck.items():
        damage = max(0, total + damage_dice.maximum * critical_hit)
        deal(turn, turn.seen(key, Body), replace(blow, damage=damage))


def _attack_roll(turn: Turn, target: Character[Body], bonus: dice.Dice, edge: Edge, by: str) -> int:
    """The natural roll if it hits, or else 0."""
    require_conscious(target)
    net = _net(edge, target.sheet.vulnerable)
    d20s = [turn.cup.roll(20) for _ in range(1 + abs(net))]
    natural = min(d20s) if net < 0 else max(d20s)
    total = natural + turn.cup.total(bonus)[0]
    hits = natural == 20 or total >= target.sheet.defence
    shown = f"{natural} ({'better' if net > 0 else 'worse'} of {d20s[0]}, {d20s[1]})" if net else natural
    verdict = "is critically hit." if natural == 20 else "is hit." if hits else "is missed."
    # The sum would give the attacker's bonus away, so it is the GM's alone.
    turn.say(None, f"Attack: {shown} {total - natural:+} = {total} against {target.sheet.defence}.", told="")
    turn.say(target, verdict, told=verdict, by=by)
    return natural if hits else 0


@commands.gm
def strike(turn: Turn, by: Key, targets: Targets, edge: Edge = "") -> None:
    """A foe's standard attack."""
    foe = turn.seen(by, Foe)
    require_conscious(foe)
    sheet = foe.sheet
    if not sheet.damage:
        raise Refusal(f"{foe.name} has no attack yet. Edit the foe to give it one.")
    attack(turn, targets, sheet.damage_now, sheet.bonus, sheet.types, edge, sheet.direct, by=by)
