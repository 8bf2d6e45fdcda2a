"""The fallen of a whole campaign, and how each of them fell."""

from msgspec import Struct

from combat.rules.records import Character
from combat.rules.vitality import Vitality
from combat.screens.recap.past import Hero, Past
from combat.screens.visibility import Said

FALLEN = (Vitality.DEAD, Vitality.OUT)


class Stone(Struct, frozen=True):
    hero: Hero
    # Unknown, like their last moments, for one who was already dead when they came to the table.
    at: float = 0
    said: tuple[Said, ...] = ()


def memorial(past: Past) -> list[Stone]:
    """The latest to fall comes first. Clearing someone off the table does not take their stone away."""
    fallen = {key: hero for key, hero in past.heroes.items() if hero.vitality in FALLEN}
    deaths = {
        (line.about, entry.seq - 1): entry
        for entry in past.deaths(fallen)
        for line in entry.lines
        if line.mood == "death" and line.about in fallen
    }
    stones: dict[str, Stone | None] = {key: Stone(hero) for key, hero in fallen.items()}
    for (key, seq), before in past.at(deaths).items():
        # What befalls the dead is not how they fell.
        if isinstance(before, Character) and before.vitality not in FALLEN:
            entry = deaths[key, seq]
            said = past.read([line for line in entry.lines if line.mood == "death" and line.about == key])
            if entry.seq not in past.undone:
                stones[key] = Stone(fallen[key], entry.at, said)
            elif past.left_before(key, past.undone[entry.seq]):
                # The undo could not change a sheet that had left the table.
                stones[key] = None
    return sorted(filter(None, stones.values()), key=lambda stone: -stone.at)
