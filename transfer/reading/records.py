"""The one shape that every format is brought to before it is mapped."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules.imports.items import FeatureText


@dataclass(frozen=True, slots=True)
class SourceRow:
    """Values under the file's own headings. A short row may have fewer values than headings."""

    row: int
    headings: tuple[str, ...]
    values: Sequence[object]
    # The sheet or JSON list that holds the row. Its name may tell the kind.
    sheet: str = ""
    notes: tuple[str, ...] = ()
    bonuses: tuple[FeatureText, ...] = ()
    # Why the row cannot be used, where the format already knows.
    fault: str = ""
