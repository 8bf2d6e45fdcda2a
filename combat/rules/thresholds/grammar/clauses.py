"""What the words around a phrase do to it, and the phrases that say whom a sentence is about."""

import re

from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import (
    OTHERS,
    SELF,
    pattern,
)

Found = re.Match[str]

IF = r"\b(?:if|when|whenever|unless|while|(?:each|every|any|next) time|before|after)\b"
_CONDITION_FOLLOWS = pattern(
    rf"(?:(?!\buntil\b|, and the next time\b|\bas\b|\(|\bwho\b|\bwith (?:dis)?advantage\b).)*?{IF}"
)
_MULTIPLIED = pattern(r"(?:(?!\band\b|\buntil\b|,).)*?\b(?:for (?:each|every)|per|equal to|times)\b")
DENIED = pattern(
    r"(?:n't|\bnot|\bnever|\bno longer|\bwithout|\binstead of|\bwould|\bmight) (?:\w+ )?$|\b(?:who|that) $"
)
_BIDDEN = pattern(r"(?:^|[,;:] |\byou (?:can|must) (?:also )?|\b(?:and|then) )$")
TOLD = pattern(rf"{OTHERS} to $")
_MAY_ITSELF = pattern(rf"(?:^|, )(?:(?:{SELF}|they) can|(?P<alone>{SELF})) $")
CHOICE = pattern(r" (?:or|instead)\b")
_CHOSEN = pattern(r"(?<!roll)(?<!\)) or (?:\w+ )?$")


def hedged(draft: Draft, found: Found) -> bool:
    """Whether the words around a phrase deny it, multiply it or make it depend on something."""
    after = draft.after(found)
    return bool(
        DENIED.search(draft.before(found)) or _CONDITION_FOLLOWS.match(after) or _MULTIPLIED.match(after)
    )


def bidden(draft: Draft, found: Found) -> bool:
    """Whether the user is told to do it, as against its being said of someone."""
    itself = draft.foe and draft.subject == "user" and _MAY_ITSELF.search(draft.before(found))
    # "The Eel marks a Stress" is a price only if it buys something.
    if itself and (not itself["alone"] or draft.after(found).startswith(" to ")):
        return True
    before = draft.before(found).lower()
    return bool(_BIDDEN.search(before)) and ("you " in before[-14:] or draft.subject == "user")


def happens(draft: Draft, found: Found, **fields: object) -> bool:
    """Something befalls whoever the sentence is about."""
    alternative = CHOICE.match(draft.after(found)) or _CHOSEN.search(draft.before(found))
    if draft.subject == "unknown" or alternative or hedged(draft, found):
        return False
    return draft.set("user" if draft.subject == "user" else draft.scope, **fields)


phrases = Phrases()


# Where trust ends


@phrases(rf"{IF}|\buntil\b|\bas long as\b|\banything that\b|\bwho (?!appears?|is|are)")
def _condition(draft: Draft, found: Found) -> bool:
    """The rest of the sentence is left, unless this only says when to pay or whom to aim at."""
    if draft.lands or found[0].lower() not in ("while", "before", "after", "when", "who "):
        draft.end = found.start()
    return False


@phrases(
    r"\b(?:spend|mark) (?:any number|a number|up to \d|\d or more)\b|\b(?:choose|do) \d of\b"
    r"|\broll (?:a |this )?(?:d\d+|die)\b"
)
def _open_ended(draft: Draft, found: Found) -> bool:
    """What follows depends on a number or a choice that the text does not give."""
    draft.closed = draft.text.count("•") != 1 or " of" not in found[0] or "number" in found[0]
    return False


@phrases(r"\bto describe\b")
def _narration(draft: Draft, found: Found) -> bool:
    """What follows is a story about someone, who need not be the user."""
    draft.closed = draft.foe
    return False


# Who the sentence is about


@phrases(rf"\b(?:{OTHERS}|them\b)")
def _others(draft: Draft, found: Found) -> bool:
    """ "Attack a target and mark a Stress" is still said to the user, so a verb must follow."""
    draft.they = "target"
    if re.match(
        r"(?:(?!, | and (?:mark|spend|make) ).)*?\b(?:must|to|can|are|is|takes?|marks?|loses?|clears?"
        r"|gains?|becomes?)\b|, (?:making|taking|marking)",
        draft.after(found),
        re.I,
    ):
        allied = draft.foe and found[0].lower().startswith(("all", "adversar"))
        draft.subject = "unknown" if allied and (draft.has("roll") or draft.has("reaction")) else "target"
    return False


@phrases(r"\bthey\b")
def _they(draft: Draft, found: Found) -> bool:
    draft.subject = draft.they
    return False


@phrases(
    rf"(?:^|(?<=[.,] )|(?<=\n)|(?<=\band ))(?P<who>you|{SELF}) "
    r"(?=(?:then |also |can |must |both )*(?:clear|mark|become|gain)s?\b)"
)
def _user(draft: Draft, found: Found) -> bool:
    you = found["who"].lower() == "you"
    draft.subject = "user" if you or draft.foe else "unknown"
    return False
