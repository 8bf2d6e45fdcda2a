"""Ways for calls to arrive out of order, for a fighter with 20 HP and Armor 5 whose phone has no signal."""

from typing import NamedTuple


class Row(NamedTuple):
    name: str
    steps: list
    state: str
    hp: int
    asks: bool = False


def _phone(*calls):
    return [("phone", call) for call in calls]


DEBRIEF = ("debrief",)
TABLE = [
    Row("healed by the marshal", [*_phone("25 basic"), ("marshal", "Heal 10")], "Conscious", 9),
    Row("woken", [*_phone("4 basic"), ("marshal", "30 pummel"), ("wait", 11)], "Conscious", 1),
    Row("felled after debriefing", [*_phone("15 basic"), DEBRIEF, *_phone("15 basic")], "Dying", -1),
    Row("healed after debriefing", [*_phone("10 basic"), DEBRIEF, *_phone("Heal 10")], "Conscious", 20),
    Row(
        "healed before debriefing",
        [("marshal", "25 basic"), *_phone("Heal 6"), DEBRIEF, *_phone("9 basic")],
        "Dying",
        -1,
        asks=True,
    ),
    Row(
        "killed twice", _phone("25 basic", "Killing Blow", "Revive 5", "9 basic", "Killing Blow"), "Dead", -1
    ),
    Row("stalled", [*_phone("30 pummel"), ("wait", 12), *_phone("4 basic")], "Unconscious", 0),
]
