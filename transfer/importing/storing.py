"""An agreed review as one step of the rules: one entry in the log, which one Undo takes back."""

from itertools import count

from msgspec.json import decode
from msgspec.structs import replace

from combat.rules.imports.builder import Builder, Made
from combat.rules.library import Saved, save_all
from combat.rules.records import COLOURS, Character
from combat.rules.refusal import Refusal
from combat.rules.rulebook import Rulebook, Step
from combat.rules.turn import Turn
from transfer.importing.namesakes import identity
from transfer.importing.review import Draft, Order, Review, holdings, make
from transfer.reading import Item


def step_for(book: Rulebook, review: Review, order: Order) -> Step:
    """All that can be done beforehand is done here, because the step itself holds up every table."""
    held = order.holdings.held
    decoded = [(draft, book.decode(draft.record_kind, draft.state)) for draft in review.drafts]
    records = [(draft, made) for draft, made in decoded if isinstance(made, Saved | Character)]
    library = {
        identity(one): one for one in (*held.values(), *(m for _, m in records)) if isinstance(one, Saved)
    }
    replaced = sum(bool(draft.replaces) for draft in review.drafts)
    receipt = f"Imported {review.contents}{f', replacing {replaced}' if replaced else ''}."

    def current(draft: Draft, made: Made, former: Made | None) -> Made:
        """A hit or a correction that landed while the file was being read must not be lost."""
        if former is held.get(identity(made)) or not draft.item:
            return replace(made, key=former.key if former else "")
        return make(Builder(book, library, former, marks=order.marks), decode(draft.item, type=Item))

    def step(turn: Turn) -> None:
        if not records:
            raise Refusal("No row can be used.")
        now = holdings(book, turn.before).held
        fresh = [current(draft, made, now.get(identity(made))) for draft, made in records]
        turn.say(None, receipt, told="")
        save_all(turn, [made for made in fresh if isinstance(made, Saved)])
        # Each was built alone, and so given the first colour.
        places = count(sum(not character.foe for character in turn.before.characters))
        for made in (made for made in fresh if isinstance(made, Character)):
            if identity(made) not in now:
                turn.put(replace(made, key=turn.new_key(Character), colour=next(places) % COLOURS + 1))
            elif turn.put(made) != now[identity(made)]:
                turn.say(made, "has their sheet brought up to date.")

    return step
