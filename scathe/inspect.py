"""`scathe inspect FILE`: show what an import would read, and store nothing."""

import json
import sys
from pathlib import Path

import msgspec

from transfer.reading import MAX_BYTES, Unreadable, read


def inspect(path: Path) -> int:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough for the refusal.
            reading = read(file.read(MAX_BYTES + 1))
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
    print(json.dumps(msgspec.to_builtins(reading.items), indent=2))
    return 0
