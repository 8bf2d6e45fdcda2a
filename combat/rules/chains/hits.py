"""Dealing a hit, and the owner's choice of the truth that takes it."""

from msgspec.structs import replace

from combat.rules.amounts import rolled
from combat.rules.chains.damage import Blow, Outcome
from combat.rules.chains.scale import DamageType
from combat.rules.chains.sheets import MOST_WOUNDS, Body, Chain, Hit
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Roll, Targets
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()


def living(character: Character[Body]) -> Character[Body]:
    if character.status != "conscious":
        raise Refusal(f"{character.name} is dead.")
    return character


def chain_of(character: Character[Body], chain: int) -> Chain:
    for found in (*character.sheet.truths, *character.sheet.injuries):
        if found.id == chain:
            return found
    raise Refusal(f"{character.name} has no such truth or injury.")


def usable_truth(character: Character[Body], chain: int) -> Chain:
    truth = chain_of(character, chain)
    if truth not in character.sheet.truths:
        raise Refusal(f"“{truth.name}” is an injury. Choose a truth.")
    if truth.broken:
        raise Refusal(f"“{truth.name}” is broken, and of no use until a link is recovered.")
    return truth


def require_room(character: Character[Body]) -> None:
    if len(character.sheet.injuries) + len(character.sheet.waiting) >= MOST_WOUNDS:
        raise Refusal(f"{character.name} has {MOST_WOUNDS} injuries and waiting hits. Clear some first.")


@commands.anyone
def hit(turn: Turn, targets: Targets, amount: Roll, type: DamageType = "crush", by: Label = "") -> None:
    """Deal damage of one type. Each owner then picks the truth that takes it."""
    attacker = turn.attacker(by, Body)
    dealt = Hit(seq=turn.seq, damage=rolled(turn, amount), type=type, by=attacker)
    for key in dict.fromkeys(targets):
        target = living(turn.target(key, Body))
        require_room(target)
        blow = Blow(target.sheet, dealt)
        turn.update(target, waiting=(*target.sheet.waiting, dealt))
        if target.sheet.waiting:
            turn.say(
                target, f"{blow.sums}. It waits its turn.", told=_told(target, "is struck."), by=attacker
            )
        elif len(outcomes := blow.outcomes) > 1:
            turn.say(target, f"{blow.sums}. {_odds(outcomes)}", told=_told(target, "is struck."), by=attacker)


def _odds(outcomes: list[Outcome]) -> str:
    holding = sum(not outcome.truth.broken for outcome in outcomes if outcome.truth)
    if holding:
        return f"Choosing: {holding} of {len(outcomes)} truths would hold."
    return f"Choosing: any truth would break{' and leave an injury' if outcomes[0].injury else ''}."


def _told(character: Character[Body], words: str) -> str | None:
    """Players read a hero's receipt in full, and of a foe's only these words."""
    return words if character.foe else None


def first_blow(sheet: Body) -> Blow:
    """The oldest waiting hit, against the sheet with that hit no longer waiting."""
    return Blow(replace(sheet, waiting=sheet.waiting[1:]), sheet.waiting[0])


def land(turn: Turn, target: Character[Body], blow: Blow, outcome: Outcome) -> Character[Body]:
    if outcome.truth:
        why = "" if len(blow.sheet.unbroken) > 1 else ", the only unbroken truth,"
        result = f"“{outcome.truth.name}”{why} takes {outcome.strain} and {outcome.words}."
    elif outcome.injury:
        result = f"No truth is left to take it: an injury of {counted(outcome.injury, 'link')}."
    else:
        result = "No strain."
    turn.say(
        target,
        f"{blow.sums}. {result}",
        told=_told(target, "feels the blow." if blow.damage else "is unharmed."),
        by=blow.hit.by,
        mood="hit",
        taken=outcome.strain,
        stopped=blow.stopped,
    )
    return turn.write(target, outcome.sheet)


@commands.anyone
def answer(turn: Turn, who: Key, prompt: int, truth: int) -> None:
    """Pick the truth that takes the waiting hit."""
    character = turn.own(who, Body)
    waiting = character.sheet.waiting
    if not waiting or waiting[0].seq != prompt:
        raise Refusal(f"That hit on {character.name} is no longer waiting: it was answered or undone.")
    turn.cause = prompt
    blow = first_blow(character.sheet)
    land(turn, character, blow, blow.on(usable_truth(character, truth)))
