"""An agreed review as one step of the rules: one entry in the log, which one Undo takes back."""

from typing import Any

from msgspec.json import decode
from msgspec.structs import replace

from combat.rules.fields import MOST_CHARACTERS
from combat.rules.imports.builder import Builder
from combat.rules.library import Saved, save_all
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook, Step
from combat.rules.turn import Turn
from transfer.importing.review import FULL, Draft, Holdings, Review, make, party_by_name
from transfer.reading import Item


def step_for(book: Rulebook, review: Review, held: Holdings) -> Step:
    """All that can be done beforehand is done here, because the step itself holds up every table."""
    records = [(draft, book.decode(draft.record_kind, draft.state)) for draft in review.drafts]
    things = [record for _, record in records if isinstance(record, Saved)]
    characters = [(draft, record) for draft, record in records if isinstance(record, Character)]
    library = held.library | {thing.identity: thing for thing in things}
    replaced = sum(draft.replaces for draft in review.drafts)
    receipt = f"Imported {review.contents}{f', replacing {replaced}' if replaced else ''}."

    def current(draft: Draft, made: Character[Any], old: Character[Any] | None) -> Character[Any]:
        """A hit that landed while the file was being read must not be lost."""
        if old is held.party.get(draft.name.casefold()):
            return made
        again = make(Builder(book, library, old), decode(draft.item, type=Item))
        assert isinstance(again, Character)
        return again

    def step(turn: Turn) -> None:
        if not records:
            raise Refusal("No row can be used.")
        party = party_by_name(turn.before)
        joining = sum(draft.name.casefold() not in party for draft, _ in characters)
        if joining + sum(1 for _ in turn.before.characters) > MOST_CHARACTERS:
            raise Refusal(FULL)
        turn.say(None, receipt, told="")
        save_all(turn, things)
        for draft, made in characters:
            old = party.get(draft.name.casefold())
            new = turn.put(
                replace(current(draft, made, old), key=old.key if old else turn.new_key(Character))
            )
            if old and new != old:
                turn.say(new, "has their sheet brought up to date.")

    return step
