"""Countdowns, in every rulebook."""

import pytest

from combat.rules import countdowns
from combat.rules.countdowns import Countdown
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.screens import visibility
from tests.support.game import Game


def started(game, **args):
    game.do("countdown", **{"name": "Tide", "start": 2} | args)
    return f"countdown-{game.seq}"


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_it_triggers_at_zero_and_then_waits(rulebook):
    game = Game(rulebook)
    key = started(game)
    game.do("move_countdown", countdown=key, change=-5)
    assert (game.receipt, game.table.get(key).left) == ("Tide triggers.", 0)
    with pytest.raises(Refusal, match="already triggered"):
        game.do("move_countdown", countdown=key)
    game.do("reset_countdown", countdown=key)
    assert game.table.get(key).left == 2
    game.do("end_countdown", countdown=key)
    assert game.table.get(key) is None


@pytest.mark.parametrize(
    ("start", "loop", "rounds"),
    [
        (2, True, [2, 2]),
        (2, "up", [3, 4]),
        (2, "down", [1, 0]),
        ("1d6", "same", [5, 5]),
        ("1d6", "up", [3, 4]),
    ],
)
def test_a_loop_starts_again(start, loop, rounds):
    game = Game()
    key = started(game, start=start, loop=loop, dice="2" if start == "1d6" else "")
    for expected in rounds:
        game.do("move_countdown", countdown=key, change=-99, dice="5")
        assert game.table.get(key).left == expected


@pytest.mark.parametrize(
    ("success", "hope", "critical", "ticks"),
    [
        (True, True, True, [1, 3, 0]),
        (True, True, False, [1, 2, 0]),
        (True, False, False, [1, 1, 1]),
        (False, True, False, [1, 0, 2]),
        (False, False, False, [1, 0, 3]),
        (None, True, True, [1, 0, 0]),
    ],
)
def test_each_pace_follows_a_roll_by_the_table(success, hope, critical, ticks):
    game = Game()
    for pace in ("standard", "progress", "consequence", "manual", "long_term"):
        started(game, start=9, kind=pace)
    game.run(lambda turn: countdowns.follow_roll(turn, success, hope, critical))
    assert [9 - one.left for one in game.table.all(Countdown)] == [*ticks, 0, 0]


def test_a_secret_one_reaches_only_the_gm_until_it_is_shown():
    game = Game()

    def public():
        lines = visibility.lines(game.turn.lines, visibility.PARTY, game.table)
        return [line.text for line in lines], bool(
            visibility.record(game.table.get(key), visibility.PARTY, game.table)
        )

    key = started(game, secret=True)
    assert public() == ([], False)
    for command, args in (("move_countdown", {"change": -2}), ("reset_countdown", {})):
        game.do(command, countdown=key, **args)
        assert public() == ([], False)
    game.do("hide_countdown", countdown=key, secret=False)
    assert public() == (["Tide counts down: 2."], True)


@pytest.mark.parametrize("start", [0, 100, "soon"])
def test_a_start_that_is_no_use_is_refused_at_its_field(start):
    with pytest.raises(Refusal) as refused:
        started(Game(), start=start)
    assert refused.value.field == "start"


def test_only_a_long_rest_advances_a_long_term_one_and_only_once():
    game = Game(sample=True)
    war, tide = started(game, name="War", start=8, kind="long_term"), started(game)
    game.do("rest", kind="short")
    with pytest.raises(Refusal, match="Only a long rest"):
        game.do("rest_countdown", countdown=war)
    game.do("finish_rest")
    game.do("rest", kind="long")
    with pytest.raises(Refusal, match="not a long-term"):
        game.do("rest_countdown", countdown=tide)
    game.do("rest_countdown", countdown=war)
    with pytest.raises(Refusal, match="only one"):
        game.do("rest_countdown", countdown=war)
    assert game.table.get(war).left == 7
