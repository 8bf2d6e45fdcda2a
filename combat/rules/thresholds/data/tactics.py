"""The parts of a move that only the GM's side has."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.thresholds.data.terms import Part, Quantity

Face = Annotated[int, Meta(ge=0, le=20)]
# How much of its damage is dealt. "full" stands even where an ally's call would halve it.
Share = Literal["", "full", "half", "double"]
# A number that is known only as the move is made: of its user, or of the hit that it answers.
Measure = Literal["", "marked_hp", "free_stress", "damage_taken", "half_taken"]
MEASURES: dict[Measure, str] = {
    "marked_hp": "its marked HP",
    "free_stress": "its unmarked Stress",
    "damage_taken": "the damage taken",
    "half_taken": "half the damage taken",
}
EVERY_ALLY = "99"


class Tactics(Part, frozen=True, kw_only=True):
    # Its mechanisms are offered once a hit has landed, and work on that hit alone.
    softens: bool = False
    # It happens only if a die of this many sides shows `least` or more.
    die: Face = 0
    least: Face = 0
    share: Share = ""
    # Added to its damage.
    more_damage: Measure = ""
    # Its attack need only meet half the target's Evasion.
    half_evasion: bool = False
    # Of what changes every attack: the condition that its user must be in.
    needs: Annotated[str, Meta(max_length=30)] = ""
    # How many allies it gives the spotlight to, and whether their attacks then deal half damage.
    allies: Quantity = ""
    more_allies: Measure = ""
    allies_half: bool = False
    # Its holder spends one spotlight getting ready, and acts in the next.
    slow: bool = False

    @property
    def rallies(self) -> bool:
        return bool(self.allies or self.more_allies)

    @property
    def needs_a_hit(self) -> bool:
        """Whether it can be played only in answer to one."""
        return self.softens or not {self.more_damage, self.more_allies}.isdisjoint(
            ("damage_taken", "half_taken")
        )

    @property
    def playable(self) -> bool:
        return bool(self.softens or self.die or self.more_damage or self.rallies)
