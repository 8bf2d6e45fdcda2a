"""`scathe inspect FILE`: show what an import would read, and store nothing."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec

from combat.rules.imports.items import Item, Kind
from combat.rules.thresholds.reading.reader import read_features
from combat.rules.thresholds.wording.move_facts import facts
from transfer.reading import MAX_PDF_BYTES, Unreadable, read


def _shown(item: Item) -> dict[str, Any]:
    """With a `move` on each feature that does something, whether it is the row's own or its gear's."""
    shown: dict[str, Any] = msgspec.to_builtins(item)
    gear = [(item.armor, shown.get("armor")), *zip(item.weapons, shown.get("weapons", ()), strict=True)]
    for holder, fields in ((item, shown), *gear):
        for one, feature in (
            zip(holder.features, fields.get("features", ()), strict=True) if holder and fields else ()
        ):
            del feature["actions"]
            foe = item.kind in (Kind.FOE, Kind.PLACE)
            first, *others = read_features(one.name, one.text, foe=foe, kind=one.form, actions=one.actions)
            if others:
                feature["options"] = [
                    {"name": f.name, "move": facts(f.move)} for f in (first, *others) if f.move
                ]
            if first.move and (foe or not others):
                feature["move"] = facts(first.move)
    return shown


def inspect(path: Path, kind: str | None = None) -> int:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough for the refusal.
            reading = read(file.read(MAX_PDF_BYTES + 1), kind=Kind(kind) if kind else None)
    except OSError as error:
        print(f"{path}: {error.strerror}.", file=sys.stderr)
        return 1
    except Unreadable as cause:
        print(f"{path}: {cause}", file=sys.stderr)
        return 1

    for remark in (*reading.rejected, *reading.notes):
        print(remark, file=sys.stderr)
    if reading.unknown_columns:
        names = ", ".join(column.name for column in reading.unknown_columns)
        print(f"Columns not read: {names}.", file=sys.stderr)
    if not reading.items:
        print(f"{path}: No row could be used.", file=sys.stderr)
        return 1
    # ASCII escapes keep the output valid JSON in any console's encoding.
    print(json.dumps([_shown(item) for item in reading.items], indent=2))
    return 0
