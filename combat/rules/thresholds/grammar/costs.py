"""The phrases of a price, and of a limit on uses."""

import re

from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.clauses import Found, bidden
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import (
    COST,
    FEW,
    LIMIT,
)

phrases = Phrases()


@phrases(rf"\b{LIMIT}")
def limit(draft: Draft, found: Found) -> bool:
    on_success = draft.has("roll") and draft.after(found).startswith(" on a success")
    later = (
        draft.lands
        or draft.has("uses")
        or (draft.has("cost") and draft.paid_at < draft.start and not on_success)
    )
    if (
        later
        or draft.text.startswith("each ", found.end())
        or re.search(r"(?:as|of|or) $", draft.before(found))
    ):
        # A limit on a later part is no limit on the whole.
        draft.end = found.start()
        return False
    if on_success and not draft.has("cost"):
        draft.spared = True
    return draft.put(**words.limit(found))


@phrases(rf"\b{COST}")
def _cost(draft: Draft, found: Found) -> bool:
    after, paid = draft.after(found), words.price(found)
    bare = not found["paid"] and not after.startswith((" to ", " and "))
    if bare or not bidden(draft, found) or ("hope" if draft.foe else "fear") in paid:
        return False
    if re.match(r" (?:per|for each|equal|or)\b", after) or draft.scope != "target":
        draft.closed = not draft.lands
        draft.end = found.start()
        return False
    joined = draft.before(found).endswith("and ") and draft.has("cost") and not draft.begun
    bought = draft.has("damage") and not draft.parts["damage"].get("standard")
    if (draft.has("cost") and not joined) or bought or draft.has("target") or draft.has("user"):
        if re.match(r" (?:to|and)\b", after) or "you " in draft.before(found, 10).lower():
            # A second price buys something further, which is the user's to add.
            draft.closed = True
        return False
    draft.paid_at = found.start()
    return draft.set(
        "cost",
        **paid,
        on_success=draft.has("roll") or (draft.fields.get("trigger") == "hits" and not draft.foe),
    )


@phrases(rf"(?:\bcosts?:? |^\(|(?<=\n)\()(?P<paid>{FEW}) (?P<price>fear|stress|hope)\b")
def _price_tag(draft: Draft, found: Found) -> bool:
    opens = found.start() == 0 and ("hope" if draft.foe else "fear") not in found["price"].lower()
    return opens and draft.set("cost", **words.price(found))
