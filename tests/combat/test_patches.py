"""A patch, through JSON, makes of a record exactly what it was made from."""

from itertools import permutations
from random import Random

import pytest
from msgspec.json import decode, encode
from msgspec.structs import replace

from combat.history import patches
from combat.rules.registry import RULEBOOKS
from combat.rules.table import kind_of
from combat.rules.thresholds.data.features import Feature
from tests.support.game import Game
from tests.support.monkey import Monkey


def through_a_patch(book, old, new):
    return patches.applied(old, book.kinds[kind_of(old.key)], decode(encode(patches.between(old, new))))


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_any_character_can_be_patched_into_any_other(rulebook):
    game, monkey = Game(rulebook, sample=True), Monkey(Random(rulebook))
    met = [*game.table.characters]
    for _ in range(15):
        monkey.play(game)
        met += game.turn.changed_characters(object)
    for old, new in permutations(met, 2):
        assert through_a_patch(game.book, old, new) == new


def test_a_struct_that_fills_itself_in_is_not_filled_in_half_way():
    game = Game(sample=True)
    stated, plain = (
        replace(game["Mira"], sheet=replace(game["Mira"].sheet, features=(feature,)))
        for feature in (Feature(name="Ward", effect="subtract"), Feature(name="Ward"))
    )
    assert through_a_patch(game.book, stated, plain) == plain
