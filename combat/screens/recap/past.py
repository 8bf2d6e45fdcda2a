"""The party's past as one viewer may know it. Each question is a fixed number of queries."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.models import Character as CharacterRow
from combat.history import log, versions
from combat.history.entries import UNDO, Entry
from combat.models import LogEntry, Version
from combat.rules.receipts import Line
from combat.rules.records import Character
from combat.screens import visibility
from combat.screens.view import Scene
from combat.screens.visibility import Said, Viewer

Hero = Character[Any]


class Past:
    def __init__(self, campaign: str, scene: Scene, viewer: Viewer) -> None:
        self._campaign, self._scene, self._viewer = campaign, scene, viewer
        self._versions = Version.objects.filter(campaign=campaign)
        self._states = self._versions.exclude(state__in=Version.MARKERS)
        self._rows = CharacterRow.objects.filter(campaign=campaign).order_by("id")

    def _newest(self, rows: QuerySet[CharacterRow], states: QuerySet[Version]) -> Iterator[Hero]:
        newest = Subquery(states.filter(key=OuterRef("key")).order_by("-seq").values("seq")[:1])
        seqs = {key: seq for key, seq in rows.annotate(newest=newest).values_list("key", "newest") if seq}
        for found in versions.at(self._campaign, self._scene.book, seqs).values():
            if isinstance(found, Character):
                yield found

    @cached_property
    def _undone(self) -> frozenset[int]:
        return log.undone_since(self._campaign, 0)

    @cached_property
    def heroes(self) -> dict[str, Hero]:
        """Those whose sheets the viewer may see. One who has left the table is as they last were."""
        table = self._scene.table
        departed = self._newest(
            self._rows.filter(state=Version.GONE), self._states.exclude(state=Version.GONE)
        )
        seen = (
            visibility.record(c, self._viewer, table) for c in (*table.characters, *departed) if not c.foe
        )
        return {hero.key: hero for hero in seen if isinstance(hero, Character)}

    def before(self, seq: int) -> dict[str, Hero]:
        """The heroes as they stood before an entry, were it not for what has been undone since."""
        taken_back = [earlier for earlier in log.undone_since(self._campaign, seq - 1) if earlier < seq]
        states = self._states.filter(seq__lt=seq).exclude(seq__in=taken_back)
        return {hero.key: hero for hero in self._newest(self._rows.filter(key__in=self.heroes), states)}

    def entries(self, about: Collection[str], first: int, last: int, mood: str = "") -> dict[int, Entry]:
        """Those that concern these heroes and still stand, by seq, oldest first."""
        seqs = self._versions.filter(key__in=about, seq__range=(first, last)).values("seq")
        rows = LogEntry.objects.filter(campaign=self._campaign, seq__in=seqs).exclude(name=UNDO)
        found = log.decoded(rows.filter(data__contains=f'"mood":"{mood}"') if mood else rows)
        return {e.seq: e for e in sorted(found, key=lambda e: e.seq) if e.seq not in self._undone}

    def changes(self, entries: dict[int, Entry]) -> Iterator[tuple[Entry, Hero]]:
        """Each hero as each of these entries left them, oldest first for any one hero."""
        span = min(entries, default=0), max(entries, default=0)
        spans = dict.fromkeys(self.heroes, (span[0] - 1, span[1]))
        for own in versions.of(self._campaign, self._scene.book, spans).values():
            for seq, hero in own.items():
                if seq in entries and isinstance(hero, Character):
                    yield entries[seq], hero

    def read(self, lines: Collection[Line]) -> tuple[Said, ...]:
        return visibility.lines(list(lines), self._viewer, self._scene.table)
