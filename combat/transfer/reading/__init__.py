"""Reading foes, armor, classes and characters out of a file. Stores nothing and needs no Django."""

from .fields import FIELDS, Field
from .items import Attack, DamageType, Feature, Item, Kind, Truth, WornArmor
from .limits import MAX_BYTES, MAX_ROWS
from .reader import read
from .results import Reading, RejectedRow, UnknownColumn, Unreadable

__all__ = [
    "FIELDS",
    "MAX_BYTES",
    "MAX_ROWS",
    "Attack",
    "DamageType",
    "Feature",
    "Field",
    "Item",
    "Kind",
    "Reading",
    "RejectedRow",
    "Truth",
    "UnknownColumn",
    "Unreadable",
    "WornArmor",
    "read",
]
