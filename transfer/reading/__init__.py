"""Reading characters and library entries out of a file. Stores nothing and needs no Django."""

from combat.rules.imports.items import (
    Attack,
    DamageType,
    Experience,
    FeatureText,
    Item,
    Kind,
    Truth,
    WornArmor,
)
from transfer.reading.fields import FIELDS, Field
from transfer.reading.limits import MAX_BYTES, MAX_PAGES, MAX_PDF_BYTES, MAX_ROWS, TOO_LARGE
from transfer.reading.reader import check_size, is_pdf, is_workbook, read
from transfer.reading.results import NO_KIND, Reading, RejectedRow, SeenColumn, Unreadable

__all__ = [
    "FIELDS",
    "MAX_BYTES",
    "MAX_PAGES",
    "MAX_PDF_BYTES",
    "MAX_ROWS",
    "NO_KIND",
    "TOO_LARGE",
    "Attack",
    "DamageType",
    "Experience",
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
    "check_size",
    "is_pdf",
    "is_workbook",
    "read",
]
