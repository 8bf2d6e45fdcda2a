"""What Foundry would add to an actor's numbers, and the import does not."""

import re
from collections.abc import Iterator, Sequence

from .. import cells
from .nodes import dig, each


def not_applied(actor: object, items: Sequence[object]) -> Iterator[str]:
    # An effect that does not transfer is one that the item puts on a target.
    carried = [effect for item in items for effect in each(item, "effects") if dig(effect, "transfer")]
    for effect in (*each(actor, "effects"), *carried):
        changes = each(effect, "system.changes") or each(effect, "changes")
        if changes and not dig(effect, "disabled"):
            yield f"{cells.excerpt(dig(effect, 'name'))} ({', '.join(map(_change, changes))})"
    for damage in ("physical", "magical"):
        for defence in ("resistance", "immunity", "reduction"):
            if amount := dig(actor, f"system.resistance.{damage}.{defence}"):
                yield f"{damage} {defence}" + ("" if amount is True else f" {cells.excerpt(amount)}")


def _change(change: object) -> str:
    path = cells.line(dig(change, "key") or dig(change, "type")).removeprefix("system.")
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|\.", " ", path.removesuffix(".value")).lower()
    return f"{words}: {cells.excerpt(dig(change, 'value'))}"
