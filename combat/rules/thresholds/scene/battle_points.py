"""Battle Points: what a party can take on, and what a set of foes costs."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from combat.rules.thresholds.sheets import Foe, Hero

USUAL_PARTY = 4
_COSTS = {"social": 1, "support": 1, "leader": 3, "bruiser": 4, "solo": 5}
# Of a Horde, Ranged, Skulk or Standard, and of a foe with no type.
_USUAL_COST = 2
_HEAVY = {"bruiser", "horde", "leader", "solo"}


class BattlePoints(Struct, frozen=True):
    spent: int
    budget: int
    heroes: int
    # Each in words, with its number: "+2 for a harder fight".
    adjustments: tuple[str, ...]


def _role(foe: Foe) -> str:
    return "minion" if foe.minion else foe.role.casefold().partition(" ")[0]


def battle_points(
    heroes: Sequence[Hero], foes: Sequence[Foe], *, size: int = 0, tuning: str = "", fierce: bool = False
) -> BattlePoints:
    """`size` stands in for the number of heroes. A group of Minions counts each of its Hit Points."""
    party = [hero for hero in heroes if not hero.companion_of and hero.status not in ("dead", "retired")]
    size = size or len(party) or USUAL_PARTY
    tier = max((hero.tier for hero in party), default=0)
    roles = [_role(foe) for foe in foes]
    minions = sum(foe.hp for foe in foes if _role(foe) == "minion")
    spent = ceil(minions / size) + sum(_COSTS.get(role, _USUAL_COST) for role in roles if role != "minion")
    reasons = (
        (roles.count("solo") > 1, -2, "two or more Solos"),
        (any(0 < foe.tier < tier for foe in foes), 1, "a foe below the party’s tier"),
        (bool(foes) and _HEAVY.isdisjoint(roles), 1, "no Bruiser, Horde, Leader or Solo"),
        (tuning == "easier", -1, "an easier fight"),
        (tuning == "harder", 2, "a harder fight"),
        (fierce, -2, "+1d4 to all foes’ damage"),
    )
    holding = [(points, why) for holds, points, why in reasons if holds]
    words = tuple(f"{points:+} for {why}".replace("-", "−") for points, why in holding)
    return BattlePoints(spent, 3 * size + 2 + sum(points for points, _ in holding), size, words)
