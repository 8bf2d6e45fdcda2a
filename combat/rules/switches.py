"""Setting a campaign's house rules."""

from typing import Any

from msgspec import to_builtins

from combat.rules.commands import Commands, checked
from combat.rules.receipts import listed
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()


@commands.gm
def set_switches(turn: Turn, switches: dict[str, Any]) -> None:
    """Set house rules by name. Those left out stay as they are."""
    known = {switch.name: switch for switch in turn.book.options.switches()}
    for name in switches.keys() - known.keys():
        raise Refusal(f"{turn.book.title} has no switch called “{name[:40]}”.")
    before = turn.options
    try:
        after = turn.put(checked(to_builtins(before) | switches, turn.book.options))
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"switches.{refusal.field}") from None
    changed = [
        f"{switch.title} {_spoken(getattr(after, name))}"
        for name, switch in known.items()
        if getattr(after, name) != getattr(before, name)
    ]
    if changed:
        turn.say(None, f"House rules: {listed(changed)}.")


def _spoken(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"set to {', '.join(value) if isinstance(value, tuple) else value}"
