"""A whole campaign as one JSON file: its log, with each record as each entry left it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins
from msgspec.json import encode

from combat.history import log, versions
from combat.history.entries import Entry
from combat.models import LogEntry, Version
from combat.screens.view import Scene
from transfer.files.document import heading
from transfer.streams import Chunks, breather

BATCH = 100
# These mean something only on the server that wrote them.
LOCAL = ("command", "seat", "seating")


def batches(campaign: str, last: int) -> Iterator[list[Entry]]:
    """The log is append-only, so what lies up to a seq stays one whole while play goes on."""
    breathe = breather()
    for start in range(0, last, BATCH):
        rows = LogEntry.objects.filter(campaign=campaign, seq__gt=start, seq__lte=min(last, start + BATCH))
        yield log.decoded(rows.order_by("seq"))
        breathe()


def campaign_file(campaign: str, scene: Scene) -> Chunks:
    head = heading("campaign", scene.book) | {"campaign": scene.seating.name, "entries": scene.seq}
    yield encode(head)[:-1] + b',"log":['
    relied_on = defaultdict(list)
    marked = Version.objects.filter(campaign=campaign, state=Version.RELIED_ON)
    for key, seq in marked.values_list("key", "seq"):
        relied_on[seq].append(key)
    comma = b"\n"
    for entries in batches(campaign, scene.seq):
        keys = {key for entry in entries for key in entry.changed}
        found = versions.of(campaign, scene.book, dict.fromkeys(keys, (entries[0].seq - 1, entries[-1].seq)))
        states = {(key, seq): record for key, own in found.items() for seq, record in own.items()}
        yield comma + b",\n".join(encode(_item(entry, states, relied_on[entry.seq])) for entry in entries)
        comma = b",\n"
    yield b"\n]}\n"


def _item(entry: Entry, states: dict[tuple[str, int], Any], relied_on: list[str]) -> dict[str, Any]:
    item = {name: value for name, value in to_builtins(entry).items() if name not in LOCAL}
    item["changed"] = {key: states[key, entry.seq] for key in entry.changed}
    return item | {"relied_on": sorted(relied_on)} if relied_on else item
