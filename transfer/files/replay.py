"""A file's items, checked one after another, become rows to store and the table that they make."""

from collections import defaultdict
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.json import encode

from combat.history import patches, versions
from combat.history.entries import BEGIN, UNDO, Entry
from combat.history.patches import Edit
from combat.history.store import Rows
from combat.history.upgrading import Upgrading
from combat.rules import bounds
from combat.rules.records import Record
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook
from combat.rules.table import Table, kind_of
from transfer.files import trial_render, validation
from transfer.files.limits import MEGABYTE
from transfer.files.validation import placed

# Beyond what any release has let in. Patches could otherwise grow a record without end.
LARGEST_RECORD = 12 * MEGABYTE


class _Item(msgspec.Struct):
    """What an item holds beyond the fields of an entry."""

    changed: dict[str, Any] = {}
    relied_on: Annotated[frozenset[str], Meta(max_length=validation.MOST_ITEMS)] = frozenset()
    # Some of the changes of the entry that follows.
    part: dict[str, Any] | None = None


class Replay:
    def __init__(self, campaign: str, book: Rulebook, first: int) -> None:
        self.book, self.rows = book, Rows(campaign)
        self._upgrading = Upgrading(book)
        self.first, self.seq = first, first - 1
        # By kind, the records that there now are. And every key that there has been.
        self._kinds: dict[str, dict[str, Record]] = defaultdict(dict)
        self.keys: set[str] = set()
        self._valid: set[str] = set()
        # The length of the versions that wait in `rows`.
        self.text = 0
        self._states: dict[str, str] = {}
        self._grown: set[type[Record]] = set()
        self._unusual: list[Record] = []
        self._traits: dict[str, set[validation.Trait]] = defaultdict(set)

    @property
    def count(self) -> int:
        return self.seq + 1 - self.first

    @property
    def table(self) -> Table:
        return Table().changed({key: r for kind in self._kinds.values() for key, r in kind.items()})

    def take(self, item: Any) -> None:
        seq = self.seq + 1
        try:
            extras = msgspec.convert(item, _Item)
            for key, state in (extras.changed if extras.part is None else extras.part).items():
                self._change(seq, key, state)
            if extras.part is None:
                self._close(seq, item, extras.relied_on)
        except validation.FAULTS as error:
            raise placed(f"Entry {seq:,} of the file is damaged", error) from None

    def _change(self, seq: int, key: str, state: Any) -> None:
        self._require_key(seq, key)
        kind = kind_of(key)
        records, traits = self._kinds[kind], self._traits[kind]
        old, known = records.get(key), len(traits)
        try:
            if key in self._states:
                raise Refusal("it is changed twice.")
            new, patch = self._record(key, old, state)
            if len(whole := encode(new).decode()) > LARGEST_RECORD:
                raise Refusal("it holds too much.")
        except validation.FAULTS as error:
            raise placed(key, error) from None
        self._states[key] = versions.stored(seq, whole, patch)
        self.text += len(self._states[key])
        self.keys.add(key)
        if new is None:
            records.pop(key, None)
            return
        records[key] = new
        if old is None:
            self._grown.add(type(new))
        # Undo can bring back any version that is within bounds. Drawing all would be slow, so those with
        # a new value are.
        if len(traits) > known and not bounds.fault(new):
            self._unusual.append(new)

    def _record(self, key: str, old: Record | None, state: Any) -> tuple[Record | None, list[Edit] | None]:
        """And its patch. Only what is new in it is looked through."""
        traits, patch = self._traits[kind_of(key)], state
        if isinstance(state, list):
            if not old:
                raise Refusal("it is changed before it is there.")
            new = validation.under(key, self._upgrading.patched(key, old, patch))
        else:
            new = self._upgrading.whole(key, validation.record(self.book, key, state))
        if not isinstance(state, list) or key in self._upgrading.shifted:
            patch = msgspec.json.decode(encode(patches.between(old, new)))
        if patch is None:
            validation.bounded(state, traits)
        for edit in patch or ():
            validation.bounded(edit[-1], traits, edit[0].rpartition(".")[2])
        return new, patch

    def _require_key(self, seq: int, key: str) -> None:
        if key not in self._valid:
            validation.key(key, seq)
            self._valid.add(key)

    def _close(self, seq: int, item: dict[str, Any], relied_on: frozenset[str]) -> None:
        local = {"command": f"restored {seq}", "seat": "", "seating": False, "changed": list(self._states)}
        entry = msgspec.convert(item | local, Entry)
        validation.entry(entry)
        if entry.seq != seq or (seq == self.first and entry.name != BEGIN):
            raise Refusal("an entry is missing or out of order.")
        for key in entry.mentioned | relied_on:
            self._require_key(seq, key)
        for kind in self._grown:
            # An undo in format 1 could pass the limit, and its campaign must still open.
            excused = entry.name == UNDO or seq == self.first > 1
            if len(self._kinds[kind.kind]) > (2 * kind.most if excused else kind.most):
                raise Refusal(kind.too_many())
        if self._unusual:
            trial_render.records(
                self.book, Table({k: dict(own) for k, own in self._kinds.items()}), self._unusual
            )
        self.rows.add_entry(entry, self._states, relied_on)
        self.seq, self._states, self._grown, self._unusual = seq, {}, set(), []
