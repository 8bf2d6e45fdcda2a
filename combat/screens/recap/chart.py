"""The geometry of the recap's chart: one lane for each hero, on one axis of time."""

from itertools import groupby, pairwise

from msgspec import Struct

from combat.screens.recap.courses import Course, Point
from combat.screens.recap.sessions import Session

# A lane is drawn on a grid of this size, and stretched to the page.
WIDTH, HEIGHT = 500, 100
# The session leaves this much of the width at each end, so that its first and last changes show as steps.
MARGIN = 10


class Mark(Struct, frozen=True):
    """Where a hero went down or died, in per cent of the lane."""

    x: float
    y: float
    dead: bool


class Lane(Struct, frozen=True):
    course: Course
    line: str
    area: str
    marks: list[Mark]


def ticks(session: Session) -> list[tuple[int, str, float]]:
    """The times under the chart: where each stands in per cent, its anchor, and the moment."""
    middle = (session.began + session.ended) / 2
    return [(0, "start", session.began), (50, "middle", middle), (100, "end", session.ended)]


def lane(course: Course, session: Session) -> Lane:
    seconds = session.ended - session.began or 1
    top = max(1, *(point.total for point in course.points))
    # Where health can go below zero, the lane makes room for it.
    bottom = min(0, course.lowest.left)

    def x(point: Point) -> int:
        return MARGIN + round((WIDTH - 2 * MARGIN) * max(0, point.at - session.began) / seconds)

    def y(left: int) -> int:
        return round(HEIGHT * (top - left) / (top - bottom))

    first = course.points[0]
    start = 0 if x(first) == MARGIN else x(first)
    line = f"M{start} {y(first.left)}"
    # Changes too close to tell apart become one stroke, which still reaches the lowest of them.
    for column, together in groupby(course.points[1:], key=x):
        lefts = [point.left for point in together]
        dip = f"V{y(min(lefts))}" if min(lefts) < lefts[-1] else ""
        line += f"H{column}{dip}V{y(lefts[-1])}"
    line += f"H{WIDTH}"
    falls = [
        now for was, now in course.steps if (now.dead and not was.dead) or (now.fallen and not was.fallen)
    ]
    # A ring is left out where the next mark, such as the death that follows a fall, would lie over it.
    apart = [fall for fall, then in pairwise(falls) if x(then) - x(fall) >= MARGIN or fall.dead] + falls[-1:]
    marks = [Mark(100 * x(fall) / WIDTH, y(fall.left), fall.dead) for fall in apart]
    return Lane(course, line, f"{line}V{y(0)}H{start}Z", marks)
