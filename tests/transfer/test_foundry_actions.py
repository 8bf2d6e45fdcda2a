"""Foundry's structured actions, as its old and new files have them, and the moves that `inspect` shows."""

import json

import pytest
from asgiref.sync import async_to_sync
from msgspec.structs import replace

from combat.live import rooms
from combat.rules.thresholds.data.move import Move
from scathe.inspect import inspect
from tests.support.foundry import character, effect, thing
from tests.support.importing import Box, imported, in_library


def dice(count, die, bonus=None):
    return {
        "multiplier": "flat",
        "flatMultiplier": count,
        "dice": die,
        "bonus": bonus,
        "custom": {"enabled": False},
    }


BURN = {"applyTo": "hitPoints", "type": ["magical"], "value": dice(2, "d8", 1)}
FRAY = {"applyTo": "stress", "value": {"custom": {"enabled": True, "formula": "1d4"}}}
ACTION = {
    "type": "attack",
    "cost": [{"key": "fear", "value": 2, "scalable": False}],
    "uses": {"max": "3", "recovery": "scene"},
    "roll": {"type": None, "advState": "neutral"},
    "save": {"trait": "instinct", "difficulty": 15, "damageMod": "half"},
    "effects": [{"_id": "e1"}],
    "range": "veryClose",
}


def kiln(text, **action):
    feature = {
        "name": "Flare",
        "type": "feature",
        "system": {"description": f"<p>{text}</p>", "actions": {"a1": ACTION | action}},
        "effects": [{"_id": "e1", "statuses": ["vulnerable"]}],
    }
    idle = {"name": "Hum", "type": "feature", "system": {"description": "It hums.", "actions": {}}}
    system = {"difficulty": 12, "resources": {"hitPoints": {"max": 5}}}
    return json.dumps({"name": "Kiln", "type": "adversary", "system": system, "items": [feature, idle]})


def inspected(document, tmp_path, capsys):
    (path := tmp_path / "kiln.json").write_text(document)
    assert inspect(path) == 0
    return json.loads(capsys.readouterr().out)[0]["features"]


@pytest.mark.parametrize("damage", [{"parts": [BURN, FRAY]}, {"main": BURN, "resources": {"stress": FRAY}}])
def test_an_action_gives_the_move_that_the_text_does_not(damage, tmp_path, capsys):
    flare, hum = inspected(kiln("The door swings open.", damage=damage), tmp_path, capsys)
    assert "move" not in hum
    assert flare["move"] == {
        **{"fear": 2, "roll": "instinct", "difficulty": 15, "damage": "2d8+1", "half": True},
        **{"types": ["magic"], "uses": 3, "range": "Very Close"},
        "failure": {"stress": "1d4", "conditions": ["Vulnerable"]},
    }


@pytest.mark.parametrize("broken", [{"save": {"trait": "luck"}}, {"cost": [{"key": "fear", "value": "@x"}]}])
def test_an_action_that_does_not_fit_leaves_the_text_to_speak(broken, tmp_path, capsys):
    flare, _ = inspected(kiln("Mark a Stress to glow.", **broken), tmp_path, capsys)
    assert flare["move"] == {"stress": 1}


def test_its_numbers_win_over_the_texts_and_a_correction_over_a_new_import(cast):
    document = kiln("When the Kiln takes Severe damage, deal 1d4 magic damage.", damage={"main": BURN})
    imported(cast, document)
    saved = in_library(cast, "bestiary", "Kiln")
    flare = saved.sheet.features[0]
    assert (flare.move.trigger, flare.move.damage.dice) == ("severe", "2d8+1")
    cast.gm.do("correct_move", who=saved.key, id=flare.id, damage={"dice": "5d4"})
    imported(cast, document.replace("1d4 magic", "1d6 magic"))
    flare = in_library(cast, "bestiary", "Kiln").sheet.features[0]
    assert (flare.move.damage.dice, "1d6" in flare.text) == ("5d4", True)


def test_a_box_that_foundry_adds_by_an_effect_is_added_once(cast):
    box = effect("Hale", "system.resources.hitPoints.max", 1)
    hale = thing("feature", "Hale", [box], description="Gain an additional Hit Point slot.")
    imported(cast, json.dumps(character()))
    plain = cast.named("Pip").sheet.hp
    for _ in range(2):
        Box(cast.gm, json.dumps(character(hale))).agree()
        assert cast.named("Pip").sheet.hp == plain + 1


def test_each_further_action_of_a_foe_is_a_move_of_its_own(cast):
    document = json.loads(kiln("Deal 2d8+1 magic damage. Whoever treads in the ash is burnt too."))
    ash = {"type": "damage", "name": "Ash", "damage": {"main": BURN | {"value": dice(1, "d6")}}}
    actions = {"a0": {"type": "effect", "name": "Glow"}, "a1": ash, "a2": ACTION | {"damage": {"main": BURN}}}
    document["items"][0]["system"]["actions"] = actions
    imported(cast, json.dumps(document))
    features = in_library(cast, "bestiary", "Kiln").sheet.features
    assert [(f.name, f.move.damage.dice, f.move.cost.fear) for f in features] == [
        ("Flare", "2d8+1", 2),
        ("Flare: Ash", "1d6", 0),
        ("Hum", "", 0),
    ]


@pytest.mark.parametrize(
    ("kind", "document"),
    [
        ("bestiary", "Name,HP,Difficulty,Features\nKiln,5,12,Call: Mark a Stress to spotlight 1d4 allies."),
        ("weapon", "Name,Trait,Range,Damage,Feature\nKiln,Agility,Far,d8 phy,Keen: +1 to attack rolls"),
        ("card", "Name,Domain,Level,Text\nKiln,Blade,1,Mark a Stress to gain a Hope."),
    ],
)
def test_a_new_import_of_the_same_words_brings_a_better_reading(cast, kind, document):
    imported(cast, document)
    saved = in_library(cast, kind, "Kiln")
    older = saved.figure.sheet.with_features(lambda feature: feature.having(move=Move(range="Far")))
    older = saved.shaped(replace(saved.figure, sheet=older))

    async def store():
        await (await rooms.room(cast.campaign.id)).run("import", lambda turn: turn.put(older))

    async_to_sync(store)()
    assert in_library(cast, kind, "Kiln") != saved
    imported(cast, document)
    assert in_library(cast, kind, "Kiln") == saved
