"""The party's past as one viewer may know it. Each question is a fixed number of queries."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.models import Character as CharacterRow
from combat.history import log, versions
from combat.history.entries import Entry
from combat.models import LogEntry, Moment, Version
from combat.rules.receipts import Line
from combat.rules.records import Character, Record
from combat.rules.table import age
from combat.screens import visibility
from combat.screens.view import Scene
from combat.screens.visibility import Said, Viewer

Hero = Character[Any]


class Past:
    def __init__(self, campaign: str, scene: Scene, viewer: Viewer) -> None:
        self._campaign, self._scene, self._viewer = campaign, scene, viewer
        self._versions = Version.objects.filter(campaign=campaign)

    @cached_property
    def undone(self) -> dict[int, int]:
        """For each entry that is undone, the undo that took it back."""
        return log.undone_by(self._campaign, 0)

    @cached_property
    def _left(self) -> dict[str, int]:
        """The entry in which each character left the table. One whose arrival was undone never came."""
        left = self._versions.filter(key=OuterRef("key"), state=Version.GONE).order_by("-seq")
        rows = CharacterRow.objects.filter(campaign=self._campaign, state=Version.GONE).order_by("id")
        seqs = rows.annotate(left=Subquery(left.values("seq")[:1])).values_list("key", "left")
        return {key: seq for key, seq in seqs if seq and not self.undone.keys() & age(key)[:1]}

    def left_before(self, key: str, seq: int) -> bool:
        return self._left.get(key, seq) < seq

    @cached_property
    def heroes(self) -> dict[str, Hero]:
        """Those whose sheets the viewer may see. One who has left the table is as they last were."""
        table = self._scene.table
        departed = self.at([(key, seq - 1) for key, seq in self._left.items()]).values()
        party = (c for c in (*table.characters, *departed) if isinstance(c, Character) and not c.foe)
        seen = (visibility.record(c, self._viewer, table) for c in party)
        return {hero.key: hero for hero in seen if isinstance(hero, Character)}

    def _about(self, keys: Collection[str], first: int, last: int) -> QuerySet[LogEntry]:
        seqs = self._versions.filter(key__in=keys, seq__range=(first, last)).values("seq")
        return LogEntry.objects.filter(campaign=self._campaign, seq__in=seqs).order_by("seq")

    def entries(self, about: Collection[str], first: int, last: int) -> dict[int, Entry]:
        """Those that concern these heroes and still stand, by seq, oldest first."""
        return {e.seq: e for e in log.decoded(self._about(about, first, last)) if e.seq not in self.undone}

    def deaths(self, about: Collection[str]) -> list[Entry]:
        """Every entry that tells of a death and concerns these heroes, undone or not. Oldest first."""
        return log.decoded(self._about(about, 0, self._scene.seq).filter(moment=Moment.DEATH))

    def history(self, since: int, until: int) -> versions.History:
        return versions.of(self._campaign, self._scene.book, dict.fromkeys(self.heroes, (since, until)))

    def at(self, wanted: Collection[tuple[str, int]]) -> dict[tuple[str, int], Record | None]:
        return versions.each_at(self._campaign, self._scene.book, wanted)

    def read(self, lines: Collection[Line]) -> tuple[Said, ...]:
        return visibility.lines(list(lines), self._viewer, self._scene.table)
