"""The starter library's foes and place, all of our own invention. Their moves are read from their text."""

from functools import cache
from typing import Any

from combat.rules.thresholds.authoring.equipment import numbered
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.traits import Experience
from combat.rules.thresholds.reading.reader import read_feature
from combat.rules.thresholds.sheets import Foe

_FEATURES = {
    "Bog Troll": {
        "Drag under - Action": "Mark a Stress to lunge. Make an attack against a wader within Melee range. "
        "On a success, deal 1d10+3 physical damage and the target is Restrained.",
        "Gulp of mud - Action": "Spend a Fear to clear 2 HP.",
    },
    "Marsh Witch": {
        "Whistle up rats - Action": "Spend a Fear to summon 1d4 Mire Rats, which pour out of her sleeves.",
        "Sour the luck - Reaction": "When a PC rolls with Fear, you can mark a Stress to spit in the reeds. "
        "The PC loses a Hope.",
        "Drowning song - Action": "Spend a Fear to start a Countdown (1d6). When it triggers, all targets "
        "within Far range must succeed on a Presence Reaction Roll or mark 2 Stress.",
    },
    "Bell Warden": {
        "Relentless (2) - Passive": "Rings twice before anyone else has a turn.",
        "Toll the deep - Action": "Spend a Fear to ring the bell. All targets within Close range must make "
        "an Instinct Reaction Roll (14). Targets who fail take 2d8+3 magic damage. Targets who succeed take "
        "half damage. Lanterns go out.",
        "Chain sweep - Action": "Mark a Stress to swing wide. Make an attack against all targets within "
        "Very Close range. On a success, deal 2d6 physical damage and the target is Restrained.",
        "Gathers dread - Reaction": "When the Warden makes a successful attack against a PC, "
        "you gain a Fear.",
        "Bronze hide - Passive": "When the Warden takes physical damage, reduce it by 3.",
        "Cracks - Reaction": "When the Warden takes Severe damage, you can mark a Stress to shed shards. "
        "All targets within Close range take 1d10 physical damage.",
    },
    "Drowned": {
        "Many hands - Action": "Spend a Fear to have the Drowned close on one target. They make one shared "
        "attack roll. On a success, deal 3 physical damage each.",
    },
    "Mire Rats": {
        "Boil over - Action": "Spend a Fear to send the whole nest at one target. They make one shared "
        "attack roll. On a success, deal 2 physical damage each.",
    },
    "Eel Swarm": {
        "Under the mail - Action": "Mark a Stress to make an attack against a boot within Melee range. "
        "On a success, deal 1d6+2 direct physical damage.",
    },
    "Toll Bandit": {
        "Hook and haul - Action": "Mark a Stress to snag an ankle. The target must succeed on a Strength "
        "Reaction Roll or become Vulnerable.",
    },
    "The flooded nave": {
        "Undertow - Action": "Spend a Fear to pull the water out from under them. All targets within Close "
        "range must succeed on a Strength Reaction Roll or mark a Stress and become Vulnerable.",
        "Falling stone - Action": "A piece of the vault comes down. The target must make an Agility Reaction "
        "Roll. Targets who fail take 1d12+2 physical damage.",
    },
}
_NUMBERS: dict[str, dict[str, Any]] = {
    "Bog Troll": {"role": "Bruiser", "hp": 8, "stress": 3, "difficulty": 13, "limits": (8, 16)}
    | {"attack": "Club", "bonus": "2", "damage": "2d6+4", "experiences": (Experience(name="Lies low"),)},
    "Marsh Witch": {"role": "Leader", "hp": 5, "stress": 4, "difficulty": 14, "limits": (7, 13)}
    | {"attack": "Hex", "bonus": "1", "damage": "1d10+2", "types": ("magic",), "range": "Far"},
    "Mire Rats": {"role": "Minion", "hp": 1, "stress": 1, "difficulty": 9, "minion": 3}
    | {"attack": "Bite", "bonus": "-2", "damage": "2"},
    "Eel Swarm": {"role": "Horde", "hp": 6, "stress": 2, "difficulty": 11, "limits": (5, 11)}
    | {"attack": "Teeth", "damage": "1d8+3", "horde": "1d4+1"},
    "Toll Bandit": {"role": "Standard", "hp": 4, "stress": 2, "difficulty": 11, "limits": (6, 12)}
    | {"attack": "Hook", "bonus": "1", "damage": "1d8+1"},
    "Bell Warden": {"role": "Solo", "hp": 9, "stress": 4, "difficulty": 14, "limits": (8, 15)}
    | {"attack": "Clapper", "bonus": "3", "damage": "1d12+2", "range": "Very Close"},
    "Drowned": {"role": "Minion", "hp": 1, "stress": 1, "difficulty": 10, "minion": 4}
    | {"attack": "Grasp", "bonus": "-1", "damage": "3"},
}


def features_of(name: str) -> tuple[Feature, ...]:
    return numbered(
        tuple(read_feature(title, text, foe=True) for title, text in _FEATURES[name].items()), "s"
    )


@cache
def foes() -> dict[str, Foe]:
    usual: dict[str, Any] = {"tier": 1, "range": "Melee"}
    return {name: Foe(features=features_of(name), **usual | numbers) for name, numbers in _NUMBERS.items()}
