"""No page's query count grows with the characters or the log."""

import pytest
from django.db.backends.utils import CursorWrapper

from combat.live import rooms
from combat.rules.registry import RULEBOOKS

GM_PAGES = [
    "",
    "log",
    "people",
    "displays",
    "recap",
    "paper",
    "panel/library",
    "panel/bonds",
    "export/roster.csv",
]
PLAYER_PAGES = ["", "log", "recap", "panel/menu"]


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_pages_cost_the_same_queries_at_any_size(cast_for, rulebook, monkeypatch):
    cast, queries = cast_for(rulebook), []
    paths = [(cast.gm, cast.gm.home + page) for page in GM_PAGES]
    paths += [(cast.player, cast.player.home + page) for page in PLAYER_PAGES] + [
        (cast.player, cast.invitation)
    ]
    # Not Django's own counter, which would miss the live tables' threads.
    execute = CursorWrapper.execute
    monkeypatch.setattr(CursorWrapper, "execute", lambda *args: queries.append(args[1]) or execute(*args))

    def counts(more):
        model = cast.party[0].sheet
        for number in range(more):
            rooms.run(cast.campaign.id, "add", lambda turn: turn.add(f"Extra {turn.seq}", model))
            cast.join(cast.party[-1].key)
            cast.player.do("rename", who=cast.player.key, name=f"Name {more} {number}")
        found = {}
        for person, path in paths:
            person.client.get(path)
            queries.clear()
            assert person.client.get(path).status_code == 200
            found[path] = len(queries)
        return found

    few = counts(1)
    assert min(few.values()) > 0
    assert counts(20) == few
