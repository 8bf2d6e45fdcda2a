"""Reads a feature's text into a move."""

from combat.rules.thresholds.features import Feature


def read_feature(name: str, text: str, *, foe: bool, kind: str = "") -> Feature:
    return Feature(name=name, text=text)
