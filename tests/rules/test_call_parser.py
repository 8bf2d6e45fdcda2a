"""The call parser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.hellsgate.call_parser import Call, parse_call
from combat.rules.refusal import Refusal

EFFECTS = ("Stun", "Smite", "Bind Limb")
UNITS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TEENS = [
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def in_words(number):
    thousands, hundreds, tens, units = map(int, f"{number:04}")
    large = f"{UNITS[thousands]} thousand " * bool(thousands) + f"{UNITS[hundreds]} hundred " * bool(hundreds)
    small = TEENS[units] if tens == 1 else f"{TENS[tens]}-{UNITS[units]}".strip("-")
    return large + "and " * bool(large and small) + small


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("27 Holy Rending", Call(amount=27, rending=True)),
        ("One Pummel!", Call(amount=1, pummel=True)),
        ("5piercing", Call(amount=5, piercing=True)),
        ("a hundred fire", Call(amount=100)),
        ("１２ basic", Call(amount=12)),
        ("Touch of Rend 3", Call(amount=3)),
        ("HOLY SMITE", Call(effects=("Smite",))),
        ("bind limb, stun, 2", Call(amount=2, effects=("Stun", "Bind Limb"))),
        ("revive zero", Call(kind="revive")),
        ("heal 5 stun", Call(kind="heal", amount=5)),
        ("healed 5", Call(kind="heal", amount=5)),
        ("5 heals", Call(kind="heal", amount=5)),
        ("revived 3", Call(kind="revive", amount=3)),
        ("12 pummeling", Call(amount=12, pummel=True)),
        ("pierced for 2", Call(amount=2, piercing=True)),
        ("9 bindlimb", Call(amount=9, effects=("Bind Limb",))),
        ("killingblow", Call(kind="killing_blow")),
        ("killing-blow", Call(kind="killing_blow")),
    ],
)
def test_a_call_is_heard_as_it_is_shouted(text, meant):
    assert parse_call(text, EFFECTS) == meant


@pytest.mark.parametrize(
    "text",
    [
        "banana",
        "stunning",
        "piercing",
        "Heal",
        "-5",
        "2d6",
        "3.5",
        "one two",
        "4 or five",
        "10000",
        "heal revive 1",
    ],
)
def test_what_could_be_misheard_is_refused(text):
    with pytest.raises(Refusal):
        parse_call(text, EFFECTS)


@given(st.integers(1, 9999))
def test_words_and_digits_mean_the_same(number):
    assert parse_call(f"{in_words(number)} basic", ()) == parse_call(str(number), ()) == Call(amount=number)


vocabulary = st.sampled_from(
    [*UNITS, *TENS, "hundred", "thousand", "and", "heal", "revive", "stun", "7", "٣", "²"]
)


@given(st.text() | st.lists(vocabulary).map(" ".join), st.lists(st.text(), max_size=3))
def test_any_text_is_a_call_or_a_refusal(text, effects):
    try:
        heard = parse_call(text, effects)
    except Refusal as refusal:
        assert refusal.field == "text"  # noqa: PT017
    else:
        assert 0 <= heard.amount <= 9999
        assert set(heard.effects) <= set(effects)
