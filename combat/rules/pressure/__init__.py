"""Pressure: Thresholds with a third threshold, below which a hit marks Stress."""
