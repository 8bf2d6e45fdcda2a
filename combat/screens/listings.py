"""Finding things in the library, a page at a time, so that no panel is sent the whole of it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from combat.rules.library import Saved
from combat.rules.table import age
from combat.screens.view import View

PAGE = 30
_TIER = re.compile(r"\b(?:tier ?|t)(\d)\b")
# Those of a rulebook's own follow.
_FIRST = ("encounter", "bestiary", "saved_place")


class Listing(Struct, frozen=True):
    shown: list[Saved]
    # How many the search leaves, and how many there are.
    found: int
    held: int
    # What there is to filter by.
    tiers: list[int]
    roles: list[str]
    # How many to ask for to see more, or 0 if there are no more.
    more: int


def whole_number(text: str | None, most: int = 9999) -> int:
    return min(int(text), most) if text and re.fullmatch(r"[0-9]{1,4}", text) else 0


def kinds(view: View) -> dict[str, type[Saved]]:
    """Those that this rulebook's library keeps, in the order that they are shown."""
    shapes: dict[str, Any] = {
        name: getattr(kind, "__origin__", kind) for name, kind in view.book.kinds.items()
    }
    saved = {name: shape for name, shape in shapes.items() if issubclass(shape, Saved)}
    return {name: saved[name] for name in (*_FIRST, *saved) if name in saved}


def _plain(text: str) -> str:
    letters = (one for one in unicodedata.normalize("NFKD", text) if not unicodedata.combining(one))
    return "".join(letters).casefold().replace("’", "'")


def _role(saved: Saved) -> str:
    """A Horde (3/HP) is filed with the other Hordes, and a weapon by its first word."""
    return re.split(r" ?[(,]", saved.rank[1])[0]


def _closeness(saved: Saved, words: list[str]) -> int:
    """0 if it lacks a word. A name or a role counts for more than a feature's name."""
    own = _plain(f"{saved.name} {saved.rank[1]}")
    if all(word in own for word in words):
        return 2
    features = getattr(saved.figure and saved.figure.sheet, "features", ())
    wider = _plain(" ".join([own, saved.noun, *(feature.name for feature in features)]))
    return int(all(word in wider for word in words))


def listing(view: View, query: Mapping[str, str], of_kinds: Sequence[str]) -> Listing:
    """`q` holds words, among which "tier 2" is a filter. So are `tier` and `role`. `most` is a count."""
    held: list[Saved] = [saved for kind in of_kinds for saved in view.all(kind)]
    asked = _plain(query.get("q", "")[:100])
    tier = int(typed[1]) if (typed := _TIER.search(asked)) else whole_number(query.get("tier"))
    roles = sorted({_role(saved) for saved in held} - {""})
    role, words = query.get("role", ""), _TIER.sub(" ", asked).split()
    filtered = [s for s in held if tier in (0, s.rank[0]) and (role not in roles or role == _role(s))]
    scored = [(score, saved) for saved in filtered if (score := _closeness(saved, words) if words else 1)]
    scored.sort(
        key=lambda pair: (-pair[0], of_kinds.index(pair[1].kind), pair[1].rank[0], _plain(pair[1].name))
    )
    most = whole_number(query.get("most")) or PAGE
    tiers = sorted({saved.rank[0] for saved in held} - {0})
    more = most + 2 * PAGE if len(scored) > most else 0
    return Listing([saved for _, saved in scored[:most]], len(scored), len(held), tiers, roles, more)


def entry(view: View, query: Mapping[str, str]) -> Saved | None:
    """The one that `saved` names, or with `edit=newest` the one that was added last."""
    if query.get("edit") == "newest":
        held = (saved for kind in kinds(view) for saved in view.all(kind) if saved.figure)
        return max(held, key=lambda saved: age(saved.key), default=None)
    found = view.get(query.get("saved", ""))
    return found if isinstance(found, Saved) and found.figure else None
