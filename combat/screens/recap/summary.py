"""What happened to the party in one evening."""

from typing import NamedTuple

from msgspec import Struct

from combat.history.entries import Entry
from combat.rules.receipts import Line, Mood
from combat.rules.vitality import Vitality
from combat.screens.recap.past import Hero, Past
from combat.screens.recap.sessions import Evening
from combat.screens.visibility import Said

MOST_CLOSE_CALLS = 5
# The heading that each mood of line stands under.
CHAPTERS: dict[Mood, str] = {
    "scar": "Scars",
    "death": "Deaths",
    "card": "Deaths",
    "return": "Deaths",
    "bond": "Bonds",
}


class Point(NamedTuple):
    seq: int
    at: float
    left: int
    total: int
    vitality: Vitality

    @property
    def share(self) -> float:
        return self.left / max(1, self.total)

    @property
    def dead(self) -> bool:
        return self.vitality is Vitality.DEAD

    @property
    def standing(self) -> bool:
        return self.vitality is Vitality.STANDING


class Course(Struct):
    """One hero's evening, with a point for where they began and for each change."""

    hero: Hero
    points: list[Point]
    taken: int = 0
    stopped: int = 0

    @property
    def lowest(self) -> Point:
        return min(self.points, key=lambda point: point.left)

    @property
    def steps(self) -> list[tuple[Point, Point]]:
        return list(zip(self.points, self.points[1:], strict=False))


class Event(Struct, frozen=True):
    at: float
    said: Said


class CloseCall(Struct, frozen=True):
    name: str
    point: Point
    said: tuple[Said, ...]


class Recap(Struct, frozen=True):
    courses: list[Course]
    close_calls: list[CloseCall]
    chapters: dict[str, list[Event]]


def recap_of(evening: Evening, past: Past) -> Recap:
    entries = past.entries(past.heroes, evening.first, evening.last)
    courses = _courses(evening, past, entries)
    for entry in entries.values():
        for line in entry.lines:
            if course := courses.get(line.about):
                course.taken += line.taken
                course.stopped += line.stopped
    present = [course for course in courses.values() if course.steps or not course.points[0].dead]
    return Recap(present, _close_calls(present, past, entries), _chapters(present, past, entries))


def _point(seq: int, at: float, hero: Hero) -> Point:
    left, total = hero.sheet.health
    return Point(seq, at, left, total, hero.vitality)


def _courses(evening: Evening, past: Past, entries: dict[int, Entry]) -> dict[str, Course]:
    began = past.before(evening.first)
    courses = {key: Course(hero, [_point(0, evening.began, hero)]) for key, hero in began.items()}
    for entry, hero in past.changes(entries):
        point = _point(entry.seq, entry.at, hero)
        course = courses.get(hero.key) or courses.setdefault(hero.key, Course(hero, [point]))
        course.hero, last = hero, course.points[-1]
        if (point.left, point.total, point.vitality) != (last.left, last.total, last.vitality):
            course.points.append(point)
    return {key: courses[key] for key in past.heroes if key in courses}


def _close_calls(courses: list[Course], past: Past, entries: dict[int, Entry]) -> list[CloseCall]:
    """Each survivor's worst moment, if it left them with half their health or less."""
    worst = []
    for course in courses:
        drops = [after for before, after in course.steps if after.left < before.left and after.share <= 0.5]
        if drops and not any(point.dead for point in course.points):
            worst.append((course.hero, min(drops, key=lambda point: point.share)))
    return [
        CloseCall(hero.name, point, past.read([x for x in entries[point.seq].lines if x.about == hero.key]))
        for hero, point in sorted(worst, key=lambda call: call[1].share)[:MOST_CLOSE_CALLS]
    ]


def _chapters(courses: list[Course], past: Past, entries: dict[int, Entry]) -> dict[str, list[Event]]:
    raised = {(c.hero.key, now.seq) for c in courses for was, now in c.steps if was.dead and not now.dead}

    def worth_telling(line: Line, seq: int) -> bool:
        if line.mood == "return":
            # Waking up has this mood too, and is no return from death.
            return (line.about, seq) in raised
        return line.mood in CHAPTERS and (not line.about or line.about in past.heroes)

    chapters: dict[str, list[Event]] = {title: [] for title in CHAPTERS.values()}
    for entry in entries.values():
        for line in entry.lines:
            if worth_telling(line, entry.seq):
                chapters[CHAPTERS[line.mood]] += [Event(entry.at, said) for said in past.read([line])]
    return chapters
