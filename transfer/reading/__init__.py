"""Reading foes, armor, classes and characters out of a file. Stores nothing and needs no Django."""

from combat.rules.imports.items import Attack, DamageType, FeatureText, Item, Kind, Truth, WornArmor
from transfer.reading.fields import FIELDS, Field
from transfer.reading.limits import MAX_BYTES, MAX_ROWS, TOO_LARGE
from transfer.reading.reader import is_workbook, read
from transfer.reading.results import Reading, RejectedRow, SeenColumn, Unreadable

__all__ = [
    "FIELDS",
    "MAX_BYTES",
    "MAX_ROWS",
    "TOO_LARGE",
    "Attack",
    "DamageType",
    "FeatureText",
    "Field",
    "Item",
    "Kind",
    "Reading",
    "RejectedRow",
    "SeenColumn",
    "Truth",
    "Unreadable",
    "WornArmor",
    "is_workbook",
    "read",
]
