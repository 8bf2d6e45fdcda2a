"""Calls that arrive late: they take their place, unless that upsets what others have built on."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from combat.rules.commands import Commands
from combat.rules.fields import Key
from combat.rules.hellsgate.call_parser import Call, parse_call
from combat.rules.hellsgate.sheets import MOST_LATE, Fighter, HouseRules, LateCall
from combat.rules.hellsgate.steps import AtGate, Called, Debriefed
from combat.rules.hellsgate.telling import standing, tell
from combat.rules.hellsgate.trail import Find, Played, Replay
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()


def step_of(call: LateCall, heard: Call, rules: HouseRules) -> Called:
    return Called(
        seq=call.seq,
        made=call.made,
        count=rules.ten_count,
        text=call.text,
        kind=heard.reckoned_as(rules.rending_ignores_armor),
        amount=heard.amount,
        effects=heard.effects,
    )


def _waiting(sheet: Fighter, rules: HouseRules) -> list[Called]:
    def heard(text: str) -> Call:
        try:
            return parse_call(text, rules.effects)
        except Refusal:
            # Its effect has been struck from the house rules while it waited.
            return Call()

    meanings = {text: heard(text) for text in {call.text for call in sheet.late}}
    return [step_of(call, meanings[call.text], rules) for call in sheet.late]


def _held(steps: Iterable[Called]) -> tuple[LateCall, ...]:
    return tuple(LateCall(step.text, step.made, step.seq) for step in sorted(steps, key=lambda s: s.made))


def offer(turn: Turn, character: Character[Fighter], step: Called, by: str = "") -> str:
    """Land a call, with any that wait, or hold it for the GM. Returns why it did nothing, if so."""
    steps = [*_waiting(character.sheet, turn.one(HouseRules)), step]
    replay = Replay(turn.get, character, steps)
    if not (upset := replay.upset):
        _land(turn, replay, by)
        return replay.of(step).pointless
    if len(steps) > MOST_LATE:
        raise Refusal(f"{MOST_LATE} calls on {character.name} already wait for the GM.")
    turn.update(character, late=_held(steps))
    why = f"It would change {_built(upset)}" if step.made < upset.step.made else "An earlier one waits"
    turn.say(character, f"has a call waiting for the GM: {step.text}. {why}.", by=by)
    return ""


def _built(upset: Played) -> str:
    if isinstance(upset.step, AtGate):
        return "whether they could stand at a Gate"
    return "whom the debriefing took" if isinstance(upset.step, Debriefed) else "their True Death"


def _land(turn: Turn, replay: Replay, by: str = "") -> None:
    character = turn.update(replay.write(turn), late=())
    tell(turn, character, replay, by)


def _after(upset: Played | None, steps: Sequence[Called]) -> list[Called]:
    return [step for step in steps if upset and step.made >= upset.step.made]


class Dispute(NamedTuple):
    """What the marshal chooses between."""

    over: str
    accepted: str
    set_aside: str


def dispute(find: Find, character: Character[Fighter], rules: HouseRules) -> Dispute:
    steps = _waiting(character.sheet, rules)
    accepted = Replay(find, character, steps)
    set_aside = Replay(find, character, _after(accepted.upset, steps))
    over = _built(accepted.upset) if accepted.upset else "their sheet"
    return Dispute(over, standing(accepted.result), standing(set_aside.result))


@commands.gm
def late_calls(turn: Turn, who: Key, accept: bool, seen: Annotated[int, Meta(ge=1)] | None = None) -> None:
    """Accept the calls that wait, each in its place, or set aside those that upset what came after.

    With `seen`, it is refused unless that many are waiting.
    """
    character = turn.seen(who, Fighter)
    steps = _waiting(character.sheet, turn.one(HouseRules))
    if not steps:
        raise Refusal(f"No call on {character.name} is waiting.")
    if seen not in (None, len(steps)):
        raise Refusal(f"The calls that wait on {character.name} have changed. Look again, and choose.")
    replay = Replay(turn.get, character, steps)
    if accept:
        turn.say(character, f"has {counted(len(steps), 'late call')} accepted.")
        return _land(turn, replay)
    later = _after(replay.upset, steps)
    turn.say(character, f"has {counted(len(steps) - len(later), 'late call')} set aside.")
    return _land(turn, Replay(turn.get, character, later))
