"""Undoing one entry from under later ones: its steps are struck out, and the rest are played again."""

from msgspec.structs import replace

from combat.rules.hellsgate.steps import ByHand, Called, Debriefed, Ended, LetGo, Rested
from combat.rules.hellsgate.telling import standing
from combat.rules.hellsgate.trail import Replay, trail_key
from combat.rules.rulebook import Step
from combat.rules.table import Table
from combat.rules.turn import Turn


def retract(table: Table, seq: int, changed: tuple[str, ...], only: bool) -> Step | None:
    """A call goes with no question asked, unless others have built on what it did."""
    keys = set(changed)
    concerned = [c for c in table.characters if c.key in keys or trail_key(c.key) in keys]
    replays = [Replay(table.get, character, struck=seq) for character in concerned]
    if not replays or not all(_can_go(replay, seq, only) for replay in replays):
        return None

    def step(turn: Turn) -> None:
        turn.undoes = (seq,)
        for replay in replays:
            character = replay.write(turn)
            sheet = replace(character.sheet, late=tuple(c for c in character.sheet.late if c.seq != seq))
            turn.write(character, sheet)
            if len(replays) == 1 or standing(sheet) != standing(replay.character.sheet):
                words = f"has that undone, and is {standing(sheet)}. What followed is worked out again."
                turn.say(character, words, told="has that undone.")
        if not turn.lines:
            turn.say(None, "That is undone.", told="")

    return step


def _can_go(replay: Replay, seq: int, only: bool) -> bool:
    if any(call.seq == seq for call in replay.character.sheet.late):
        return True
    struck = next((one.step for one in replay.was if one.step.seq == seq), None)
    if only:
        return isinstance(struck, Called | Ended | ByHand | Debriefed | LetGo | Rested)
    return isinstance(struck, Called | Ended) and not replay.upset
