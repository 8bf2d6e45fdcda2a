"""Whoever makes a move: a hero, a foe, the place, or nobody in particular."""

import re

from msgspec.structs import replace

from combat.rules.receipts import Mood
from combat.rules.records import Character
from combat.rules.thresholds.scene.places import Place
from combat.rules.thresholds.sheets import Body, Foe, Hero
from combat.rules.turn import Turn


class Mover:
    """It always reads the turn afresh, and asks nobody's leave: the command has done that."""

    def __init__(self, turn: Turn, key: str = "") -> None:
        self.turn, self.key = turn, key

    @property
    def character(self) -> Character[Body] | None:
        found = self.turn.get(self.key)
        return found if isinstance(found, Character) else None

    @property
    def hero(self) -> Character[Hero] | None:
        found = self.turn.get(self.key)
        return found if isinstance(found, Character) and isinstance(found.sheet, Hero) else None

    @property
    def _place(self) -> Place:
        return self.turn.one(Place) if self.key == Place.kind else Place(key="")

    @property
    def sheet(self) -> Body:
        return (self.character or self._place).sheet

    @property
    def name(self) -> str:
        return (self.character or self._place).name

    @property
    def hidden(self) -> bool:
        return bool((character := self.character) and character.hidden)

    @property
    def by(self) -> str:
        """The attacker that a hit names."""
        return self.key if self.character else ""

    @property
    def difficulty(self) -> int:
        """What a reaction roll against it must meet when none is stated, or 0."""
        return sheet.difficulty if isinstance(sheet := self.sheet, Foe) else 0

    def countdown_of(self, move: str) -> str:
        """What a move's countdown is called. With a foe's number, so that twins each have one."""
        twin = re.search(r" \d{1,4}$", self.name) if isinstance(self.sheet, Foe) else None
        return f"{move[:55]}{twin[0]}" if twin else move

    def write(self, sheet: Body) -> None:
        if character := self.character:
            self.turn.write(character, sheet)
        elif self.key == Place.kind:
            self.turn.put(replace(self._place, features=sheet.features))

    def say(self, text: str, told: str = "", mood: Mood = "") -> None:
        """Of a hero everything is told. Of the GM's side, only what is `told`."""
        if character := self.character:
            self.turn.say(character, text, told=told if character.foe else None, mood=mood)
        else:
            self.turn.say(None, f"{self.name or 'The GM'} {text}", told=told and f"The GM {told}", mood=mood)
