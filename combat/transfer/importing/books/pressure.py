"""Pressure's sheets are made by the commands of Thresholds, which keep the Minor threshold here."""

from combat.transfer.importing.books.thresholds import MAPPING

__all__ = ["MAPPING"]
