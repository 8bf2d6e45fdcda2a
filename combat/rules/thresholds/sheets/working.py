"""A mechanism of one of a sheet's features."""

from typing import NamedTuple

from combat.rules.thresholds.data.effects import Mechanism
from combat.rules.thresholds.data.features import Feature


class Working(NamedTuple):
    feature: Feature
    mechanism: Mechanism
