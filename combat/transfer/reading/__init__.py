"""Reading foes, armor, classes and characters out of a file. Stores nothing and needs no Django."""

from .fields import FIELDS, Field
from .items import Attack, DamageType, Feature, Item, Kind, Truth, WornArmor
from .limits import MAX_BYTES, MAX_ROWS, TOO_LARGE
from .reader import is_workbook, read
from .results import Reading, RejectedRow, SeenColumn, Unreadable

__all__ = [
    "FIELDS",
    "MAX_BYTES",
    "MAX_ROWS",
    "TOO_LARGE",
    "Attack",
    "DamageType",
    "Feature",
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
