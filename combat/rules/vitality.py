"""How a character stands, in terms that every rulebook shares."""

from enum import StrEnum


class Vitality(StrEnum):
    """A rulebook has its own words for a status. Shared code only shows those, and acts on this."""

    STANDING = "standing"
    # Out of the fight, and in no danger.
    DOWN = "down"
    # Between life and death.
    CRITICAL = "critical"
    # Out for good without being mourned, as a beaten foe is.
    OUT = "out"
    DEAD = "dead"
