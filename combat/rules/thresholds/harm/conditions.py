"""Putting conditions on a sheet, with what will end them, and taking them off."""

from msgspec.structs import replace

from combat.rules.records import Character
from combat.rules.thresholds.data.move import Impact
from combat.rules.thresholds.sheets import MOST, Body
from combat.rules.thresholds.sheets.lasting import MOST_TOKENS, Lasting
from combat.rules.turn import Turn

STANDARD = ("Vulnerable", "Hidden", "Restrained")


def _named(condition: str) -> str:
    return condition.title() if condition.title() in STANDARD else condition


def holds(sheet: Body, condition: str) -> bool:
    return any(held.casefold() == condition.casefold() for held in sheet.conditions)


def inflict(turn: Turn, character: Character[Body], condition: str, ending: str = "") -> None:
    sheet, name = character.sheet, _named(condition)
    if holds(sheet, name):
        words = f"is already {name}."
    elif sheet.wards_off(name):
        words = f"cannot be {name}."
    elif len(sheet.conditions) >= MOST:
        words = f"has no room for another condition: {name}."
    else:
        turn.update(character, conditions=(*sheet.conditions, name))
        words = f"is {name}.{ending and f' That lasts {ending}.'}"
    turn.say(character, words, told=words)


def _unending(sheet: Body, condition: str) -> tuple[Lasting, ...]:
    """What will end by itself, less this condition."""
    return tuple(filter(None, (one.less(condition) for one in sheet.lasting)))


def give(turn: Turn, key: str, impact: Impact) -> None:
    """A condition that is given with no end, now or earlier, has none."""
    sheet: Body = turn.find(key, Character, "character").sheet
    until = impact.until
    earlier = next((one for one in sheet.lasting if (one.source, one.until) == (impact.source, until)), None)
    tokens = min(MOST_TOKENS, 1 + (earlier.tokens if earlier else 0)) if until.token else 0
    names = [*map(_named, (*impact.conditions, *(until.worse if tokens >= until.worse_at else ())))]
    new = Lasting(conditions=(), until=until, source=impact.source, since=turn.seq, tokens=tokens)
    ends = {name.casefold() for one in sheet.lasting for name in one.conditions}
    if tokens:
        turn.say(turn.find(key, Character, "character"), f"has {new.token_badge}.")
    for name in names:
        holder = turn.find(key, Character, "character")
        if not (tokens and earlier and name in earlier.conditions):
            inflict(turn, holder, name, str(new.ending) if name == names[-1] else "")
        holder = turn.find(key, Character, "character")
        if not until:
            turn.update(holder, lasting=_unending(holder.sheet, name))
        elif holds(holder.sheet, name) and (name.casefold() in ends or not holds(sheet, name)):
            new = replace(new, conditions=(*new.conditions, name))
    if new.conditions:
        others = [one for one in sheet.lasting if not (one == earlier and {*one.conditions} <= {*names})]
        turn.update(turn.find(key, Character, "character"), lasting=(*others, new)[-MOST:])


def lift(turn: Turn, character: Character[Body], condition: str) -> None:
    sheet, name = character.sheet, _named(condition)
    left = tuple(held for held in sheet.conditions if held.casefold() != name.casefold())
    turn.update(character, conditions=left, lasting=_unending(sheet, name))
    if name == "Vulnerable" and sheet.overwhelmed:
        words = "is still Vulnerable, from full Stress."
    else:
        words = f"is {'no longer' if holds(sheet, name) else 'not'} {name}."
    turn.say(character, words, told=words)
