"""Strain and recovery without a hit, and how an injury ends: it fades, or it scars."""

from msgspec.structs import replace

from combat.rules.chains.hits import chain_of, living
from combat.rules.chains.sheets import MOST_SCARS, Body, Chain, ScarText
from combat.rules.commands import Commands
from combat.rules.fields import Count, Key, Targets
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()


def _state(character: Character[Body], chain: Chain) -> str:
    if any(chain.id == injury.id for injury in character.sheet.injuries):
        return f"{chain.strain} to mend" if chain.strain else "mended"
    return "broken" if chain.broken else f"{chain.free} of {chain.links} hold"


@commands.anyone
def strain(turn: Turn, who: Key, chain: int, amount: Count = 1) -> None:
    """Mark links of a truth or an injury, with no hit."""
    character = living(turn.own(who, Body))
    before = chain_of(character, chain)
    if amount > before.free:
        raise Refusal(f"“{before.name}” has {counted(before.free, 'free link')}.")
    after = before.strained(amount)
    turn.write(character, character.sheet.with_chain(after))
    taken = amount if before in character.sheet.truths else 0
    turn.say(character, f"strains “{after.name}” by {amount}: {_state(character, after)}.", taken=taken)


@commands.anyone
def recover(turn: Turn, who: Key, chain: int, amount: Count = 1) -> None:
    """Clear links of a truth or an injury, for oneself or an ally."""
    character = living(turn.ally(who, Body))
    before = chain_of(character, chain)
    after = before.strained(-amount)
    turn.write(character, character.sheet.with_chain(after))
    links = counted(before.strain - after.strain, "link")
    turn.say(character, f"recovers {links} of “{after.name}”: {_state(character, after)}.")


@commands.anyone
def recover_truths(turn: Turn, targets: Targets) -> None:
    """Every link of every truth. Injuries mend only link by link."""
    for key in dict.fromkeys(targets):
        character = living(turn.own(key, Body))
        left, total = character.sheet.health
        turn.update(character, truths=character.sheet.restored().truths)
        turn.say(character, f"recovers {counted(total - left, 'link')}: every truth is whole.")


def _scar(turn: Turn, character: Character[Body], description: str) -> None:
    if len(character.sheet.scars) >= MOST_SCARS:
        raise Refusal(f"A sheet holds at most {MOST_SCARS} scars.", "description")
    turn.update(character, scars=(*character.sheet.scars, description))
    turn.say(character, f"bears a scar: {description.rstrip('.')}.", mood="scar")


@commands.anyone
def close_injury(turn: Turn, who: Key, chain: int, scar: bool = False, description: ScarText = "") -> None:
    """End a fully recovered injury: it fades, or leaves a scar."""
    character = living(turn.own(who, Body))
    injury = chain_of(character, chain)
    if injury not in character.sheet.mended:
        raise Refusal(f"“{injury.name}” is not an injury with every link recovered.")
    character = turn.write(character, character.sheet.without(injury))
    if scar:
        _scar(turn, character, description or f"The mark of an old injury ({injury.name})")
    else:
        turn.say(character, f"is rid of the injury “{injury.name}”, which leaves no mark.")


@commands.anyone
def add_scar(turn: Turn, who: Key, description: ScarText) -> None:
    """Write a scar on a sheet."""
    if not description:
        raise Refusal("Say what the scar is.", "description")
    _scar(turn, turn.own(who, Body), description)


@commands.anyone
def describe_scar(turn: Turn, who: Key, scar: Count, description: ScarText) -> None:
    """Scars count from 1. One with no description is taken off the sheet."""
    character = turn.own(who, Body)
    scars = list(character.sheet.scars)
    if scar > len(scars):
        raise Refusal(f"{character.name} has no such scar.")
    old, scars[scar - 1] = scars[scar - 1], description
    turn.write(character, replace(character.sheet, scars=tuple(filter(None, scars))))
    words = f"tells of a scar: {description}" if description else f"loses a scar: {old}"
    turn.say(character, f"{words.rstrip('.')}.")
