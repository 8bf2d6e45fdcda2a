"""A real fight at its fullest: six heroes and ten foes, all of our own invention."""

LAPTOP = {"viewport": {"width": 1366, "height": 680}}
HEROES = ("Mira", "Brannoch", "Ysolde", "Fen", "Quill", "Odo")
WARDEN = {
    "Toll the deep - Action": "Spend a Fear to ring the bell. All targets within Close range must make an "
    "Instinct Reaction Roll (14). Targets who fail take 2d8+3 magic damage. "
    "Targets who succeed take half damage.",
    "Chain sweep - Action": "Mark a Stress to make an attack against all targets within Very Close range. "
    "Targets the Warden succeeds against take 2d6 physical damage and are *Restrained*.",
    "Bronze hide - Passive": "When the Warden takes physical damage, reduce it by 3.",
    "Cracks - Reaction": "When the Warden takes Severe damage, all targets within Very Close range take "
    "1d10 physical damage.",
}


def fill(gm):
    """Brings a sample campaign up to strength, and returns each character's key."""
    with gm.connect() as wire:

        def do(command, /, **args):
            assert "error" not in (answer := wire.do(command, **args)), answer

        do("clear_foes", standing=True)
        present = gm.keys()
        for name in (name for name in HEROES if name not in present):
            do("add_character", name=name, hp=6, armor={"major": 6, "severe": 13, "score": 4})
        numbers = {"major": 7, "severe": 14, "bonus": 2, "damage": "2d4+3", "attack": "Claw"}
        warden = numbers | {"major": 12, "severe": 24, "damage": "2d10+4", "attack": "Clapper"}
        do("add_foe", name="Verdigris Warden", hp=10, stress=5, difficulty=15, **warden)
        for name, text in WARDEN.items():
            do("add_feature", who=gm.keys()["Verdigris Warden"], feature={"name": name, "text": text})
        do("add_foe", name="Fen Hag", hp=6, stress=4, **numbers)
        do("add_foe", name="Peat Ogre", hp=8, **numbers)
        do("add_foe", name="Reed Stalker", count=4, **numbers)
        do("add_foe", name="Drowned", count=5, minion=4, damage=3)
        do("add_foe", name="Leech Cloud", hp=6, horde="1d4", **numbers)
        do("add_foe", name="The Sexton", hidden=True, **numbers)
        do("countdown", name="The ritual", start=8, secret=True)
    return gm.keys()
