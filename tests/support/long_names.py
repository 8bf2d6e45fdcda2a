"""A table in each rulebook where every name is as long as real ones get. All are of our own invention."""

from tests.support.full_table import WARDEN

HEROES = ("Wilhelmina Starveacre", "Bartholomew Quillfeather")
CAPTAIN, LACKEY = "Broken Lantern Lieutenant", "Broken Lantern Lackey"
BEAST = "Undying Necromancer: Herald of the Last Tide"
TRUTHS = {"1": "Last of the harbourmaster’s night watch", "2": "A tin whistle", "3": "I owe the ferryman"}
SNARE = "The target is Vulnerable and Restrained until they succeed on a Knowledge or Strength Roll (15)."
ARMOR = {"major": 11, "severe": 24, "score": 6}
NUMBERS = {"major": 17, "severe": 34, "bonus": 2, "damage": "2d10+14", "attack": "Executioner’s Greataxe"}


def lengthen(gm, rulebook):
    """Adds them to a sample campaign, and returns each character's key."""
    with gm.connect() as wire:

        def do(command, /, **args):
            assert "error" not in (answer := wire.do(command, **args)), answer

        hero, foe = {
            **dict.fromkeys(("thresholds", "pressure"), ({"armor": ARMOR}, NUMBERS)),
            "chains": ({"truths": TRUTHS}, {"truths": TRUTHS}),
            "hellsgate": ({"team": "The Lamplighters", "player": "Konstantina Papadopoulou"}, {"hp": 120}),
        }.get(rulebook, ({}, {}))
        for name in HEROES:
            do("add_character", name=name, **hero)
        for name, count in ((BEAST, 1), (CAPTAIN, 2), (LACKEY, 1)):
            do("add_foe", name=name, count=count, **foe)
        do("countdown", name="Reinforcements from the gatehouse", start=12)
        do("countdown", name="The ritual", start=8, secret=True)
        keys = gm.keys()
        if foe is NUMBERS:
            for name, text in WARDEN.items():
                do("add_feature", who=keys[BEAST], feature={"name": name, "text": text})
            for name in ("Advanced Greatstaff of Embers", "Improved Hand Crossbow"):
                do("add_weapon", who=keys[HEROES[0]], weapon={"name": name, "damage": "d10+6"})
            do("set_experience", who=keys[HEROES[0]], name="Quartermaster’s apprentice")
            for name in ("Vulnerable", "Restrained"):
                do("condition", who=keys[f"{CAPTAIN} 2"], name=name)
            snare = wire.do("add_feature", who=keys[BEAST], feature={"name": "Snare", "text": SNARE})
            do("use", who=keys[BEAST], feature=f"{snare['seq']}f", targets=[keys[HEROES[0]]])
            do("condition", who=keys[HEROES[1]], name="Vulnerable")
        struck = [keys[HEROES[1]], keys[f"{CAPTAIN} 1"]]
        if rulebook == "hellsgate":
            do("call", targets=struck, text="4 piercing")
        elif hero:
            do("hit", targets=struck, amount=3 if rulebook == "chains" else 15, by=keys[BEAST])
        else:
            do("hit", targets=struck, amount=1)
    return keys
