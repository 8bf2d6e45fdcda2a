"""A starter library and a sample campaign, all of our own invention."""

from msgspec.structs import replace

from combat.rules.library import Encounter, Group, SavedFoe, save
from combat.rules.roster import muster
from combat.rules.thresholds.editing import SavedClass
from combat.rules.thresholds.equipment import SavedArmor, equipped, hero_type, numbered
from combat.rules.thresholds.fear import gain_fear
from combat.rules.thresholds.features import Feature
from combat.rules.thresholds.patterns import PATTERNS
from combat.rules.thresholds.sheets import Armor, Foe
from combat.rules.turn import Turn

COAT = Armor(name="Quilted coat", major=4, severe=10, score=3, features=(PATTERNS["Flexible"],))
JACK = Armor(name="Riding jack", major=6, severe=13, score=3)
SCALE = Armor(name="River scale", major=8, severe=16, score=4, features=(PATTERNS["Heavy"],))
ROBE = Armor(name="Saltwoven robe", major=5, severe=12, score=2, features=(PATTERNS["Warded"],))
CLASSES = {"Shieldbearer": (7, 8), "Wayfarer": (6, 11), "Lamplighter": (5, 13)}
FOES = {
    "Bog Troll": Foe(hp=8, stress=3, difficulty=13, limits=(8, 16), attack="Club", bonus="2", damage="2d6+4"),
    "Marsh Witch": Foe(
        hp=5,
        stress=4,
        difficulty=14,
        limits=(7, 13),
        attack="Hex",
        bonus="1",
        damage="1d10+2",
        types=("magic",),
    ),
    "Mire Rats": Foe(hp=1, stress=1, difficulty=9, attack="Bite", bonus="-2", damage="2", minion=3),
    "Eel Swarm": Foe(
        hp=6, stress=2, difficulty=11, limits=(5, 11), attack="Teeth", damage="1d8+3", horde="1d4+1"
    ),
    "Toll Bandit": Foe(
        hp=4, stress=2, difficulty=11, limits=(6, 12), attack="Hook", bonus="1", damage="1d8+1"
    ),
}


def starters(turn: Turn) -> None:
    for armor in (COAT, JACK, SCALE, ROBE):
        save(turn, SavedArmor, armor.name, armor=armor)
    for name, (hp, evasion) in CLASSES.items():
        save(turn, SavedClass, name, hp=hp, evasion=evasion)
    for name, sheet in FOES.items():
        save(turn, SavedFoe, name, sheet=sheet)


def sample(turn: Turn) -> None:
    hero = hero_type(turn)
    grit = Feature(name="Grit", effect="step_down", severity="severe", stress=1)
    party = {
        "Mira": (hero(base_evasion=11), JACK),
        "Brannoch": (hero(hp=7, base_evasion=9, armor_bonus=1, features=numbered((grit,), "c")), SCALE),
        "Ysolde": (hero(hp=5, base_evasion=12, stress_marked=2, hope=3), ROBE),
        "Fen": (
            hero(base_evasion=12, hp_marked=1, hope=4, scars=("A bell only he hears",)),
            replace(COAT, marked=1),
        ),
    }
    for name, (sheet, armor) in party.items():
        turn.add(name, equipped(sheet, armor, "1"))
    muster(turn, "Bog Troll", FOES["Bog Troll"], notes="Will trade the bell's clapper for a song.")
    muster(turn, "Marsh Witch", FOES["Marsh Witch"], hidden=True)
    groups = [
        Group(name=name, sheet=FOES[name], count=n) for name, n in (("Toll Bandit", 2), ("Mire Rats", 5))
    ]
    save(turn, Encounter, "Ambush at the ford", groups=tuple(groups))
    gain_fear(turn, 4)
