"""A starter library and a sample event, all of our own invention."""

from msgspec.structs import replace

from combat.rules.hellsgate.sheets import Fighter
from combat.rules.library import Encounter, Group, SavedFoe, save
from combat.rules.roster import muster
from combat.rules.spirit.bonds import bind
from combat.rules.spirit.records import Realm
from combat.rules.spirit.soul import Soul
from combat.rules.turn import Turn


def _fresh(level: int, hp: int, armor_rating: int, team: str = "") -> Fighter:
    return Fighter(level=level, hp=hp, hp_now=hp, armor_rating=armor_rating, team=team)


FOES = {
    "Barrow Shambler": _fresh(2, 12, 1),
    "Hedge Reaver": _fresh(5, 20, 4),
    "Gallows Knight": _fresh(12, 45, 9),
}


def starters(turn: Turn) -> None:
    for name, sheet in FOES.items():
        save(turn, SavedFoe, name, sheet=sheet)


def sample(turn: Turn) -> None:
    keeper = turn.put(Realm(key=Realm.kind, day=3)).god_of_the_dead
    turn.add("Tamsin", _fresh(10, 33, 8, "Ravens"), soul=Soul(deity=keeper))
    turn.add("Corwin", _fresh(6, 22, 5, "Ravens"), soul=Soul(deity="The Lantern"))
    turn.add("Sister Ide", _fresh(8, 18, 3, "Lanterns"), soul=Soul(deity=keeper))
    turn.add(
        "Hollis", replace(_fresh(4, 16, 2, "Ravens"), hp_now=6, effects=("Poison",)), soul=Soul(undead=True)
    )
    pulled = turn.add("Wren", _fresh(5, 19, 4, "Lanterns"), soul=Soul(deity="The Lantern", marks=1, deaths=1))
    turn.add("Aldous", _fresh(7, 24, 6, "Lanterns").banished(), soul=Soul(marks=3, deaths=4, last_day=5))
    bind(turn, (pulled.key,), "Return the drowned bell to its tower.", origin="pull", holder=keeper)
    muster(turn, "Hedge Reaver", FOES["Hedge Reaver"], notes="Runs once two of the band are down.")
    muster(turn, "Gallows Knight", FOES["Gallows Knight"], hidden=True)
    shamblers = Group(name="Barrow Shambler", sheet=FOES["Barrow Shambler"], count=4)
    save(turn, Encounter, "The barrows open", groups=(shamblers,))
