"""What a call does, written once. The server applies these outcomes, and a phone is handed the same ones."""

from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

Status = Literal["conscious", "unconscious", "dying", "dead"]
# "Piercing" is any damage that ignores armor.
Kind = Literal["basic", "pummel", "piercing basic", "piercing pummel", "heal", "revive", "killing_blow"]
# A call's number, against the Armor Rating.
Size = Literal["none", "within", "over"]
WAKING_HP = 1


class Outcome(Struct, frozen=True, omit_defaults=True):
    """The new HP is the old, or 0 if `afresh`, plus `times` the call's number and `plus`, within limits."""

    words: str
    # It cannot reach someone in this state, and `words` say why.
    void: bool = False
    afresh: bool = False
    times: int = 0
    plus: int = 0
    least: int | None = None
    most: int | None = None
    # Added to the words when a limit was met.
    limited: str = ""
    slays: bool = False
    reduced: bool = False
    leaves_effects: bool = False

    def hp_after(self, hp: int, amount: int) -> tuple[int, str]:
        """With the working."""
        free = (0 if self.afresh else hp) + self.times * amount + self.plus
        held = free if self.least is None else max(self.least, free)
        held = held if self.most is None else min(self.most, held)
        return held, self.words if held == free else f"{self.words}, {self.limited}"


def size_of(amount: int, armor_rating: int) -> Size:
    return "none" if not amount else "within" if amount <= armor_rating else "over"


@lru_cache(maxsize=4096)
def outcome(status: Status, kind: Kind, size: Size, total: int, armor_rating: int) -> Outcome:
    if kind == "revive":
        if status not in ("dying", "dead"):
            return Outcome("Revive is for the Dying and the Dead", void=True)
        return Outcome("revived", afresh=True, times=1, most=total, limited="up to the total")
    if status == "dead":
        return Outcome("only Revive reaches the Dead", void=True)
    if kind == "killing_blow":
        if status == "conscious":
            return Outcome("a Killing Blow needs someone helpless", void=True)
        return Outcome("taken", slays=True)
    if kind == "heal":
        return Outcome("healed", times=1, most=total, limited="up to the total")
    if size == "none":
        return Outcome("no damage", leaves_effects=True)
    if status != "conscious":
        return _taken(status, kind, "no armor while down")
    if size == "over":
        return _taken(status, kind, f"over armor {armor_rating}")
    if kind.startswith("piercing"):
        return _taken(status, kind, "ignores armor")
    return Outcome(f"Reduced (armor {armor_rating}) to One Pummel", plus=-1, reduced=True)


def _taken(status: Status, kind: Kind, words: str) -> Outcome:
    if kind.endswith("pummel"):
        if status != "conscious":
            return Outcome("Pummel does nothing to the fallen", leaves_effects=True)
        return Outcome(words, times=-1, least=0, limited="and Pummel stops at 0", leaves_effects=True)
    if status == "dying":
        return Outcome(words, times=-1, leaves_effects=True)
    return Outcome(words, times=-1, least=-1, limited="and stops at -1", leaves_effects=True)


def lowest_hp(total: int) -> tuple[tuple[Status, int], ...]:
    """For each state, best first. Anything lower is Dead."""
    return ("conscious", 1), ("unconscious", 0), ("dying", 1 - total)


def all_outcomes(total: int, armor_rating: int) -> dict[Status, dict[Kind, list[Outcome]]]:
    """For one sheet: by state, kind and size."""
    return {
        status: {
            kind: [outcome(status, kind, size, total, armor_rating) for size in get_args(Size)]
            for kind in get_args(Kind)
        }
        for status in get_args(Status)
    }
