"""The marshal's message to every phone."""

from typing import Annotated

from msgspec import Meta

from combat.rules.commands import Commands
from combat.rules.records import Record
from combat.rules.turn import Turn

commands = Commands()
Message = Annotated[str, Meta(max_length=200)]


class Notice(Record, frozen=True, kw_only=True):
    """It stays up, so that a phone with no signal gets it later."""

    kind = "notice"
    public = True

    text: Message = ""
    # Tells the same words, sent again, from those that a player has already put away.
    seq: int = 0


@commands.gm
def announce(turn: Turn, text: Message = "") -> None:
    """Show a message on every phone, in place of the last. With no text, take that one down."""
    turn.put(Notice(key=Notice.kind, text=text, seq=turn.seq))
    turn.say(None, f"A message to every phone. {text}" if text else "The message is taken down.")
