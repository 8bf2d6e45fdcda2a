"""The chances and amounts that a hero's prompts state before a choice is made."""

from collections import Counter
from itertools import product

from combat.rules.thresholds.sheets import Hero

DUALITY_SIDES = 12


def _risk_it_all() -> str:
    throws = list(product(range(DUALITY_SIDES), repeat=2))
    leads = Counter((hope > fear) - (hope < fear) for hope, fear in throws)
    stand, healed, die = (f"{leads[lead] / len(throws):.0%}" for lead in (1, 0, -1))
    return f"{stand} you stand · {healed} you stand fully healed · {die} you die."


RISK_IT_ALL = _risk_it_all()


def scar(hero: Hero) -> str:
    last = ", and one more retires you" if hero.hope_max == 1 else ""
    return f"{hero.level} in {DUALITY_SIDES} leaves a scar{last}."


def splits(hero: Hero) -> list[tuple[int, int]]:
    """The HP and Stress that each way to split a Risk It All would clear."""
    return [(hp, min(hero.to_split - hp, hero.stress_marked)) for hp in hero.splits]


def rest_clears(hero: Hero, kind: str) -> str:
    return f"d4+{hero.tier}" if kind == "short" else "all"
