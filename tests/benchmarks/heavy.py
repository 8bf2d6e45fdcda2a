"""The heavy table: six heroes with 20 features each, ten foes with moves, three countdowns and a TV."""

import re

from tests.support.server import Device

LORE = "The marsh keeps what it is given, and those who walk it learn to give sparingly. " * 4
HERO_FEATURES = [
    "Spend a Hope to clear a Stress on an ally within Close range.",
    "Make a Spellcast Roll against anyone within Far range. On a success, deal d8+2 magic damage.",
    "Once per long rest, mark a Stress to give an ally 2 Hope.",
    "You always know which way the nearest river runs.",
]
FOE_FEATURES = {
    "Surge - Action": "Spend a Fear to flood the room. All targets within Close range must make an Agility "
    "Reaction Roll (14). Targets who fail take 2d8+3 magic damage. Targets who succeed take half damage.",
    "Drag Under - Action": "Mark a Stress to make an attack against a wader within Melee range. "
    "On a success, deal 1d10+2 physical damage and the target is Restrained.",
    "Rising Water - Reaction": "When it makes a successful attack against a PC, you gain a Fear.",
}


def commands(gm, heroes):
    """What the GM sends to make a table heavy. Each must land before the next is asked for."""
    for key in heroes:
        for number in range(20):
            text = f"{HERO_FEATURES[number % len(HERO_FEATURES)]} {LORE}"
            yield "add_feature", {"who": key, "feature": {"name": f"Knack {number}", "text": text}}
    numbers = {"hp": 8, "major": 8, "severe": 15, "bonus": 2, "damage": "2d6+2", "attack": "Claw"}
    yield "add_foe", dict(name="Weir Wight", count=10, **numbers)
    for key in (key for name, key in gm.keys().items() if name.startswith("Weir Wight")):
        for name, text in FOE_FEATURES.items():
            yield "add_feature", {"who": key, "feature": {"name": name, "text": text}}
    for name in ("The flood", "The bell", "The long dark"):
        yield "countdown", {"name": name, "start": 8}


def television(gm):
    tv = Device(gm.url)
    return tv.sit(tv.get(re.search(r'"(/k/[^"]+)"', gm.post(f"{gm.home}displays/display").text)[1]))
