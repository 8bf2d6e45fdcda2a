"""The fallen of a whole campaign, and how each of them fell."""

from msgspec import Struct

from combat.rules.vitality import Vitality
from combat.screens.recap.past import Hero, Past
from combat.screens.visibility import Said

FALLEN = (Vitality.DEAD, Vitality.OUT)


class Stone(Struct, frozen=True):
    hero: Hero
    # Unknown, like their last moments, for one whom the GM set down as dead by hand.
    at: float = 0
    said: tuple[Said, ...] = ()


def memorial(past: Past, up_to: int) -> list[Stone]:
    """The latest to fall comes first. Clearing someone off the table does not take their stone away."""
    stones = {key: Stone(hero) for key, hero in past.heroes.items() if hero.vitality in FALLEN}
    for entry in past.entries(stones, 0, up_to, mood="death").values():
        deaths = [line for line in entry.lines if line.mood == "death" and line.about in stones]
        for key in {line.about for line in deaths}:
            stones[key] = Stone(stones[key].hero, entry.at, past.read([d for d in deaths if d.about == key]))
    return sorted(stones.values(), key=lambda stone: -stone.at)
