"""Entering a call, on oneself, on a foe or as a healer."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name, Targets
from combat.rules.hellsgate import late
from combat.rules.hellsgate.call_parser import parse_call, words_of
from combat.rules.hellsgate.sheets import MOST_SHOUTED, Fighter, HouseRules, LateCall, Shout
from combat.rules.hellsgate.steps import Ended
from combat.rules.hellsgate.trail import dated, record
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()
Keyed = Literal["", "basic", "pummel", "piercing", "rending", "heal", "revive"]


@commands.anyone
def call(
    turn: Turn,
    targets: Targets,
    text: Shout,
    kind: Keyed = "",
    effects: Annotated[tuple[Name, ...], Meta(max_length=40)] = (),
    by: Label = "",
    keep: bool = False,
) -> None:
    """`text` is the call as shouted. A keypad sends its digits there, and its `kind` and `effects` apart.

    A player may Heal or Revive another, as their character `by`. A call that does nothing is refused, unless
    it comes late or has `keep`: then it is logged, and counts if calls made before it turn out to allow it.
    """
    rules, text = turn.one(HouseRules), _shouted(text, kind, effects)
    heard = parse_call(text, rules.effects)
    step = late.step_of(LateCall(text, round(turn.made, 3), turn.seq), heard, rules)
    mends = bool(by) and heard.kind in ("heal", "revive")
    seen = [turn.seen(key, Fighter) for key in dict.fromkeys(targets)]
    characters = [c if mends and not c.foe else turn.target(c.key, Fighter) for c in seen]
    healer = turn.own(by, Fighter) if by else None
    reasons = []
    for character in characters:
        if healer and healer.key != character.key and not character.foe:
            # The healer learns nothing of the sheet: not even, by a refusal, that the call did nothing.
            keep = True
            turn.say(healer, f"calls {text} on {character.name}.")
        reasons.append(late.offer(turn, character, step, "" if by == character.key else by))
    # Why a call does nothing to a foe is no more a player's to learn.
    if all(reasons) and not (keep or turn.secret):
        refuse_unless_late(turn, characters[0], reasons[0])


def refuse_unless_late(turn: Turn, character: Character[Fighter], reason: str) -> None:
    """What comes late stays in the log, as nobody is there to read a refusal."""
    if reason and turn.now - turn.made <= 1:
        raise Refusal(f"That does nothing to {character.name}: {reason}.")


def _shouted(text: str, kind: Keyed, effects: tuple[str, ...]) -> str:
    unsaid = "" if kind in words_of(text) else kind
    if kind in ("heal", "revive"):
        return f"{unsaid.title()} {text}".strip()[:MOST_SHOUTED]
    if kind in ("", "basic"):
        # "Basic" is only what a bare number is called.
        unsaid = "basic" if text.isdecimal() else ""
    return " ".join([*text.split(), *filter(None, (unsaid, *effects))])[:MOST_SHOUTED]


@commands.anyone
def end_effect(turn: Turn, who: Key, effect: Name) -> None:
    """End one effect on a sheet."""
    character = turn.own(who, Fighter)
    played = record(turn, character, Ended(**dated(turn), effect=effect))
    refuse_unless_late(turn, character, played.pointless)
    turn.say(character, f"was not under {effect} to end it." if played.pointless else f"is rid of {effect}.")
