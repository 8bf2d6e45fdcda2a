"""Finding a rulebook's import mapping, and naming an item's fields as the review does."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from combat.rules.imports.builder import BookMapping, Builder
from combat.rules.imports.items import Item
from combat.rules.rulebook import Rulebook
from transfer.reading import FIELDS, Unreadable

LABELS = {field.name: field.label.partition(" (")[0] for field in FIELDS}
# The builder finds these a place in every rulebook.
_ALWAYS_READ = "kind name tier role player notes features deity undead state soul_marks"


@cache
def mapping_for(book: Rulebook) -> BookMapping:
    package = f"combat.rules.{book.key}"
    if not (find_spec(package) and find_spec(f"{package}.importing")):
        raise Unreadable(f"{book.title} campaigns cannot import files. Add characters and foes by hand.")
    mapping: BookMapping = import_module(f"{package}.importing").MAPPING
    return mapping


def remarks_of(builder: Builder) -> str:
    assumed = ", ".join(LABELS[name] for name in builder.assumed)
    return " ".join(filter(None, [assumed and f"Not in the file, so assumed: {assumed}.", *builder.remarks]))


def unused_stats(mapping: BookMapping, items: Sequence[Item]) -> list[str]:
    """The labels of the stats that these items hold and the rulebook has no place for."""
    read = f"{_ALWAYS_READ} {mapping.reads}".split()
    stats = (name for name in LABELS if name in Item.__struct_fields__ and name not in read)
    return [LABELS[name] for name in stats if any(getattr(item, name) for item in items)]
