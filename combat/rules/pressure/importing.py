"""Pressure's sheets are made by the commands of Thresholds, which keep the Minor threshold here."""

from combat.rules.thresholds.importing import MAPPING

__all__ = ["MAPPING"]
