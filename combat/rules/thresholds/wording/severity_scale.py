"""The severity scale of a printed sheet: which damage marks what."""

from msgspec import Struct

from combat.rules.thresholds.data.terms import SEVERITIES


class Step(Struct, frozen=True):
    damage: str
    name: str
    marks: str


def severity_scale(thresholds: tuple[int, ...], massive: bool) -> list[Step]:
    """With a Minor threshold, what falls short of it marks Stress. Empty steps are left out."""
    minor, major, severe = (1, *thresholds)[-3:]
    starts = [1, minor, major, severe, *([2 * severe] if massive else [])]
    ends = [start - 1 for start in starts[1:]]
    spans = [
        (f"{low}–{high}" if low < high else str(low)) if low <= high else ""
        for low, high in zip(starts, ends, strict=False)
    ]
    return [
        Step(
            span, SEVERITIES[hp].title() if hp else "Below Minor", f"Mark {hp} HP" if hp else "Mark 1 Stress"
        )
        for hp, span in enumerate([*spans, f"{starts[-1]}+"])
        if span
    ]
