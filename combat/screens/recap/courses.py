"""How each hero fared through one session, as if what was undone had never happened."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from combat.history.entries import Entry
from combat.history.giving_back import TakenUp, without
from combat.rules.records import Character, Record
from combat.rules.vitality import Vitality
from combat.screens.recap.past import Hero, Past
from combat.screens.recap.sessions import Session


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

    @property
    def fallen(self) -> bool:
        """In some rulebooks a character with nothing left still stands, until the GM rules."""
        return not self.standing or self.left <= 0


class Course(Struct):
    """One hero's session, with a point for where they began and for each change of health."""

    # As the session left them.
    hero: Hero
    points: list[Point]
    taken: int = 0
    stopped: int = 0
    # By seq: the hero before and after each entry that changed them.
    changes: dict[int, tuple[Hero, Hero]] = {}

    @property
    def lowest(self) -> Point:
        return min(self.points, key=lambda point: point.left)

    @property
    def steps(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))

    def follow(self, entry: Entry, hero: Hero) -> None:
        self.changes[entry.seq], self.hero = (self.hero, hero), hero
        point = _point(entry.seq, entry.at, hero)
        if point[2:] != self.points[-1][2:]:
            self.points.append(point)

    def count(self, entry: Entry) -> None:
        lines = [line for line in entry.lines if line.about == self.hero.key]
        taken = sum(line.taken for line in lines)
        before, after = self.changes.get(entry.seq, (self.hero, self.hero))
        # Older receipts count harm that cost no health too.
        lost = max(0, before.sheet.health[0] - after.sheet.health[0])
        self.taken += min(taken, lost) if after.standing else taken
        self.stopped += sum(line.stopped for line in lines)


def _point(seq: int, at: float, hero: Hero) -> Point:
    left, total = hero.sheet.health
    return Point(seq, at, left, total, hero.vitality)


def _as_it_counts(own: Mapping[int, Record | None], undone: Mapping[int, int]) -> Iterator[tuple[int, Hero]]:
    """A hero after each entry that stands. One that was undone later is taken out of those between."""
    undos, awaited = set(undone.values()), 0
    counted: Record | None = None
    stored: Record | None = None
    for place, (seq, version) in enumerate(own.items()):
        if place and seq in undone:
            awaited = max(awaited, undone[seq])
        elif seq >= awaited or seq not in undos:
            earlier, counted = counted, version
            if seq < awaited and earlier and stored and version:
                with suppress(TakenUp):
                    counted = without(earlier, stored, version)
            if isinstance(counted, Character):
                yield seq, counted
        stored = version


def courses(session: Session, past: Past, entries: Mapping[int, Entry]) -> list[Course]:
    # An entry of an earlier session that was undone since this one began is no part of how it began.
    first = min([session.first, *(seq for seq, undo in past.undone.items() if undo >= session.first)])
    found = []
    for own in past.history(first - 1, session.last).values():
        course = None
        for seq, hero in _as_it_counts(own, past.undone):
            if seq < session.first:
                course = Course(hero, [_point(0, session.began, hero)])
            elif course:
                course.follow(entries[seq], hero)
            else:
                course = Course(hero, [_point(seq, entries[seq].at, hero)])
        if course and not past.left_before(course.hero.key, session.first):
            found.append(course)
    by_key = {course.hero.key: course for course in found}
    for entry in entries.values():
        for key in by_key.keys() & {line.about for line in entry.lines}:
            by_key[key].count(entry)
    return found
