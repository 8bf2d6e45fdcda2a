"""Searching the whole log. Words are looked for in what the viewer may read, so a search finds no secret."""

import unicodedata

from combat.history import log
from combat.history.entries import Entry
from combat.screens import visibility
from combat.screens.view import Scene
from combat.screens.visibility import Viewer

# The entries that one request reads. The page asks for the next stretch by itself.
STRETCH = 1000
LONGEST_QUERY = 200


def _plain(text: str) -> str:
    """As people type it: with no case or accents, and a straight apostrophe."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("’", "'"))
    return letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c))


def search(campaign: str, scene: Scene, viewer: Viewer, query: str, up_to: int) -> log.Page:
    """The entries that hold every word, from one stretch of the log that ends at `up_to`."""
    words = _plain(query[:LONGEST_QUERY]).split()

    def matches(entry: Entry) -> bool:
        receipt = visibility.receipt(entry, viewer, scene.table)
        text = _plain(" ".join(f"{s.name} {s.text} {s.by}" for s in receipt.lines)) if receipt else ""
        return bool(text) and all(word in text for word in words)

    after = max(0, up_to - STRETCH)
    entries, undone = log.between(campaign, after, up_to)
    found = [entry for entry in reversed(entries) if matches(entry)]
    return log.Page(found[: log.PAGE], undone, found[log.PAGE].seq if len(found) > log.PAGE else after)
