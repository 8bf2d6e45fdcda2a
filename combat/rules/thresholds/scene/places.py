"""The place where the scene is set: a Difficulty and moves, and no tracks."""

from typing import Annotated, Self

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import UNSPOKEN, Key, Label, Name, Text
from combat.rules.library import Setting
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.equipment import numbered
from combat.rules.thresholds.sheets import Foe
from combat.rules.thresholds.sheets.body import Features, Stat
from combat.rules.thresholds.sheets.foe import Tier
from combat.rules.turn import Turn

commands = Commands()


class Place(Record, frozen=True, kw_only=True):
    """A table has one. With no name, there is none in play."""

    kind = "place"

    name: Label = ""
    tier: Tier = 0
    role: Label = ""
    # 0 where none is stated.
    difficulty: Stat = 0
    notes: Text = ""
    features: Features = ()
    # The entry that put it in play.
    entered: Annotated[int, UNSPOKEN] = 0

    @property
    def occupant(self) -> int:
        return self.entered

    @property
    def sheet(self) -> Foe:
        """It makes moves as a foe would that had no Stress to mark and no attack."""
        return Foe(stress=0, difficulty=self.difficulty, tier=self.tier, features=self.features)


def in_play(turn: Turn) -> Place:
    if not turn.actor.gm:
        raise Refusal("Only the GM can do that.")
    if not (place := turn.one(Place)).name:
        raise Refusal("No place is in play.")
    return place


class SavedPlace(Setting, frozen=True, kw_only=True):
    tier: Tier = 0
    role: Label = ""
    difficulty: Stat = 0
    notes: Text = ""
    features: Features = ()

    @property
    def rank(self) -> tuple[int, str]:
        return self.tier, self.role

    @property
    def figure(self) -> Character[Foe]:
        sheet = Foe(difficulty=self.difficulty, tier=self.tier, role=self.role, features=self.features)
        return Character(key=self.key, name=self.name, sheet=sheet, foe=True, notes=self.notes)

    def shaped(self, figure: Character[Foe]) -> Self:
        numbers = {name: getattr(figure.sheet, name) for name in ("tier", "role", "difficulty", "features")}
        return replace(self, name=figure.name, notes=figure.notes, **numbers)

    def enter(self, turn: Turn) -> None:
        numbers = {name: getattr(self, name) for name in ("name", "tier", "role", "difficulty", "notes")}
        _arrive(turn, Place(key=Place.kind, features=numbered(self.features, "p"), **numbers))


def _arrive(turn: Turn, place: Place) -> None:
    turn.put(replace(place, entered=turn.seq))
    turn.say(None, f"The place is now {place.name}.", told="")


@commands.gm
def enter_place(turn: Turn, saved: Key) -> None:
    """Put a place from the library in play, instead of any that is."""
    turn.find(saved, SavedPlace, "place").enter(turn)


@commands.gm
def set_place(
    turn: Turn,
    name: Name | None = None,
    tier: Tier | None = None,
    role: Label | None = None,
    difficulty: Stat | None = None,
    notes: Text | None = None,
) -> None:
    """Put a new place in play, or change the one that is. Whatever is left out stays."""
    given = {"name": name, "tier": tier, "role": role, "difficulty": difficulty, "notes": notes}
    old = turn.one(Place)
    place = replace(old, **{field: value for field, value in given.items() if value is not None})
    if not place.name:
        raise Refusal("A place needs a name.", "name")
    if not old.name:
        _arrive(turn, place)
    elif place != old:
        turn.say(None, f"The place {turn.put(place).name} is changed.", told="")


@commands.gm
def leave_place(turn: Turn) -> None:
    """Take the place out of play."""
    turn.say(None, f"{in_play(turn).name} is left behind.", told="")
    turn.put(Place(key=Place.kind))
