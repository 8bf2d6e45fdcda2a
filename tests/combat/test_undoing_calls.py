"""Undo in Hell's Gate: a call goes as if it had never been made, and those after it are worked out again."""

import pytest

from combat.history.undo import Entangled


@pytest.fixture
def cast(cast_for):
    return cast_for("hellsgate")


def call(by, cast, text, **more):
    return by.do("call", targets=[cast.player.key], text=text, **more).seq


def tamsin(cast):
    found = cast.named("Tamsin")
    return found.status, found.sheet.hp_now, found.soul.deaths


def test_a_mistaken_call_goes_from_under_later_ones_and_can_be_redone(cast):
    mistake = call(cast.gm, cast, "50 basic")
    for _ in range(10):
        call(cast.player, cast, "2 basic")
    undo = cast.gm.do("undo", seq=mistake)
    assert (undo.undoes, tamsin(cast)) == ((mistake,), ("conscious", 23, 0))
    cast.gm.do("undo", seq=undo.seq)
    assert tamsin(cast) == ("dying", -21, 0)


def test_a_player_undoes_their_last_call_after_the_marshals(cast):
    own = call(cast.player, cast, "20 basic")
    call(cast.gm, cast, "9 basic")
    cast.player.do("undo", seq=own)
    assert tamsin(cast) == ("conscious", 24, 0)


def test_an_undone_call_does_not_come_back_with_a_late_one(cast):
    cast.gm.do("undo", seq=call(cast.gm, cast, "20 basic"))
    call(cast.player, cast, "9 basic", age=60)
    assert tamsin(cast) == ("conscious", 24, 0)


def test_the_gm_is_asked_before_an_undo_changes_whom_a_debriefing_took(cast):
    fall = call(cast.player, cast, "50 basic")
    cast.gm.do("debrief")
    with pytest.raises(Entangled):
        cast.gm.do("undo", seq=fall)
    cast.gm.do("undo", seq=fall, only=True)
    assert tamsin(cast) == ("conscious", 33, 0)


def test_a_debriefing_alone_is_undone_and_a_call_that_it_made_pointless_counts(cast):
    call(cast.player, cast, "50 basic")
    debriefing = cast.gm.do("debrief").seq
    call(cast.gm, cast, "Heal 5", keep=True)
    cast.gm.do("undo", seq=debriefing, only=True)
    assert tamsin(cast) == ("conscious", 4, 0)
