"""What a rulebook's mapping works with: a scratch table, where its own commands check each row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.commands import checked
from combat.rules.dice import Cup
from combat.rules.imports.items import Item, Kind
from combat.rules.library import K, Saved, SavedFoe
from combat.rules.records import Character
from combat.rules.rulebook import Rulebook
from combat.rules.spirit.souls import Tally
from combat.rules.table import Table
from combat.rules.turn import GM, Turn

MOST_TEXT = 2000
# The fields of an item that play changes.
MARKS = ("marked_hp", "marked_stress", "marked_slots", "hope", "scar_count", "soul_marks")
# No command that makes or edits a sheet rolls dice.
_CHANCE = Random(0)
Library = Mapping[tuple[str, str], Saved]
Made = Saved | Character[Any]


class _Marks(Struct):
    soul_marks: Tally | None


class Builder:
    """Builds one row's record. `former` is the character or the library entry that it will replace."""

    def __init__(
        self, book: Rulebook, library: Library, former: Made | None = None, *, marks: bool = False
    ) -> None:
        old = former if isinstance(former, Character) else None
        table = Table().changed({old.key: old} if old else {})
        self.turn = Turn(book, table, GM, seq=0, now=0, cup=Cup(_CHANCE))
        self.library = library
        self.former = former
        self.old = old
        # Whether the file's marks count. Over a character who is already in play, only if the GM says so.
        self.marks = marks or not old
        self.book = book
        self.remarks: list[str] = []
        # The fields of the item that the file lacks, and that the rulebook filled in.
        self.assumed: list[str] = []

    def remark(self, sentence: str) -> None:
        if sentence not in self.remarks:
            self.remarks.append(sentence)

    def saved(self, kind: type[K], name: str) -> K | None:
        found = self.library.get((kind.kind, name.casefold()))
        return found if isinstance(found, kind) else None

    def do(self, command: str, /, **arguments: Any) -> Character[Any]:
        """Run a command with the arguments that the file gives. Returns whom it made or changed."""
        given = {name: value for name, value in arguments.items() if value not in (None, "", (), {})}
        self.book.commands[command](self.turn, given)
        return next(iter(self.turn.table.characters))

    def character(self, item: Item, editing: str, /, **numbers: Any) -> Character[Any]:
        """A new character with these numbers, or the old one after the command that edits them."""
        if self.old:
            return self.do(editing, who=self.old.key, **numbers)
        return self.do("add_character", name=item.name, **numbers)

    def wants(self, item: Item, *fields: str) -> None:
        """Say which of these numbers a new sheet takes from the rulebook for want of the file's."""
        if not self.old:
            self.assumed += [name for name in fields if getattr(item, name) is None]

    def fitted(self, text: str, what: str, most: int = MOST_TEXT) -> str:
        if len(text) <= most:
            return text
        self.remarks.append(f"{what} was cut to {most} characters.")
        return f"{text[: most - 1]}…"

    def notes(self, item: Item, *, features: bool = False) -> str:
        """The GM's notes gain what the file adds. With `features`, for a sheet that has none, those too."""
        rank = f"{f'Tier {item.tier}' if item.tier else ''} {item.role}".strip()
        lines = [rank if features else "", item.class_name and f"Class: {item.class_name}"]
        lines += [item.player and f"Played by {item.player}", item.team and f"Team: {item.team}"]
        lines += item.notes.splitlines()
        lines += [": ".join(filter(None, (f.name, f.text))) for f in item.features if features]
        kept = getattr(self.former, "notes", "")
        added = "\n".join(line for line in lines if line and line not in kept.splitlines())
        return self.fitted("\n".join(filter(None, (kept, added))), "The text of the notes")

    def saved_foe(self, item: Item, sheet: Any, *, features: bool = False) -> SavedFoe[Any]:
        return SavedFoe(key="", name=item.name, sheet=sheet, notes=self.notes(item, features=features))

    def finished(self, item: Item, character: Character[Any], *, features: bool = False) -> Character[Any]:
        """With what a character has in every rulebook: a soul, and notes."""
        checked({"soul_marks": item.soul_marks}, _Marks)
        deity = self.fitted(item.deity, "The deity", 60) or None
        said = {"deity": deity, "undead": item.undead, "marks": item.soul_marks}
        soul = replace(character.soul, **{name: value for name, value in said.items() if value is not None})
        # Each soul mark came of a True Death.
        soul = replace(soul, deaths=max(soul.deaths, item.soul_marks or 0))
        character = replace(character, soul=soul, notes=self.notes(item, features=features))
        return character if self.old else self._as_stated(character, item.state.casefold())

    def _as_stated(self, character: Character[Any], state: str) -> Character[Any]:
        """No number says that someone is dead. Any other state follows from their HP."""
        if state not in ("dead", "true death", "permanently dead"):
            return character
        realm = self.turn.options.spirit_realm
        self.remarks.append(f"Arrives {state if realm else 'dead'}.")
        sheet = character.sheet.killed() if state == "dead" else character.sheet.banished()
        lost = realm and state == "permanently dead"
        return replace(character, sheet=sheet, soul=replace(character.soul, lost=lost))


@dataclass(frozen=True)
class BookMapping:
    """Each maker returns a record, or raises a Refusal that says why the row cannot be used."""

    makers: Mapping[Kind, Callable[[Builder, Item], Made]]
    # What the review says of a record, in short phrases. Empty ones are skipped.
    describe: Callable[[Any], list[Any]]
    # The fields of an item that it has a place for. The review names any other that a file holds.
    reads: str
    # A short list to paste, which the empty box shows.
    example: str
    # For the exported roster: those of a sheet's facts that a file writes differently, as it writes them.
    roster_cells: Callable[[Any], dict[str, Any]] = lambda sheet: {}
