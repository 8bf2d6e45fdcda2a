"""What the GM chooses to put on the table display."""

from combat.rules.commands import Commands
from combat.rules.records import Record
from combat.rules.turn import Turn

commands = Commands()


class Display(Record, frozen=True, kw_only=True):
    kind = "display"
    public = True

    inviting: bool = False


@commands.gm
def show_invitation(turn: Turn, shown: bool = True) -> None:
    """Put the invitation on the TV, or take it off."""
    turn.put(Display(key=Display.kind, inviting=shown))
