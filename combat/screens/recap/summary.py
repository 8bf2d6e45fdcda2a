"""What happened to the party in one session."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from combat.history.entries import Entry
from combat.rules.receipts import Line, Mood
from combat.rules.records import Options
from combat.rules.vitality import Vitality
from combat.screens.recap.courses import Course, Point, courses
from combat.screens.recap.past import Past
from combat.screens.recap.sessions import Session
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


class Event(Struct, frozen=True):
    at: float
    said: Said


class CloseCall(Struct, frozen=True):
    name: str
    point: Point
    # What did it, if the viewer may know.
    said: tuple[Said, ...]


class Recap(Struct, frozen=True):
    courses: list[Course]
    close_calls: list[CloseCall]
    chapters: dict[str, list[Event]]


def recap_of(session: Session, past: Past) -> Recap:
    entries = past.entries(past.heroes, session.first, session.last)
    everyone = courses(session, past, entries)
    present = [course for course in everyone if course.steps or not course.points[0].dead]
    return Recap(present, _close_calls(present, past, entries), _chapters(everyone, past, entries))


def _close_calls(present: list[Course], past: Past, entries: Mapping[int, Entry]) -> list[CloseCall]:
    """Each survivor's worst moment, if it left them with half their health or less."""
    calls = []
    for course in present:
        drops = [after for before, after in course.steps if after.left < before.left and after.share <= 0.5]
        if drops and not any(point.dead for point in course.points):
            point = min(drops, key=lambda point: point.share)
            # One answer can land several hits. The heaviest is to blame.
            lines = [line for line in entries[point.seq].lines if line.about == course.hero.key]
            heaviest = sorted(lines, key=lambda line: -line.taken)[:1]
            calls.append(CloseCall(course.hero.name, point, past.read(heaviest)))
    return sorted(calls, key=lambda call: call.point.share)[:MOST_CLOSE_CALLS]


def _news(line: Line, entry: Entry, course: Course) -> Iterator[Line]:
    """A line about a hero, if the sheet bears out that it tells of something new."""
    before, after = course.changes.get(entry.seq, (course.hero, course.hero))
    was_dead = before.vitality is Vitality.DEAD
    if line.mood == "scar":
        old, new, last = (hero.sheet.scars_borne for hero in (before, after, course.hero))
        if len(new) > len(old):
            # One that was named later in the session is told once, by that name.
            named = last[len(old)] if len(last) >= len(new) and not new[len(old)] else ""
            yield replace(line, text=f"gains a scar: {named.rstrip('.')}.") if named else line
    elif line.mood == "return":
        # Waking up has this mood too, and is no return from death.
        if was_dead and after.vitality is not Vitality.DEAD:
            yield line
    # A change of house rules can give an old death another name.
    elif not (was_dead and Options.kind in entry.changed):
        yield line


def _chapters(everyone: list[Course], past: Past, entries: Mapping[int, Entry]) -> dict[str, list[Event]]:
    by_key = {course.hero.key: course for course in everyone}
    chapters: dict[str, list[Event]] = {title: [] for title in CHAPTERS.values()}
    for entry in entries.values():
        for line in entry.lines:
            if line.mood in CHAPTERS and (not line.about or line.about in by_key):
                news = list(_news(line, entry, by_key[line.about])) if line.about else [line]
                chapters[CHAPTERS[line.mood]] += [Event(entry.at, said) for said in past.read(news)]
    return chapters
