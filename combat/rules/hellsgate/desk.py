"""What the marshal's desk works out about a roster."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from combat.rules.hellsgate.sheets import Fighter
from combat.rules.records import Character
from combat.rules.spirit.records import Bond

Party = list[Character[Fighter]]
_WORST_FIRST = ("dead", "dying", "unconscious", "true_death", "conscious", "permanently_dead")
# Places within one state: from minus the HP total up to the total.
_PLACES = 1000
FILTERS = {
    "": "Everyone",
    "down": "Down",
    "dying": "Dying",
    "dead": "Dead",
    "true_death": "True Death",
    "bound": "Bound",
    "connected": "Connected",
    "away": "No signal",
    "no_phone": "No phone",
}


def rank(character: Character[Fighter]) -> int:
    """A place in the roster, lowest for whoever needs the marshal most."""
    sheet = character.sheet
    if sheet.late:
        return 0
    if sheet.departed:
        within = min(character.soul.last_day or 0, _PLACES)
    else:
        within = _PLACES * max(0, sheet.hp + sheet.hp_now) // (2 * sheet.hp)
    return 1 + _WORST_FIRST.index(character.status) * (_PLACES + 1) + within


def is_bound(key: str, bonds: Iterable[Bond]) -> bool:
    return any(key in bond.bound for bond in bonds)


def roster_marks(character: Character[Fighter], phone: str, bound: bool) -> dict[str, object]:
    """The attributes by which a row is ordered, filtered and found."""
    sheet = character.sheet
    kinds = [character.status, phone.replace(" ", "_")]
    words = [character.name, sheet.player, sheet.team, *sheet.effects, character.soul.deity]
    if sheet.hp_now <= 0 and not sheet.departed:
        kinds.append("down")
    if bound:
        kinds.append("bound")
        words.append("Bound")
    if not character.standing:
        words.append(character.state)
    if phone != "connected":
        words.append(FILTERS[kinds[1]].replace(" ", ""))
    return {
        "data-rank": rank(character),
        "data-is": " ".join(kinds),
        "data-team": sheet.team or None,
        "data-found": " ".join(filter(None, words)),
    }


class Census(NamedTuple):
    # How many are in each state but conscious.
    down: list[str]
    # The names of those whose window closes today.
    expiring: list[str]
    # The keys of those whose late calls wait for a ruling.
    disputed: list[str]


def census(party: Party, day: int) -> Census:
    down = [character for character in party if character.sheet.hp_now <= 0]
    tally = Counter(character.status for character in down)
    return Census(
        [f"{tally[status]} {status.replace('_', ' ').title()}" for status in _WORST_FIRST if tally[status]],
        [character.name for character in down if character.soul.last_day == day],
        [character.key for character in party if character.sheet.late],
    )


def out_of_touch(party: Party, phone: Callable[[str], str]) -> Party:
    return [one for one in party if phone(one.key) == "away" and not one.sheet.departed]


def teams(party: Party) -> list[tuple[str, int]]:
    """Each with its size. Names that differ only in case are one team."""
    spelled = {one.sheet.team.casefold(): one.sheet.team for one in party if one.sheet.team}
    sizes = Counter(one.sheet.team.casefold() for one in party)
    return [(team, sizes[name]) for name, team in sorted(spelled.items())]
