"""A sheet is the result of its steps in the order made. Its trail keeps them, to play them again.

A trail is a chain of short pages, and a step that comes in order rewrites only the newest.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import inf
from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.fields import MOST_CHARACTERS, Label
from combat.rules.hellsgate.sheets import Fighter
from combat.rules.hellsgate.steps import AnyStep, AtGate, Debriefed, Replaced
from combat.rules.records import Character, Record
from combat.rules.spirit.souls import ensoul
from combat.rules.turn import Turn

PAGE = 8
MOST_LEAVES = 25
# A phone's queue arrives within moments. The ten-count waits this long for the next call in it.
GRACE = 2
Find = Callable[[str], Any]


class Trail(Record, frozen=True, kw_only=True):
    """The newest page. Its key has the numbers of its character's."""

    kind = "trail"
    unspoken = True

    start: Fighter
    steps: Annotated[tuple[AnyStep, ...], Meta(max_length=PAGE)] = ()
    # The key of the page before, which may have been forgotten.
    older: Label = ""


class Leaf(Trail, frozen=True, kw_only=True):
    """An earlier page."""

    kind = "leaf"
    most = MOST_CHARACTERS * MOST_LEAVES


class Debriefing(Record, frozen=True, kw_only=True):
    """The latest one."""

    kind = "debriefing"

    at: float = 0


def trail_key(who: str) -> str:
    return Trail.kind + who.removeprefix(Character.kind)


def pages(find: Find, who: str) -> Iterator[Trail]:
    """Newest first. The limit holds against a file whose pages were edited into a ring."""
    key = trail_key(who)
    for _ in range(4 * MOST_LEAVES):
        if not isinstance(page := find(key), Trail):
            return
        yield page
        key = page.older


def _first_page(find: Find, character: Character[Fighter]) -> Trail:
    """A sheet stored with no trail may already have been debriefed, with calls from before that to come."""
    key, sheet, debriefing = trail_key(character.key), character.sheet, find(Debriefing.kind)
    if not debriefing or not (sheet.late or sheet.departure == "debriefing"):
        return Trail(key=key, start=sheet.bare())
    start = replace(sheet.bare(), departure="") if sheet.departure == "debriefing" else sheet.bare()
    return Trail(key=key, start=start, steps=(Debriefed(seq=0, made=debriefing.at, foe=character.foe),))


class Played(NamedTuple):
    step: AnyStep
    before: Fighter
    after: Fighter
    # Why nothing came of it, if nothing did.
    pointless: str

    @property
    def departs(self) -> bool:
        return self.after.departed and not self.before.departed

    @property
    def built_on(self) -> bool:
        """What others took as settled: that the soul left here, or that they stood at a Gate."""
        return self.before.status == "conscious" if isinstance(self.step, AtGate) else self.departs


def _play(sheet: Fighter, steps: Sequence[AnyStep]) -> list[Played]:
    played = []
    for step in steps:
        before = sheet.as_of(step.made)
        sheet, pointless = step.played(before)
        played.append(Played(step, before, sheet, pointless))
    return played


class Replay:
    """A sheet worked out again with some steps added, or those of one entry struck out."""

    def __init__(
        self, find: Find, character: Character[Fighter], added: Sequence[AnyStep] = (), struck: int = 0
    ) -> None:
        self.character, self.added = character, added
        self._pages = self._reach_back(find, struck) or [_first_page(find, character)]
        self._start = self._pages[-1].start
        self.was = _play(self._start, [step for page in self._pages[::-1] for step in page.steps])
        last, present = self._end(self.was), character.sheet.bare()
        if last.as_of(inf) != present.as_of(inf):
            made = self.was[-1].step.made if self.was else 0
            self.was.append(Played(Replaced(seq=0, made=made, sheet=present), last, present, ""))
        kept = [one.step for one in self.was if not struck or one.step.seq != struck]
        self.now = _play(self._start, sorted([*kept, *added], key=lambda step: step.made))

    def _reach_back(self, find: Find, struck: int) -> list[Trail]:
        earliest, reached = min((step.made for step in self.added), default=inf), []
        for page in pages(find, self.character.key):
            reached.append(page)
            if any(step.seq == struck if struck else step.made <= earliest for step in page.steps):
                break
        return reached

    def _end(self, played: list[Played]) -> Fighter:
        return played[-1].after if played else self._start

    @property
    def result(self) -> Fighter:
        return self._end(self.now)

    @cached_property
    def _by_step(self) -> dict[int, Played]:
        return {id(one.step): one for one in self.now}

    def of(self, step: AnyStep) -> Played:
        return self._by_step[id(step)]

    @property
    def reworked(self) -> Iterator[tuple[Played, Played]]:
        """Each earlier step that remains: as it was, and as it is."""
        return ((was, now) for was in self.was if (now := self._by_step.get(id(was.step))))

    @property
    def upset(self) -> Played | None:
        """The last step that others have built on, and that would now turn out differently."""
        return next((now for was, now in [*self.reworked][::-1] if was.built_on != now.built_on), None)

    def write(self, turn: Turn) -> Character[Fighter]:
        self._write_pages(turn)
        old, sheet = self.character.sheet, self.result
        if sheet.count_ends == old.count_ends and sheet.status != "dead" and old.count_ends:
            # The same ten-count, which may have ended meanwhile.
            sheet = replace(sheet, hp_now=max(sheet.hp_now, old.hp_now), wakes_after=old.wakes_after)
        if sheet.deadline is not None and sheet.deadline < turn.now + GRACE and turn.now - turn.made > 1:
            sheet = replace(sheet, wakes_after=turn.now + GRACE)
        character = turn.write(
            self.character, replace(sheet, late=old.late, player=old.player, team=old.team)
        )
        # The Spirit Realm counts for itself a departure that still stands.
        deaths = sum(one.departs for one in self.now) - sum(one.departs for one in self.was)
        deaths -= sheet.departed and not old.departed
        return ensoul(turn, character, deaths=max(0, character.soul.deaths + deaths)) if deaths else character

    def _write_pages(self, turn: Turn) -> None:
        head, *leaves = self._pages
        spare, older, start = [leaf.key for leaf in leaves], self._pages[-1].older, self._start
        *full, last = [self.now[at : at + PAGE] for at in range(0, len(self.now), PAGE)] or [[]]
        for played in full:
            key = spare.pop() if spare else turn.new_key(Leaf)
            turn.put(Leaf(key=key, start=start, steps=tuple(one.step for one in played), older=older))
            older, start = key, played[-1].after
        turn.put(Trail(key=head.key, start=start, steps=tuple(one.step for one in last), older=older))
        for key in spare:
            turn.drop(key)
        if len(full) > len(leaves):
            forget(turn, self.character.key, keeping=1 + MOST_LEAVES)


def forget(turn: Turn, who: str, keeping: int = 0) -> None:
    for page in list(islice(pages(turn.get, who), keeping, None)):
        if page.key in turn.changes and not turn.before.get(page.key):
            del turn.changes[page.key]
        else:
            turn.drop(page.key)


def dated(turn: Turn) -> dict[str, Any]:
    """What every step takes from the command that makes it."""
    return {"seq": turn.seq, "made": round(turn.made, 3), "count": turn.options.ten_count}


def record(turn: Turn, character: Character[Fighter], step: AnyStep) -> Played:
    """Put one step in its place, whatever follows from that."""
    replay = Replay(turn.get, character, [step])
    replay.write(turn)
    return replay.of(step)
