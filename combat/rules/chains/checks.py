"""Checks on a pool of d6, and the perils that give them an Edge or a Curse."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from combat.rules.chains.hits import living, usable_truth
from combat.rules.chains.pools import MOST_DICE, Pool
from combat.rules.chains.scale import Step
from combat.rules.chains.sheets import MOST_PERILS, Body, Peril
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name, Targets
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()
Dice = Annotated[int, Meta(ge=0, le=MOST_DICE)]
MEANINGS = {
    "immune": "Immune: no roll is needed.",
    "edge": "Resistant: the roll gains an Edge.",
    "plain": "A plain roll.",
    "curse": "Vulnerable: the roll bears a Curse.",
    "exposed": "Exposed: it fails unless someone comes to the rescue.",
}


class Result(NamedTuple):
    headline: str
    working: str = ""
    faces: tuple[int, ...] = ()


def _tell(turn: Turn, character: Character[Body], deed: str, result: Result) -> None:
    words = f"{deed}: {result.headline} {result.working}".strip()
    turn.say(character, words, mood="roll", dice=() if character.foe else result.faces)


def _pool(character: Character[Body], skill: str, ranks: int, edges: int, curses: int) -> Pool:
    if not skill:
        return Pool(ranks, edges, curses)
    if ranks:
        raise Refusal("A roll takes its dice from a skill or from a pool, and not from both.", "pool")
    if not (found := character.sheet.skill(skill)):
        raise Refusal(f"{character.name} has no ranks in {skill}.")
    return Pool(found.ranks, edges, curses, found.name)


def _rolled(turn: Turn, pool: Pool) -> Result:
    # Against a foe, how many dice it takes is a secret until they are rolled.
    if turn.cup.typed not in (0, pool.thrown) and not turn.secret:
        takes = counted(pool.thrown, "die", "dice")
        raise Refusal(f"With its Edges and Curses, this roll takes {takes}.", "dice")
    faces = [turn.cup.roll(6) for _ in range(pool.thrown)]
    return Result(f"{pool.read(faces)}.", f"{pool.terms}: {' '.join(map(str, faces))}.", tuple(faces))


def _resisted(turn: Turn, step: Step, pool: Pool) -> Result:
    return Result(MEANINGS[step.peril]) if step.certain else _rolled(turn, pool.resisting(step))


def _inflicted(turn: Turn, step: Step, pool: Pool) -> Result:
    if step is Step.IMMUNE:
        return Result("It cannot touch them, so there is no roll.")
    if step is Step.RUINOUS:
        return Result("It succeeds with no roll.")
    return _rolled(turn, pool.inflicting(step))


@commands.anyone
def check(
    turn: Turn,
    who: Key,
    pool: Dice = 0,
    edges: Dice = 0,
    curses: Dice = 0,
    truth: int = 0,
    peril: Label = "",
    against: Label = "",
    skill: Label = "",
) -> None:
    """Roll the ranks of a `skill`, or a `pool` of that many dice.

    With a peril, it is a roll to resist or recover from it, or to turn it `against` someone else.
    """
    character = living(turn.own(who, Body))
    dice = _pool(character, skill, pool, edges, curses)
    drawing = f", drawing on “{usable_truth(character, truth).name}”" if truth else ""
    peril = peril.lower()
    if against:
        if not peril:
            raise Refusal("Choose the peril that is turned on them.", "peril")
        target = living(turn.seen(against, Body))
        if target.foe and not turn.actor.gm:
            turn.attacker(who, Body)
            turn.secret = True
            turn.cup.keep_for([6] * turn.cup.typed)
        deed = f"turns {peril} on {'something unseen' if target.hidden else target.name}"
        step = target.sheet.step(peril)
        result = _inflicted(turn, step, dice)
        if target.foe:
            turn.say(target, f"is {step.towards(peril)} {peril}.")
        elif character.foe:
            # Players read nothing of a foe's roll, so its outcome is said of the hero.
            outcome = f"the foe rolls a {result.headline}" if result.faces else result.headline.lower()
            turn.say(target, f"is beset by {peril}: {outcome}", by=who, mood="roll")
    else:
        deed = f"rolls against {peril}" if peril else "makes a check"
        result = _resisted(turn, character.sheet.step(peril), dice)
    _tell(turn, character, f"{deed}{drawing}", result)


@commands.anyone
def peril(turn: Turn, targets: Targets, name: Name) -> None:
    """Say what a peril means for each of them. A hero is then asked to face it."""
    name = name.lower()
    for key in dict.fromkeys(targets):
        character = living(turn.own(key, Body))
        step, facing = character.sheet.step(name), character.sheet.facing
        turn.say(character, f"faces {name}. {MEANINGS[step.peril]}")
        if character.foe or step is Step.IMMUNE or any(faced.name == name for faced in facing):
            continue
        if len(facing) >= MOST_PERILS:
            raise Refusal(f"{character.name} already faces {MOST_PERILS} perils.")
        turn.update(character, facing=(*facing, Peril(seq=turn.seq, name=name)))


def _answering(turn: Turn, who: str, prompt: int) -> tuple[Character[Body], str, Step]:
    character = turn.own(who, Body)
    facing = character.sheet.facing
    if not facing or facing[0].seq != prompt:
        raise Refusal(f"{character.name} no longer faces that peril: it was answered or undone.")
    turn.cause = prompt
    return turn.update(character, facing=facing[1:]), facing[0].name, character.sheet.step(facing[0].name)


@commands.anyone
def face(
    turn: Turn, who: Key, prompt: int, pool: Dice = 0, edges: Dice = 0, curses: Dice = 0, skill: Label = ""
) -> None:
    """Roll a `skill` or a `pool` against the peril that waits, with its Edge or Curse counted."""
    character, name, step = _answering(turn, who, prompt)
    if step is Step.RUINOUS:
        turn.say(character, f"is overwhelmed by {name}.", mood="roll")
    else:
        dice = _pool(character, skill, pool, edges, curses)
        _tell(turn, character, f"rolls against {name}", _resisted(turn, step, dice))


@commands.anyone
def escape(turn: Turn, who: Key, prompt: int) -> None:
    """The peril passes with no roll, as when someone saves them from it."""
    character, name, _ = _answering(turn, who, prompt)
    turn.say(character, f"is saved from {name}.")
