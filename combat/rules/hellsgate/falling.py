"""Going down and getting up: the ten-count, chosen True Death, debriefing, and a fresh start."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import MOST_CHARACTERS, Key, Label
from combat.rules.hellsgate.calls import refuse_unless_late
from combat.rules.hellsgate.outcomes import WAKING_HP
from combat.rules.hellsgate.sheets import Fighter
from combat.rules.hellsgate.steps import AnyStep, AtGate, Debriefed, LetGo, Reminded, Rested, Ruled
from combat.rules.hellsgate.trail import Debriefing, dated, forget, record, trail_key
from combat.rules.receipts import Mood, counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.spirit.records import Gate
from combat.rules.turn import Turn

commands = Commands()
Listed = Annotated[tuple[Key, ...], Meta(max_length=MOST_CHARACTERS)]
# For each state from which True Death may be chosen.
ADVICE = {
    "unconscious": "Any damage but Pummel leaves you Dying.",
    "dying": "You need healing or Revive before the debriefing. Dead at −{total}.",
    "dead": "Only Revive helps now, until the debriefing.",
}
_NEWS: dict[str, tuple[str, Mood]] = {
    "conscious": ("is conscious again.", "return"),
    "unconscious": ("is Unconscious, for a ten-count.", "fall"),
    "dying": ("is Dying.", "fall"),
    "dead": ("is Dead.", "death"),
}


def settle(turn: Turn) -> None:
    """Whatever changed a sheet, its trail follows, a ten-count starts at 0 HP and a new state is told."""
    for key, now in list(turn.changes.items()):
        before = turn.before.get(key)
        if isinstance(now, Gate):
            _note_who_stands(turn, now, before if isinstance(before, Gate) else None)
        elif isinstance(before, Character) and not now:
            forget(turn, key)
        elif isinstance(before, Character) and isinstance(now, Character):
            _note_ruling(turn, now, before.sheet)
    for character in turn.changed_characters(Fighter):
        sheet = character.sheet.counting(turn.made + turn.options.ten_count)
        turn.write(character, sheet)
        before = turn.before.get(character.key)
        if not isinstance(before, Character) or sheet.departed:
            continue
        text, mood = _NEWS[sheet.status]
        said = any(line.about == character.key and line.mood == mood for line in turn.lines)
        if before.sheet.status != sheet.status and not said:
            # A foe's death is no loss to the party, and whoever dealt it may still undo it.
            turn.say(character, text, told=text, mood="" if character.foe else mood)


def _note_ruling(turn: Turn, character: Character[Fighter], old: Fighter) -> None:
    """Shared rules write to a sheet directly. What they did becomes a step, like any other."""
    sheet = character.sheet
    if sheet == old or trail_key(character.key) in turn.changes:
        return
    when: dict[str, Any] = dated(turn) | {"made": round(turn.now, 3)}
    rulings = (Ruled(**when, fate=fate) for fate in ("killed", "banished", "restored"))
    step: AnyStep | None = next((ruling for ruling in rulings if ruling.on(old) == sheet), None)
    if step := Reminded(**when, hp=sheet.harm) if sheet.harm else step:
        record(turn, replace(character, sheet=replace(old, late=sheet.late)), step)


def _note_who_stands(turn: Turn, gate: Gate, before: Gate | None) -> None:
    known = {before.cleric, *before.targets} if before else set()
    for key in dict.fromkeys((gate.cleric, *gate.targets)):
        if key not in known:
            record(turn, turn.seen(key, Fighter), AtGate(**dated(turn)))


def elapse(turn: Turn, character: Character[Any]) -> None:
    turn.update(character, hp_now=WAKING_HP)
    turn.say(character, f"wakes at {WAKING_HP} HP, after a ten-count.", told="gets up again.", mood="return")


@commands.anyone
def true_death(turn: Turn, who: Key) -> None:
    """One of the party who is Unconscious, Dying or Dead chooses True Death."""
    character = turn.own(who, Fighter)
    if character.foe:
        raise Refusal("A foe has no True Death.")
    played = record(turn, character, LetGo(**dated(turn)))
    refuse_unless_late(turn, character, played.pointless)
    turn.say(character, f"holds on after all: {played.pointless}." if played.pointless else "lets go.")


@commands.gm
def debrief(turn: Turn, taking: Listed | None = None) -> None:
    """End every effect, and send the party's Dying and Dead to True Death.

    With `taking`, it is refused unless those are exactly the ones whom it would take.
    """
    everyone, when = list(turn.table.characters), dated(turn)
    turn.put(Debriefing(key=Debriefing.kind, at=when["made"]))
    taken = {c.key for c in everyone if record(turn, c, Debriefed(**when, foe=c.foe)).departs}
    doomed = {c.key for c in everyone if c.sheet.doomed and not c.foe}
    if taking is not None and not set(taking) == taken == doomed:
        raise Refusal("No debriefing was held: who is Dying or Dead has changed. Look at the list again.")
    turn.say(None, f"Debriefing. Every effect ends, and True Death takes {len(taken) or 'nobody'}.")


@commands.gm
def restore(turn: Turn, team: Label = "") -> None:
    """Bring the party, or one team, back to full HP with no effects. True Death is not undone."""
    chosen = [c for c in turn.party(Fighter) if not team or c.sheet.team.casefold() == team.casefold()]
    if not chosen:
        raise Refusal(f"There is nobody{f' in {team}' if team else ''} to restore.", "team")
    restored = sum(not record(turn, c, Rested(**dated(turn))).pointless for c in chosen)
    words = f"{team or 'Everyone'} is restored. {counted(restored, 'sheet')} at full HP, with no effects."
    turn.say(None, words, mood="rest", parties=tuple(c.key for c in chosen))
