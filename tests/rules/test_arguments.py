"""A command reads its arguments as people type them."""

import pytest
from msgspec import Struct

from combat.rules.commands import checked
from combat.rules.fields import Label, Modifier
from combat.rules.refusal import Refusal


class Inner(Struct):
    modifier: Modifier | None = None


class Typed(Struct):
    modifier: Modifier = 0
    label: Label = ""
    inner: Inner | None = None
    each: tuple[Modifier, ...] = ()
    named: dict[str, Modifier] = {}


@pytest.mark.parametrize(("typed", "meant"), [("+2", 2), (" + 2 ", 2), ("-1", -1), ("−1", -1), ("05", 5)])
def test_a_number_may_have_a_sign_wherever_it_stands(typed, meant):
    given = {"modifier": typed, "inner": {"modifier": typed}, "each": [typed], "named": {"a": typed}}
    assert checked(given, Typed) == Typed(meant, "", Inner(meant), (meant,), {"a": meant})


def test_text_keeps_its_sign():
    assert checked({"label": "+2"}, Typed).label == "+2"


@pytest.mark.parametrize("typed", ["+", "+-2", "2+", "+100", "+2.5"])
def test_what_is_no_number_in_range_is_refused_by_name(typed):
    with pytest.raises(Refusal, match="Modifier must be a whole number from -99 to 99"):
        checked({"modifier": typed}, Typed)
