"""One character as a file, and that file as a new member of another party."""

from typing import IO, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.fields import Name
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.roster import enrol
from combat.rules.rulebook import Step
from combat.rules.spirit.bonds import Terms, bind
from combat.rules.spirit.records import Bond
from combat.rules.turn import Actor, Turn
from combat.screens import visibility
from combat.screens.view import Scene, View
from combat.screens.visibility import Viewer
from transfer.files import trial_render, validation
from transfer.files.document import Document, heading
from transfer.reading.limits import MAX_MEGABYTES


class Owed(Struct, frozen=True):
    """A Bond held by a god, who is at every table. One held by another character stays with them."""

    holder: Name
    origin: Literal["pull", "pact"]
    terms: Terms


class _Contents(Struct, frozen=True):
    character: dict[str, Any]
    bonds: Annotated[tuple[Owed, ...], Meta(max_length=200)] = ()


class Traveller(Struct, frozen=True):
    character: Character[Any]
    bonds: tuple[Owed, ...]


def character_file(scene: Scene, viewer: Viewer, seen: Character[Any]) -> bytes:
    """`seen` has been through `visibility`, so a player's copy has no notes."""
    view, sheet = View(scene, viewer), visibility.fields(msgspec.to_builtins(seen.sheet), viewer, scene.table)
    character = {"name": seen.name, "sheet": sheet, "soul": seen.soul}
    if seen.notes:
        character["notes"] = seen.notes
    standing = (bond for bond in view.all(Bond.kind) if seen.key in bond.bound and not bond.ended)
    bonds = [Owed(bond.holder, bond.origin, bond.terms) for bond in standing if not bond.holder_key]
    contents = heading("character", view.book) | {"character": character, "bonds": bonds}
    return msgspec.json.format(msgspec.json.encode(contents))


def read(file: IO[bytes], scene: Scene) -> Traveller:
    document, book, key = Document(file, "character", MAX_MEGABYTES), scene.book, trial_render.STAND_IN
    if document.book is not book:
        raise Refusal(f"That character is made for {document.book.title}, and this table plays {book.title}.")
    with validation.within("The file is damaged"):
        validation.bounded(document.head, set())
        contents = msgspec.convert(document.head, _Contents)
        own = {
            "key": key,
            "name": validation.name(contents.character.get("name")),
            "foe": False,
            "hidden": False,
        }
        found = validation.record(book, key, contents.character | own)
        found = found and book.upgrade(found)
        assert isinstance(found, Character)
        validation.sound(found)
        arriving = replace(found, sheet=found.sheet.travelling())
        table = scene.table.changed({key: arriving})
        trial_render.record(book, table, arriving)
        trial_render.panels(book, table, arriving)
    if found.soul.in_true_death:
        raise Refusal(
            f"{found.name} is in True Death: only a Gate in their own campaign can bring them back."
        )
    return Traveller(found, contents.bonds)


def arrival(traveller: Traveller, actor: Actor) -> Step:
    found = traveller.character

    def step(turn: Turn) -> None:
        # As with a character made by hand, a player who brings one plays them.
        turn.actor = actor
        sheet = found.sheet.travelling()
        joined = enrol(turn, found.name, sheet, soul=found.soul, notes=found.notes if actor.gm else "")
        if sheet.prompt != found.sheet.prompt:
            turn.say(joined, "leaves an unanswered choice behind at their old table.")
        for owed in traveller.bonds:
            bind(turn, (joined.key,), owed.terms, origin=owed.origin, holder=owed.holder)

    return step
