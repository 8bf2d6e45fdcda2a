"""Finding a rulebook's import mapping, and naming an item's fields as the review does."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from combat.rules.imports.builder import BookMapping, Builder
from combat.rules.imports.items import Item, Kind
from combat.rules.library import SavedFoe, Setting
from combat.rules.records import Sheet
from combat.rules.rulebook import Rulebook
from transfer.reading import FIELDS, Unreadable

NOUNS = {
    "character": "characters",
    "foe": "foes",
    "place": "places",
    "armor": "armors",
    "weapon": "weapons",
    "class": "classes",
    "card": "cards",
    "encounter": "encounters",
}
# The kind of record that each kind of item becomes.
KINDS = {kind: kind.value for kind in Kind} | {Kind.FOE: SavedFoe.kind, Kind.PLACE: Setting.kind}
LABELS = {field.name: field.label.partition(" (")[0] for field in FIELDS}
# The builder finds these a place in every rulebook.
_ALWAYS_READ = "kind name tier role class_name player team notes features deity undead state soul_marks"


@cache
def mapping_for(book: Rulebook) -> BookMapping:
    package = f"combat.rules.{book.key}"
    if not (find_spec(package) and find_spec(f"{package}.importing")):
        raise Unreadable(f"{book.title} campaigns cannot import files. Add characters and foes by hand.")
    mapping: BookMapping = import_module(f"{package}.importing").MAPPING
    return mapping


def roster_cells(book: Rulebook, sheet: Sheet) -> dict[str, Any]:
    try:
        return mapping_for(book).roster_cells(sheet)
    except Unreadable:
        return {}


def remarks_of(builder: Builder) -> str:
    assumed = ", ".join(LABELS[name] for name in builder.assumed)
    return " ".join(filter(None, [assumed and f"Not in the file, so assumed: {assumed}.", *builder.remarks]))


def unused_stats(mapping: BookMapping, items: Sequence[Item]) -> list[str]:
    """The labels of the stats that these items hold and the rulebook has no place for."""
    read = f"{_ALWAYS_READ} {mapping.reads}".split()
    stats = (name for name in LABELS if name in Item.__struct_fields__ and name not in read)
    return [LABELS[name] for name in stats if any(getattr(item, name) for item in items)]
