"""The sheets of a hero and of a foe, and the numbers that follow from them."""

from combat.rules.thresholds.sheets.body import MOST, Body
from combat.rules.thresholds.sheets.foe import Foe
from combat.rules.thresholds.sheets.gear import Armor, Weapon
from combat.rules.thresholds.sheets.hero import MOST_HOPE, Hero, Status
from combat.rules.thresholds.sheets.hit import Hit
from combat.rules.thresholds.sheets.house_rules import HouseRules

__all__ = ["MOST", "MOST_HOPE", "Armor", "Body", "Foe", "Hero", "Hit", "HouseRules", "Status", "Weapon"]
