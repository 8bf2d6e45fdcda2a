"""Foes, attacks, rolls, rests and the library, beyond the worked cases."""

import pytest

from combat.rules.refusal import Refusal
from tests.support.game import Game


@pytest.fixture
def game():
    return Game(sample=True)


def saved(game, name):
    return next(
        key
        for key, record in game.table.records.items()
        if getattr(record, "noun", 0) and record.name == name
    )


def foes(game):
    return [character.name for character in game.table.characters if character.foe]


def test_several_foes_are_numbered(game):
    game.do("add_saved_foe", saved=saved(game, "Toll Bandit"), count=2)
    game.do("duplicate", who=game["Toll Bandit 2"].key)
    game.do("duplicate", who=game["Bog Troll"].key)
    assert foes(game)[-4:] == ["Toll Bandit 1", "Toll Bandit 2", "Toll Bandit 3", "Bog Troll 2"]


def test_minions_fall_one_more_for_each_x(game):
    game.do("add_saved_foe", saved=saved(game, "Mire Rats"), count=5)
    game.do("hit", targets=[game["Mire Rats"].key], amount=7)
    assert game["Mire Rats"].sheet.health == (2, 5)


def test_a_horde_weakens_at_half(game):
    game.do("add_saved_foe", saved=saved(game, "Eel Swarm"))
    swarm = game["Eel Swarm"].key
    game.do("hit", targets=[swarm], amount=11)
    game.do("strike", by=swarm, targets=[game["Mira"].key], dice="15 4")
    assert game["Mira"].sheet.waiting[0].damage == 5


def test_the_vulnerable_are_attacked_with_advantage(game):
    mira = game["Mira"].key
    game.do("condition", who=mira, name="vulnerable")
    game.do("strike", by=game["Bog Troll"].key, targets=[mira], dice="2 9 1 1")
    assert game["Mira"].sheet.waiting[0].damage == 6
    game.do("strike", by=game["Bog Troll"].key, targets=[mira], edge="disadvantage", dice="8 20")
    assert "missed" in game.receipt


def test_conditions_are_kept_by_source(game):
    mira = game["Mira"].key
    game.do("condition", who=mira, name="Vulnerable")
    game.do("stress", targets=[mira], amount=6)
    game.do("clear", targets=[mira], track="stress")
    assert game["Mira"].sheet.vulnerable


def test_an_area_hit_rolls_its_damage_once(game):
    game.do("hit", targets=[game["Mira"].key, game["Fen"].key], amount="2d8+3", dice="4 5")
    assert [game[name].sheet.waiting[0].damage for name in ("Mira", "Fen")] == [12, 12]


def test_a_players_critical_attack_adds_the_maximum(game):
    troll = game["Bog Troll"].key
    game.do("roll", game.player("Mira"), who=game["Mira"].key, against=troll, damage="1d8+3", dice="2 2 5")
    assert game["Bog Troll"].sheet.hp_marked == 3


def test_advantage_adds_a_d6_to_a_roll(game):
    game.do("roll", who=game["Mira"].key, difficulty=12, edge="advantage", dice="5 4 3")
    assert "12: a success, with Hope. Hope 5 + Fear 4 + 3 advantage against 12." in game.receipt


def test_players_hurt_visible_foes_and_themselves_and_heal_allies(game):
    mira = game.player("Mira")
    game.do("hit", mira, targets=[game["Bog Troll"].key], amount=9)
    game.do("clear", mira, targets=[game["Fen"].key])
    assert (game["Bog Troll"].sheet.hp_marked, game["Fen"].sheet.hp_marked) == (2, 0)
    with pytest.raises(Refusal, match="Only the GM or their player"):
        game.do("hit", mira, targets=[game["Fen"].key], amount=9)
    with pytest.raises(Refusal, match="not at this table"):
        game.do("hit", mira, targets=[game["Marsh Witch"].key], amount=9)


def test_preparing_together_gives_two_hope_each(game):
    game.do("rest", kind="short")
    game.do("rest_move", who=game["Mira"].key, move="prepare")
    assert game["Mira"].sheet.hope == 3
    game.do("rest_move", who=game["Brannoch"].key, move="prepare")
    assert (game["Mira"].sheet.hope, game["Brannoch"].sheet.hope) == (4, 4)


def test_tending_an_ally_uses_the_tenders_tier(game):
    game.do("edit", who=game["Mira"].key, level=5)
    game.do("set_by_hand", who=game["Fen"].key, status="unconscious")
    game.do("rest", kind="short")
    game.do("rest_move", who=game["Mira"].key, move="wounds", on=game["Fen"].key, dice="1")
    assert (game["Fen"].status, game["Fen"].sheet.hp_left) == ("conscious", 4)


def test_the_scar_roll_can_wait_for_waking():
    game = Game(sample=True, scar_roll_on_waking=True)
    mira = game["Mira"].key
    game.do("mark", targets=[mira], track="hp", amount=6)
    game.do("death_move", who=mira, prompt=game["Mira"].sheet.fell, move="avoid")
    assert not game.turn.cup.rolled
    game.do("clear", targets=[mira])
    game.do("scar_roll", who=mira, prompt=game["Mira"].sheet.fell, dice="1")
    assert (game["Mira"].sheet.hope_max, game["Mira"].sheet.prompt) == (5, "")


def test_an_encounter_is_prepared_and_started(game):
    game.do("clear_foes", standing=True)
    game.do("prepare_encounter", name="Toll", counts={saved(game, "Toll Bandit"): "2"}, hidden=True)
    game.do("start_encounter", saved=saved(game, "Toll"))
    assert foes(game) == ["Toll Bandit 1", "Toll Bandit 2"]
    assert game["Toll Bandit 1"].hidden


def test_a_sheet_is_made_from_the_library(game):
    game.do(
        "add_character",
        name="Quill",
        saved_class=saved(game, "Lamplighter"),
        saved_armor=saved(game, "River scale"),
    )
    sheet = game["Quill"].sheet
    assert (sheet.hp, sheet.evasion, sheet.thresholds, sheet.armor_score) == (5, 12, (9, 17), 4)


@pytest.mark.parametrize(
    ("command", "args", "words", "field"),
    [
        ("add_character", {"name": " "}, "Name must be text of 1 to 60", "name"),
        ("add_character", {"name": "mira"}, "already a mira", "name"),
        ("add_character", {"name": "Q", "hp": "13"}, "HP must be a whole number from 1 to 12", "hp"),
        ("add_character", {"name": "Q", "armor": {"major": "x"}}, "Major must be a whole", "armor.major"),
        ("add_character", {"name": "Q", "armor": {"major": 6}}, "needs a base Severe", "armor.severe"),
        ("hit", {"targets": [], "amount": 3}, "Choose who", "targets"),
        ("hit", {"targets": ["x"], "amount": "2d"}, "not a number", "amount"),
        ("hit", {"targets": ["x"], "amount": "101d6"}, "at most 100 dice", "amount"),
        ("hit", {"targets": ["x"], "amount": "1d6", "dice": "7"}, "cannot show 7", "dice"),
        ("fear", {"change": 1, "colour": 2}, "nothing called “colour”", ""),
        ("dance", {}, "no command", ""),
    ],
)
def test_bad_input_is_named(game, command, args, words, field):
    with pytest.raises(Refusal, match=words) as refused:
        game.do(command, **args)
    assert refused.value.field == field
