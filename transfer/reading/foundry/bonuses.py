"""What Foundry would add to an actor's numbers, and the import does not."""

import re
from collections.abc import Iterator, Sequence

from combat.rules.imports.items import FeatureText
from transfer.reading import cells
from transfer.reading.foundry.nodes import dig, each

_TYPES = ("physical", "magical")


def defences(system: object, defence: str) -> list[str]:
    return [damage for damage in _TYPES if dig(system, f"resistance.{damage}.{defence}")]


def not_applied(actor: object, items: Sequence[object]) -> Iterator[FeatureText]:
    # An effect that does not transfer is one that the item puts on a target.
    carried = [effect for item in items for effect in each(item, "effects") if dig(effect, "transfer")]
    for effect in (*each(actor, "effects"), *carried):
        changes = each(effect, "system.changes") or each(effect, "changes")
        if changes and not dig(effect, "disabled"):
            yield FeatureText(cells.excerpt(dig(effect, "name")), ", ".join(map(_change, changes)))
    for damage in _TYPES:
        if amount := dig(actor, f"system.resistance.{damage}.reduction"):
            yield FeatureText("Reduction", f"{damage}: {cells.excerpt(amount)}")


def _change(change: object) -> str:
    path = cells.line(dig(change, "key") or dig(change, "type")).removeprefix("system.")
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|\.", " ", path.removesuffix(".value")).lower()
    return f"{words}: {cells.excerpt(dig(change, 'value'))}"
