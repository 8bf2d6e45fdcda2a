from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules import dice
from combat.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "sides", "flat"),
    [("2d8+3", (8, 8), 3), (" D6 − 1 ", (6,), -1), ("1d4-1d6+2+2", (4, -6), 4), (7, (), 7), ("+2", (), 2)],
)
def test_expressions(text, sides, flat):
    assert dice.parse(text) == dice.Dice(sides, flat)


@pytest.mark.parametrize("text", ["", "1 5", "d", "2d0", "1.5", "12345", "2d6++1", "٣"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(Refusal):
        dice.parse(text)


@given(st.text() | st.text("0123456789d+- ", max_size=12))
def test_any_text_gives_a_roll_in_range_or_a_refusal(text):
    try:
        parsed = dice.parse(text)
    except Refusal:
        return
    total, _ = dice.Cup(Random(0)).total(parsed)
    least = sum(min(sides, 1) for sides in parsed.dice)
    assert least <= total - parsed.flat <= parsed.maximum
