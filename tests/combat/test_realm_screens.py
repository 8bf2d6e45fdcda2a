"""Hell's Gate and the Spirit Realm through storage, pages, pushes and panels."""

from pathlib import Path

import pytest
from django.conf import settings

from campaigns.models import Bond
from combat.history import store
from combat.rules.refusal import Refusal

TERMS = "Carry <i>salt</i> to the ninth well"


@pytest.fixture
def cast(cast_for):
    return cast_for("hellsgate")


def a_pull(cast, do):
    """The player dies and is Pulled by Hollis. The other player is the Cleric, and stays outside."""
    who = cast.player.key
    do(cast.player, "call", targets=[who], text="50 stun")
    do(cast.gm, "debrief")
    opened = do(cast.gm, "open_gate", who=who, cleric=cast.other.key, target=cast.named("Hollis").key)
    gate = f"gate-{opened.seq}"
    do(cast.gm, "step_through", gate=gate)
    do(cast.gm, "address", gate=gate, avatar="Garguth")
    do(cast.gm, "gate_outcome", gate=gate, outcome="terms", terms=TERMS)
    bond = f"bond-{do(cast.player, 'answer_terms', gate=gate, accept=True).seq}"
    do(cast.gm, "remind", bond=bond, who=who, loss="skill", skill="Archery")
    do(cast.player, "release", bond=bond, who=who)
    do(cast.gm, "release_as_holder", bond=bond, only=who)
    do(cast.gm, "advance_days", days=9)
    return bond


def test_pushes_equal_fresh_pages_and_terms_reach_only_their_parties(cast):
    player, other, gm = watchers = [person.watch() for person in (cast.player, cast.other, cast.gm)]

    def do(person, command, **args):
        entry = person.do(command, **args)
        for watcher in watchers:
            watcher.assert_current()
        return entry

    bond = a_pull(cast, do)
    assert TERMS in player.mirror.text
    assert TERMS in gm.mirror.text
    assert cast.other.get(f"panel/terms/{bond}").status_code == 404
    seen = "".join([*other.received, cast.other.page("panel/bonds"), cast.other.page("log")])
    assert "ninth well" not in seen
    assert "50 stun" not in seen


def test_every_step_is_stored_and_undone_exactly(cast):
    steps = []
    assert cast.player
    assert cast.other

    def do(person, command, **args):
        before = cast.table.records
        steps.append((person.do(command, **args), before))
        assert store.load(cast.campaign.id, cast.book).records == cast.table.records
        return steps[-1][0]

    row = Bond.objects.get(campaign=cast.campaign, key=a_pull(cast, do))
    assert (row.terms, row.holder, row.origin, row.freed) == (TERMS, "Garguth", "pull", [cast.player.key])
    for entry, before in reversed(steps):
        cast.gm.do("undo", seq=entry.seq)
        assert store.load(cast.campaign.id, cast.book).records == cast.table.records == before


def test_a_gate_that_an_undo_reopens_without_its_cleric_can_only_dissolve(cast):
    cleric = cast.named("Wren").key
    gate = f"gate-{cast.gm.do('open_gate', cleric=cleric, target=cast.player.key).seq}"
    closed = cast.gm.do("dissolve_gate", gate=gate)
    cast.gm.do("remove", who=cleric)
    cast.gm.do("undo", seq=closed.seq)
    assert "has left the table" in cast.gm.page()
    assert "A Gate for a visit" in cast.player.page()
    with pytest.raises(Refusal, match="Dissolve it"):
        cast.gm.do("step_through", gate=gate)


def test_every_panel_answers_for_every_kind_of_key(cast):
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    found = [path for book in ("hellsgate", "shared", "spirit") for path in (folder / book).rglob("*.html")]
    names = {path.stem for path in found if {"panels", "gm"} & set(path.relative_to(folder).parts)}
    gate = cast.gm.do("open_gate", cleric=cast.player.key, target=cast.player.key).changed[0]
    pact = cast.gm.do("make_pact", bound=[cast.player.key], holder=cast.other.key, terms=TERMS).changed[0]
    keys = [cast.player.key, cast.named("Aldous").key, cast.named("Hedge Reaver").key, gate, pact]
    answers = {
        person.get(f"panel/{name}{key}").status_code
        for person in (cast.gm, cast.player)
        for name in names
        for key in ("", *(f"/{key}" for key in keys))
    }
    assert answers == {200, 404}


def test_a_call_pushes_one_row_and_little_to_its_player_and_nothing_to_others(cast):
    player, other, gm = (person.watch() for person in (cast.player, cast.other, cast.gm))
    cast.player.do("call", targets=[cast.player.key], text="4 basic")
    heard = len(other.received)
    cast.player.do("call", targets=[cast.player.key], text="4 basic")
    assert len(player.received[-1].encode()) < 600
    assert gm.received[-1].count("<article") == 1
    assert len(other.received) == heard
