"""The geometry of the recap's chart: one lane for each hero, on one axis of time."""

from itertools import groupby

from msgspec import Struct

from combat.screens.recap.sessions import Evening
from combat.screens.recap.summary import Course, Point

# A lane is drawn on a grid of this size, and stretched to the page.
WIDTH, HEIGHT = 500, 100
# The evening leaves this much of the width at each end, so that its first and last changes show as steps.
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


def lane(course: Course, evening: Evening) -> Lane:
    seconds = evening.ended - evening.began or 1
    top = max(1, *(point.total for point in course.points))
    # Where health can go below zero, the lane makes room for it.
    bottom = min(0, course.lowest.left)

    def x(point: Point) -> int:
        return MARGIN + round((WIDTH - 2 * MARGIN) * max(0, point.at - evening.began) / seconds)

    def y(left: int) -> int:
        return round(HEIGHT * (top - left) / (top - bottom))

    first = course.points[0]
    start = 0 if x(first) == MARGIN else x(first)
    line = f"M{start} {y(first.left)}"
    # Changes too close to tell apart become one stroke, which still reaches the lowest of them.
    for column, together in groupby(course.points[1:], key=x):
        lefts = [point.left for point in together]
        line += f"H{column}" + f"V{y(min(lefts))}" * (min(lefts) < lefts[-1]) + f"V{y(lefts[-1])}"
    line += f"H{WIDTH}"
    marks = {
        x(now): Mark(100 * x(now) / WIDTH, y(now.left), now.dead)
        for was, now in course.steps
        if (now.dead and not was.dead) or (was.standing and not now.standing)
    }
    return Lane(course, line, f"{line}V{y(0)}H{start}Z", list(marks.values()))
