"""What a call does to a sheet."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Name, Targets
from combat.rules.hellsgate.call_parser import Call, parse_call, words_of
from combat.rules.hellsgate.sheets import Fighter, HouseRules, LateCall
from combat.rules.receipts import listed
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()
Shout = Annotated[str, Meta(min_length=1, max_length=200)]
Kind = Literal["", "basic", "pummel", "piercing", "rending", "heal", "revive"]
MOST_LATE = 500
# A phone's queue arrives within moments. The ten-count waits this long for the next call in it.
GRACE = 2


class Debriefing(Record, frozen=True, kw_only=True):
    """The latest one."""

    kind = "debriefing"

    at: float = 0


@commands.anyone
def call(
    turn: Turn,
    targets: Targets,
    text: Shout,
    kind: Kind = "",
    effects: Annotated[tuple[Name, ...], Meta(max_length=40)] = (),
) -> None:
    """`text` is the call as shouted. A keypad sends its digits there, and its `kind` and `effects` apart."""
    text = _shouted(text, kind, effects)
    parse_call(text, turn.one(HouseRules).effects)
    characters = [turn.target(key, Fighter) for key in dict.fromkeys(targets)]
    debriefed = turn.made < turn.one(Debriefing).at
    refusals = []
    for character in characters:
        try:
            if debriefed:
                _hold(turn, character, text)
            else:
                land(turn, character, text, turn.made)
        except Refusal as refusal:
            refusals.append(refusal)
            turn.say(character, f"is passed over. {refusal.reason}")
    if len(refusals) == len(characters):
        raise refusals[0]


def _shouted(text: str, kind: Kind, effects: tuple[str, ...]) -> str:
    unsaid = "" if kind in words_of(text) else kind
    if kind in ("heal", "revive"):
        return f"{unsaid.title()} {text}".strip()
    if kind in ("", "basic"):
        # "Basic" is only what a bare number is called.
        unsaid = "basic" if text.isdecimal() else ""
    return " ".join([*text.split(), *filter(None, (unsaid, *effects))])[:200]


def _hold(turn: Turn, character: Character[Fighter], text: str) -> None:
    sheet = character.sheet
    if sheet.departure == "final" or character.soul.lost:
        raise Refusal(f"No call reaches {character.name} ({character.state}).")
    if len(sheet.late) >= MOST_LATE:
        raise Refusal(f"{MOST_LATE} calls on {character.name} already wait for the GM.")
    turn.update(character, late=(*sheet.late, LateCall(text, turn.made)))
    turn.say(character, f"{text}: made before the debriefing, so it waits for the GM.")


def land(turn: Turn, character: Character[Fighter], text: str, made: float) -> None:
    rules = turn.one(HouseRules)
    heard, before = parse_call(text, rules.effects), character.sheet.as_of(made)
    if reason := _cannot(heard, before):
        raise Refusal(f"{character.name} {reason}.")
    reduced = _is_reduced(heard, before, rules)
    after, working = _result(heard, before, reduced)
    after = replace(after.counting(made + rules.ten_count), last_call=text, reduced=reduced)
    if after.status == "unconscious" and turn.now - made > 1:
        after = replace(after, wakes_after=turn.now + GRACE)
    turn.write(character, after)

    if before.hp_now > character.sheet.hp_now:
        turn.say(character, "has woken at 1 HP, after a ten-count.", mood="return")
    lost = before.hp_now - after.hp_now if heard.kind == "damage" else 0
    change = f" HP {before.hp_now} to {after.hp_now}." if after.hp_now != before.hp_now else ""
    turn.say(
        character,
        f"{text}: {working}.{change}",
        told=f"{text}: {'“Reduced”' if reduced else 'taken'}." if character.foe else None,
        mood="hit" if heard.kind == "damage" else "",
        taken=lost,
        stopped=heard.amount - 1 if reduced else 0,
    )


def _cannot(heard: Call, sheet: Fighter) -> str:
    status = sheet.status
    if sheet.departed:
        return "has left this world, and no call reaches them"
    if heard.kind == "revive":
        return "" if status in ("dying", "dead") else "is not dying or dead, so Revive does nothing"
    if status == "dead":
        return "is Dead, and only Revive reaches them"
    if heard.kind == "killing_blow" and status == "conscious":
        return "is conscious, and a Killing Blow needs someone helpless"
    return ""


def _is_reduced(heard: Call, sheet: Fighter, rules: HouseRules) -> bool:
    ignores_armor = heard.piercing or (heard.rending and rules.rending_ignores_armor)
    stoppable = heard.kind == "damage" and sheet.status == "conscious" and not ignores_armor
    return stoppable and 0 < heard.amount <= sheet.armor_rating


def _result(heard: Call, sheet: Fighter, reduced: bool) -> tuple[Fighter, str]:
    """The sheet after a call, and the working for its receipt."""
    if heard.kind == "killing_blow":
        return sheet.killed(), "taken"
    if heard.kind == "revive":
        return sheet.revived(heard.amount), "revived"
    if heard.kind == "heal":
        spare = sheet.hp_now + heard.amount - sheet.hp
        working = f"healed, {spare} to spare" if spare > 0 else "healed"
        return sheet.at_hp(sheet.hp_now + heard.amount), working
    if reduced:
        return sheet.damaged(1, pummel=True), f"Reduced (armor {sheet.armor_rating}) to One Pummel"
    return _taken_as_called(heard, sheet)


def _taken_as_called(heard: Call, sheet: Fighter) -> tuple[Fighter, str]:
    after = sheet.damaged(heard.amount, pummel=heard.pummel)
    working = [_past_armor(heard, sheet)] if heard.amount else []
    if sheet.hp_now - after.hp_now < heard.amount:
        working.append("Pummel stops at 0" if heard.pummel else "one hit stops at -1")
    if heard.effects:
        working.append(f"{listed([*heard.effects])} on them")
        after = replace(after, effects=tuple(dict.fromkeys((*sheet.effects, *heard.effects))))
    return after, "; ".join(working) or "no damage"


def _past_armor(heard: Call, sheet: Fighter) -> str:
    if sheet.status != "conscious":
        return "no armor while down"
    return f"over armor {sheet.armor_rating}" if heard.amount > sheet.armor_rating else "ignores armor"


@commands.anyone
def end_effect(turn: Turn, who: Key, effect: Name) -> None:
    character = turn.own(who, Fighter)
    left = tuple(one for one in character.sheet.effects if one.casefold() != effect.casefold())
    if left == character.sheet.effects:
        raise Refusal(f"{character.name} is not under {effect}.")
    turn.say(turn.update(character, effects=left), f"is rid of {effect}.")
