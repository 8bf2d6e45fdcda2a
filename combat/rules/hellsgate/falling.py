"""Going down and getting up: the ten-count, chosen True Death, and debriefing."""

from typing import Any

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key
from combat.rules.hellsgate.calls import Debriefing, land
from combat.rules.hellsgate.sheets import Fighter
from combat.rules.receipts import Mood, counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.spirit.souls import ensoul
from combat.rules.turn import Turn

commands = Commands()
_NEWS: dict[str, tuple[str, Mood]] = {
    "conscious": ("is conscious again.", "return"),
    "unconscious": ("is Unconscious, for a ten-count.", "fall"),
    "dying": ("is Dying.", "fall"),
    "dead": ("is Dead.", "death"),
}


def settle(turn: Turn) -> None:
    """Whatever changed a sheet, a ten-count starts at 0 HP and a new state is announced."""
    for character in turn.changed_characters(Fighter):
        sheet = character.sheet.counting(turn.made + turn.options.ten_count)
        turn.write(character, sheet)
        before = turn.before.get(character.key)
        if not isinstance(before, Character) or before.sheet.status == sheet.status or sheet.departed:
            continue
        text, mood = _NEWS[sheet.status]
        if not any(line.about == character.key and line.mood == mood for line in turn.lines):
            # A foe's death is no loss to the party, and whoever dealt it may still undo it.
            turn.say(character, text, told=text, mood="" if character.foe else mood)


def elapse(turn: Turn, character: Character[Any]) -> None:
    turn.update(character, hp_now=1)
    turn.say(character, "wakes at 1 HP, after a ten-count.", told="gets up again.", mood="return")


@commands.anyone
def true_death(turn: Turn, who: Key) -> None:
    character = turn.own(who, Fighter)
    if character.foe or character.status not in ("unconscious", "dying", "dead"):
        raise Refusal("Only one of the party who is Unconscious, Dying or Dead may choose True Death.")
    turn.say(turn.write(character, character.sheet.banished()), "lets go.")


def doomed(character: Character[Fighter]) -> bool:
    """Whether a debriefing would take them."""
    return character.status in ("dying", "dead") and not character.foe


def _debriefed(character: Character[Fighter]) -> Fighter:
    sheet = replace(character.sheet, effects=(), last_call="", reduced=False)
    if doomed(character):
        return replace(sheet, departure="debriefing")
    return sheet.killed() if character.status == "dying" else sheet


@commands.gm
def debrief(turn: Turn) -> None:
    everyone = list(turn.table.characters)
    turn.put(Debriefing(key=Debriefing.kind, at=turn.now))
    taken = sum(map(doomed, everyone))
    turn.say(None, f"Debriefing. Every effect ends, and True Death takes {taken or 'nobody'}.")
    for character in everyone:
        turn.write(character, _debriefed(character))


@commands.gm
def late_calls(turn: Turn, who: Key, accept: bool) -> None:
    """Accepted, they land as they would have before the debriefing, which then applies to them afresh."""
    character = turn.seen(who, Fighter)
    late = character.sheet.late
    if not late:
        raise Refusal(f"No call on {character.name} is waiting.")
    character = turn.update(character, late=())
    turn.say(character, f"has {counted(len(late), 'late call')} {'accepted' if accept else 'set aside'}.")
    if not accept:
        return
    soul, effects, fallen_since = character.soul, character.sheet.effects, doomed(character)
    taken = character.sheet.departure == "debriefing" and not soul.lost
    if taken:
        character = turn.update(character, departure="")
        ensoul(turn, character, last_day=None, deaths=max(0, soul.deaths - 1))
    for one in late:
        try:
            land(turn, turn.seen(who, Fighter), one.text, one.made)
        except Refusal as refusal:
            turn.say(character, f"{one.text}: passed over. {refusal.reason}")
    character = turn.seen(who, Fighter)
    # What has happened after the debriefing is not for it to end.
    sheet = character.sheet if fallen_since else _debriefed(character)
    character = turn.write(character, replace(sheet, effects=effects))
    if taken and character.sheet.departed:
        turn.say(turn.put(replace(character, soul=soul)), "stays in True Death.")
