"""Foes that a move calls to the table, from the library."""

import re

from combat.rules.amounts import rolled
from combat.rules.library import SavedFoe
from combat.rules.roster import muster
from combat.rules.thresholds.data.move import Summons
from combat.rules.thresholds.scene.companions import heroes
from combat.rules.thresholds.sheets import Body
from combat.rules.turn import Turn

MOST_SUMMONED = 50
_ENDING = re.compile("(?:ves|ies?|m[ae]n|[eo]rs?|[efsy]+)$")
# What a text may add to a name, to say what kind of foe that is.
_KIND = re.compile(r" (?:minions?|hordes?|adversary|adversaries)$", re.IGNORECASE)


def _stems(name: str) -> list[str]:
    """Its words, each cut so that a singular and its plural, or -er and -or, come out the same."""
    return [_ENDING.sub("", word) for word in re.findall(r"\w+", name.casefold())]


def saved_foe(turn: Turn, name: str) -> SavedFoe[Body] | None:
    """The one of that name, or else the only one whose name ends so: a text shortens what it has named."""
    wanted = _stems(name)
    named = [(_stems(saved.name), saved) for saved in turn.table.all(SavedFoe)]
    exact = [saved for stems, saved in named if stems == wanted]
    alike = exact[:1] or [saved for stems, saved in named if stems[-len(wanted) :] == wanted]
    if len(alike) == 1:
        return alike[0]
    return saved_foe(turn, _KIND.sub("", name)) if _KIND.search(name) else None


def missing(summons: Summons) -> str:
    return f"The library has no foe called {summons.name} to summon. Add one, or bring them on by hand."


def summon(turn: Turn, summons: Summons) -> None:
    if not (saved := saved_foe(turn, summons.name)):
        turn.say(None, missing(summons), told="")
        return
    each = sum(hero.standing for hero in heroes(turn)) if summons.per_hero else 1
    if count := min(MOST_SUMMONED, rolled(turn, summons.count or 1) * each):
        muster(turn, saved.name, saved.sheet, count=count, notes=saved.notes)
