"""Thresholds: damage is measured against two numbers, and armor can soften it."""
