"""A starter library and a sample campaign, all of our own invention."""

from typing import Any

from msgspec.structs import replace

from combat.rules import countdowns
from combat.rules.library import Encounter, Group, SavedFoe, save
from combat.rules.roster import muster
from combat.rules.thresholds.authoring.arms import armed
from combat.rules.thresholds.authoring.collection import SavedArmor, SavedClass, SavedWeapon
from combat.rules.thresholds.authoring.equipment import equipped, hero_type, numbered
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.patterns import PATTERNS
from combat.rules.thresholds.data.traits import Experience, Traits
from combat.rules.thresholds.reading.reader import read_feature
from combat.rules.thresholds.sample_foes import features_of, foes
from combat.rules.thresholds.scene.fear import gain_fear
from combat.rules.thresholds.scene.places import SavedPlace
from combat.rules.thresholds.sheets import Armor, Hero, Weapon
from combat.rules.turn import Turn

COAT = Armor(name="Quilted coat", major=4, severe=10, score=3, features=(PATTERNS["Flexible"],))
JACK = Armor(name="Riding jack", major=6, severe=13, score=3)
SCALE = Armor(name="River scale", major=8, severe=16, score=4, features=(PATTERNS["Heavy"],))
ROBE = Armor(name="Saltwoven robe", major=5, severe=12, score=2, features=(PATTERNS["Warded"],))
BOW = Weapon(name="Yew bow", trait="agility", damage="d8+3", range="Far")
KNIFE = Weapon(name="Hook knife", trait="finesse", damage="d6+1", range="Melee")
MAUL = Weapon(name="Piling maul", trait="strength", damage="d10+3", range="Melee")
LAMP = Weapon(name="Storm lamp", trait="knowledge", damage="d6+2", types=("magic",), range="Close")
SLING = Weapon(name="Eel-skin sling", trait="finesse", damage="d6+2", range="Far")
CLASSES = {"Shieldbearer": (7, 8), "Wayfarer": (6, 11), "Lamplighter": (5, 13)}
# The foes that only the sample has, and how many of each.
BELFRY = {"Bell Warden": 1, "Drowned": 4}
NAVE = "The flooded nave"
_FEATURES = {
    "Brannoch": {
        "Iron stance": "Spend 2 Hope to gain a +2 bonus to your damage thresholds until your next rest.",
    },
    "Ysolde": {
        "Wick bolt": "Make a Spellcast Roll against anyone within Far range. "
        "On a success, deal d10+2 magic damage using your Proficiency.",
        "Warm hands": "Spend 2 Hope to clear a Hit Point on an ally within Melee range.",
    },
    "Fen": {"River stone": "Mark a Stress to add a d6 to your damage roll."},
}


def starters(turn: Turn) -> None:
    for armor in (COAT, JACK, SCALE, ROBE):
        save(turn, SavedArmor, armor.name, armor=armor)
    for name, (hp, evasion) in CLASSES.items():
        save(turn, SavedClass, name, hp=hp, evasion=evasion)
    for name, sheet in foes().items():
        if name not in BELFRY:
            save(turn, SavedFoe, name, sheet=sheet)
    # These are numbered apart, as programs know the sample's characters by the keys that follow the above.
    for number, weapon in enumerate((BOW, KNIFE, MAUL, LAMP, SLING), 1):
        key = f"{SavedWeapon.kind}-{turn.seq}-{number}"
        turn.put(SavedWeapon(key=key, name=weapon.name, weapon=weapon, tier=1))
    key = f"{SavedPlace.kind}-{turn.seq}"
    turn.put(SavedPlace(key=key, name=NAVE, tier=1, role="Event", difficulty=12, features=features_of(NAVE)))


def _hero(
    turn: Turn, name: str, armor: Armor, weapons: tuple[Weapon, ...], experience: str, **fields: Any
) -> None:
    written = (read_feature(title, text, foe=False) for title, text in _FEATURES.get(name, {}).items())
    features = numbered((*fields.pop("features", ()), *written), "c")
    sheet: Hero = hero_type(turn)(features=features, experiences=(Experience(name=experience),), **fields)
    for weapon in weapons:
        sheet = armed(sheet, weapon)
    turn.add(name, equipped(sheet, armor, "1"))


def _party(turn: Turn) -> None:
    traits = Traits(agility=2, finesse=1, instinct=1, presence=-1)
    _hero(turn, "Mira", JACK, (BOW, KNIFE), "Poacher", traits=traits, base_evasion=11)

    traits = Traits(strength=2, agility=1, presence=1, finesse=-1)
    grit = Feature(name="Grit", effect="step_down", severity="severe", stress=1)
    numbers: dict[str, Any] = {"hp": 7, "base_evasion": 9, "armor_bonus": 1}
    _hero(turn, "Brannoch", SCALE, (MAUL,), "Lock-keeper", traits=traits, features=(grit,), **numbers)

    traits = Traits(knowledge=2, instinct=1, presence=1, strength=-1)
    numbers = {"hp": 5, "base_evasion": 12, "stress_marked": 2, "hope": 3}
    _hero(turn, "Ysolde", ROBE, (LAMP,), "Reads old tides", traits=traits, spellcast="knowledge", **numbers)

    traits = Traits(finesse=2, agility=1, instinct=1, knowledge=-1)
    numbers = {"base_evasion": 12, "hp_marked": 1, "hope": 4, "scars": ("A bell only he hears",)}
    _hero(turn, "Fen", replace(COAT, marked=1), (SLING,), "Mudlark", traits=traits, **numbers)


def sample(turn: Turn) -> None:
    _party(turn)
    sheets = foes()
    muster(turn, "Bog Troll", sheets["Bog Troll"], notes="Will trade the bell's clapper for a song.")
    muster(turn, "Marsh Witch", sheets["Marsh Witch"], hidden=True)
    groups = [
        Group(name=name, sheet=sheets[name], count=n) for name, n in (("Toll Bandit", 2), ("Mire Rats", 5))
    ]
    save(turn, Encounter, "Ambush at the ford", groups=tuple(groups))
    for name, count in BELFRY.items():
        muster(turn, name, save(turn, SavedFoe, name, sheet=sheets[name]).sheet, count=count)
    for place in list(turn.table.all(SavedPlace)):
        place.enter(turn)
    countdowns.begin(turn, "Tide rises", 6, loop="same")
    gain_fear(turn, 4)
