"""Setting the server's clock changes nothing at a table."""

import time

import pytest

from combat.history.entries import Entry
from combat.live import clock, rooms
from tests.support.cast import Cast

HOUR = 3600


@pytest.fixture
def computer(monkeypatch):
    """`set` moves the wall clock alone, and `passed` moves both."""

    class Computer:
        set = passed = 0

    wall, steady = time.time, clock.steady
    monkeypatch.setattr(time, "time", lambda: wall() + Computer.set + Computer.passed)
    monkeypatch.setattr(clock, "steady", lambda: steady() + Computer.passed)
    return Computer


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("jump", [-HOUR, HOUR])
def test_a_ten_count_lasts_ten_seconds_whatever_the_clock_is_set_to(
    transactional_db, computer, jump, restart
):
    cast = Cast("hellsgate")
    cast.gm.do("set_switches", switches={"ten_count_seconds": 100})
    cast.gm.do("call", targets=[cast.named("Tamsin").key], text="40 pummel")
    computer.set = jump
    entry = cast.gm.do("announce", text="The clocks have changed")
    assert entry.at == pytest.approx(time.time(), abs=30)
    if restart:
        rooms._open.clear()
    for computer.passed, hp in ((50, 0), (101, 1)):
        cast.gm.do("announce")
        assert cast.named("Tamsin").sheet.hp_now == hp


def test_a_clock_set_back_while_the_server_was_off_dates_nothing_before_the_last_entry(computer):
    last = Entry(seq=1, command="", name="call", at=time.time())
    computer.set = -HOUR
    assert clock.Clock(last).now() >= last.at
