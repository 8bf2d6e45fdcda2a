"""Odd corners of Thresholds and Pressure: requests to allies, real dice, Minions and the GM's hand."""

import pytest

from combat.rules.library import SavedFoe
from combat.rules.refusal import Refusal
from tests.support.game import Game


@pytest.fixture
def game():
    return Game(sample=True)


@pytest.fixture
def asking(game):
    """Mira has asked Fen to take a hit."""
    mira, fen = game["Mira"].key, game["Fen"].key
    hit = game.do("hit", targets=[mira], amount=8)
    game.do("hand_over", who=mira, prompt=hit.seq, to=fen)
    assert game["Fen"].sheet.asked_by == (mira,)
    return game


def test_an_ally_is_let_off_when_the_asker_leaves(asking):
    asking.do("remove", who=asking["Mira"].key)
    assert asking["Fen"].sheet.asked_by == ()


def test_an_ally_is_let_off_when_both_fall_at_once(asking):
    asking.do("mark", targets=[asking["Mira"].key, asking["Fen"].key], track="hp", amount=6)
    assert (asking["Fen"].status, asking["Fen"].sheet.asked_by) == ("death_move", ())


@pytest.mark.parametrize(
    ("dice", "last"),
    [
        ("7 4 3", "Real dice typed but not needed: 3."),
        ("7", "The real dice ran out, so Scathe rolled the rest."),
        ("7 4", "Tide rises"),
        ("", "Tide rises"),
    ],
)
def test_the_receipt_says_when_real_dice_do_not_match_the_roll(game, dice, last):
    turn = game.do("roll", actor=game.player("Mira"), who=game["Mira"].key, dice=dice)
    assert turn.lines[-1].text.startswith(last)


def test_the_spare_dice_of_a_missed_attack_stay_with_the_gm(game):
    turn = game.do("strike", by=game["Bog Troll"].key, targets=[game["Mira"].key], dice="1 5 6")
    assert (turn.lines[-1].text, turn.lines[-1].told) == ("Real dice typed but not needed: 5, 6.", "")


def test_many_foes_arrive_on_one_line(game):
    game.do("add_foe", name="Rat", count=18)
    assert game.receipt == "Rat 1 and 17 more appear."
    assert game["Rat 18"].foe
    assert [line.told for line in game.do("add_foe", name="Eel", count=3, hidden=True).lines] == [""]


def test_a_saved_group_of_minions_comes_back_in_the_number_asked_for(game):
    game.do("add_foe", name="Imps", minion=3, count=5)
    game.do("save_foe", who=game["Imps"].key)
    game.do("remove", who=game["Imps"].key)
    saved = next(foe for foe in game.table.all(SavedFoe) if foe.name == "Imps")
    game.do("add_saved_foe", saved=saved.key, count=3)
    assert game["Imps"].sheet.health == (3, 3)


def test_the_gm_sets_the_count_of_short_rests(game):
    game.do("set_short_rests", taken=3)
    with pytest.raises(Refusal, match="needs a long one"):
        game.do("rest", kind="short")
    game.do("set_short_rests", taken=2)
    game.do("rest", kind="short")
    assert "A short rest begins" in game.receipt


def test_the_gm_sets_the_highest_wound_of_someone_hurt():
    game = Game("pressure", sample=True)
    mira = game["Mira"].key
    with pytest.raises(Refusal, match="no HP marked"):
        game.do("set_wound", who=mira, wound="severe")
    game.do("mark", targets=[mira], track="hp", amount=3)
    game.do("set_wound", who=mira, wound="severe")
    assert game["Mira"].sheet.highest_wound == "severe"


def test_only_pressure_armor_can_lose_its_base_severe(game):
    def emptied(game):
        mira = game["Mira"]
        game.do("edit_armor", who=mira.key, piece=mira.sheet.worn, armor={"major": 4, "severe": None})
        return game["Mira"].sheet.thresholds[1:]

    assert emptied(Game("pressure", sample=True)) == (5, 10)
    with pytest.raises(Refusal, match="needs a base Severe"):
        emptied(game)
