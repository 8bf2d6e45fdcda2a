"""Undo is a new entry that puts records back as they were before earlier ones."""

from django.db.models import OuterRef, Subquery
from msgspec import Struct
from msgspec.structs import replace

from combat.history import log
from combat.history.entries import TICK, UNDO, Entry
from combat.models import LogEntry, Version
from combat.rules.receipts import Line, counted
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook
from combat.rules.table import Changes
from combat.rules.turn import Turn

MOST_ENTRIES = 200
_TOO_MUCH = "Too much has happened since. Set the numbers by hand instead."


class Arguments(Struct, frozen=True, forbid_unknown_fields=True):
    seq: int
    # The newest of the later entries that the GM has agreed to undo as well.
    through: int = 0


class Entangled(Refusal):
    """Later entries changed the same records. The GM may undo those as well."""

    def __init__(self, seq: int, later: list[Entry]) -> None:
        said = [f"{line.name} {line.text}".strip() for entry in later[:3] for line in entry.lines[:1]]
        more = f" And {len(later) - 3} more." * (len(later) > 3)
        super().__init__(f"{counted(len(later), 'later change')} would go too: {' · '.join(said)}{more}")
        self.arguments = Arguments(seq, later[0].seq)


class Plan(Struct, frozen=True):
    entries: list[Entry]
    restored: Changes

    def __call__(self, turn: Turn) -> None:
        turn.changes.update(self.restored)
        turn.undoes = tuple(entry.seq for entry in self.entries)
        # Each line keeps the audience of one that it takes back.
        lines = {(line.about, line.told == ""): line for entry in self.entries for line in entry.lines[::-1]}
        named = any(about for about, _ in lines)
        turn.lines += [_taken_back(line) for line in lines.values() if line.about or not named]


def _taken_back(line: Line) -> Line:
    text = "is back as before." if line.about else "That is undone."
    told = "" if line.told == "" else text
    return replace(line, text=text, told=told, by="", by_name="", mood="", taken=0, stopped=0)


def plan(campaign: str, book: Rulebook, last: int, asked: Arguments, player: str | None) -> Plan:
    """What undoing an entry takes back, for the GM or for a player's seat."""
    target = next(iter(log.at(campaign, [asked.seq])), None) if 0 < asked.seq <= last else None
    if not target or not target.undoable or (player and target.seat != player):
        raise Refusal("That is not yours to undo." if player else "That cannot be undone.")
    first = target.seq if player else target.cause or target.seq
    undone = log.undone_since(campaign, first)
    if target.seq in undone:
        raise Refusal("That has already been undone.")
    if player:
        _require_last_own(campaign, target, undone)

    group = log.at(campaign, {first, target.seq})
    later = _entangled(campaign, group, undone)
    answers = (
        [] if player else [e for e in later if e.cause == first and set(e.changed) & set(target.changed)]
    )
    others = [entry for entry in later if entry not in answers and entry.name != TICK]
    if others and player:
        raise Refusal("Something else has changed that sheet since. Ask the GM to undo it.")
    if others and others[0].seq > asked.through:
        raise Entangled(target.seq, others)
    entries = sorted(group + later, key=lambda entry: -entry.seq)
    return Plan(
        entries, {key: book.decode(key, state) for key, (_, state) in _before(campaign, entries).items()}
    )


def _require_last_own(campaign: str, target: Entry, undone: frozenset[int]) -> None:
    if target.firm or target.name == UNDO:
        raise Refusal("Only the GM can undo a roll, a death or an undo.")
    own = LogEntry.objects.filter(campaign=campaign, seat=target.seat, seq__gt=target.seq).exclude(name=UNDO)
    if own.exclude(seq__in=undone).exists():
        raise Refusal("You can undo only your last action. Ask the GM for earlier ones.")


def _before(campaign: str, entries: list[Entry]) -> dict[str, tuple[int, str]]:
    """For each record that the entries changed: the first of them to do so, and its state before."""
    first = {key: entry.seq for entry in sorted(entries, key=lambda e: -e.seq) for key in entry.changed}
    versions = Version.objects.filter(campaign=campaign)
    earlier = versions.filter(key=OuterRef("key"), seq__lt=OuterRef("seq")).exclude(state__in=Version.MARKERS)
    rows = versions.filter(key__in=first, seq__in=set(first.values())).annotate(
        before=Subquery(earlier.order_by("-seq").values("state")[:1])
    )
    return {
        key: (seq, before or Version.GONE)
        for key, seq, before in rows.values_list("key", "seq", "before")
        if first[key] == seq
    }


def _entangled(campaign: str, group: list[Entry], undone: frozenset[int]) -> list[Entry]:
    """The entries that still stand and that build on the group, directly or not. Newest first."""
    found: list[Entry] = []
    seen = {entry.seq for entry in group} | undone
    while True:
        before = _before(campaign, group + found)
        start = min((seq for seq, _ in before.values()), default=0)
        versions = Version.objects.filter(campaign=campaign, key__in=before, seq__gt=start)
        most = len(before) + 50 * MOST_ENTRIES
        rows = list(versions.values_list("key", "seq", "state")[:most])
        # Being named in a later receipt matters only if the record would cease to exist.
        touching = {
            seq
            for key, seq, state in rows
            if seq > before[key][0] and (state != Version.MENTIONED or before[key][1] == Version.GONE)
        } - seen
        if len(rows) == most or len(found) + len(touching) > MOST_ENTRIES:
            raise Refusal(_TOO_MUCH)
        if not touching:
            return sorted(found, key=lambda entry: -entry.seq)
        seen |= touching
        # An undo of nothing but later entries has cancelled out with them.
        found += [e for e in log.at(campaign, touching) if not e.undoes or min(e.undoes) <= start]
