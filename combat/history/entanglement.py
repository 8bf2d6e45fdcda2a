"""Which later entries build on some earlier ones."""

from django.db.models import Case, Value, When
from msgspec import Struct

from combat.history import log
from combat.history.entries import Entry
from combat.models import Version
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook
from combat.rules.table import age, kind_of

MOST_ENTRIES = 200
MOST_ROWS = 50 * MOST_ENTRIES


class TooMuch(Refusal):
    def __init__(self) -> None:
        super().__init__("Too much has happened since. Set the numbers by hand instead.")


class Later(Struct, frozen=True):
    """Newest first."""

    entries: list[Entry]
    # Those of them that hang on a record which they did not change, as a rest's moves do on the rest.
    relying: frozenset[int]


def first_changes(entries: list[Entry]) -> dict[str, int]:
    """For each record that the entries changed, the first of them to do so."""
    return {key: entry.seq for entry in sorted(entries, key=lambda e: -e.seq) for key in entry.changed}


def directly(campaign: str, book: Rulebook, group: list[Entry], undone: frozenset[int], last: int) -> Later:
    """The entries that still stand, and that concern a record which the group changed before them."""
    first = {key: seq for key, seq in first_changes(group).items() if not book.kinds[kind_of(key)].advisory}
    start = min(first.values(), default=last)
    versions = Version.objects.filter(campaign=campaign, key__in=first, seq__gt=start, seq__lte=last)
    marker = Case(*(When(state=state, then=Value(state)) for state in Version.MARKERS), default=Value(""))
    most = len(first) + MOST_ROWS
    rows = list(versions.annotate(marker=marker).values_list("key", "seq", "marker")[:most])
    if len(rows) == most:
        raise TooMuch
    passed_over = undone | {entry.seq for entry in group}
    # Being named in a later receipt matters only if the record would cease to exist.
    touching = [
        (seq, marker)
        for key, seq, marker in rows
        if seq > first[key]
        and seq not in passed_over
        and (marker != Version.MENTIONED or age(key)[:1] == [first[key]])
    ]
    # An undo of nothing but later entries has cancelled out with them.
    found = log.at(campaign, {seq for seq, _ in touching})
    return Later(
        [entry for entry in found if not entry.undoes or min(entry.undoes) <= start],
        frozenset(seq for seq, marker in touching if marker == Version.RELIED_ON),
    )


def at_any_remove(
    campaign: str, book: Rulebook, group: list[Entry], undone: frozenset[int], last: int
) -> list[Entry]:
    """Those, and the entries that build on them in turn. Newest first."""
    found: list[Entry] = []
    while more := directly(campaign, book, group + found, undone, last).entries:
        found += more
        if len(found) > MOST_ENTRIES:
            raise TooMuch
    return sorted(found, key=lambda entry: -entry.seq)
