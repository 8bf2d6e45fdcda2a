"""A move while it is being read: its parts so far, and what the present sentence is about."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from combat.rules.thresholds.data.effects import Mechanism
from combat.rules.thresholds.data.move import Clock, Cost, Damage, Impact, Move, Pool, Reaction, State
from combat.rules.thresholds.data.tactics import Tactics
from combat.rules.thresholds.data.terms import RestKind
from combat.rules.thresholds.grammar.spelling import Plain, Span
from combat.rules.thresholds.grammar.words import pattern

# Whom a phrase happens to: the user, those that the move lands on, or those who fail or make a reaction roll.
Scope = Literal["target", "failure", "success"]
Subject = Literal["user", "target", "unknown"]
# Takes a phrase into the draft, and says whether it was understood.
Action = Callable[["Draft", re.Match[str]], bool]
_PLAYED = ("roll", "rider", "damage", "target", "user", "reaction", "summons")
_ACTING = frozenset(("allies", "more_allies", "more_damage"))


class Draft:
    def __init__(self, text: str, *, foe: bool) -> None:
        self.plain = Plain(text)
        self.text = self.plain.text
        self.foe = foe
        self.fields: dict[str, Any] = {}
        # The fields of the parts that are structs of their own, by the name of the part.
        self.parts: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.mechanisms: list[Mechanism] = []
        self.spans: list[Span] = []
        # The move as a whole hangs on something that only a person can tell.
        self.judged = False
        # Nothing further can be trusted.
        self.closed = False
        # Where its cost is stated, and whether a failed roll leaves its use unspent.
        self.paid_at = 0
        self.spared = False
        # The rest after which the whole feature is gone.
        self.lasts: RestKind | Literal[""] = ""
        # Where the sentence starts that says what ticks its countdown.
        self.ticking = -1
        # The part that was last given a condition, and where that phrase ends.
        self.inflicted = "", 0
        self.scope: Scope = "target"
        self.subject: Subject = "user"
        # Who "they" are.
        self.they: Subject = "user" if foe else "target"
        # The stretch of text that is being read.
        self.start = self.end = 0

    def has(self, part: str) -> bool:
        return part in self.parts or bool(self.fields.get(part))

    @property
    def begun(self) -> bool:
        """Whether anything has been read that a later condition or cost could not be about."""
        return any(map(self.has, _PLAYED)) or not _ACTING.isdisjoint(self.parts.get("tactics", ()))

    @property
    def lands(self) -> bool:
        """Whether the move already does something to someone."""
        return any(map(self.has, ("damage", "target", "user", "failure", "success", "summons")))

    def before(self, found: re.Match[str], most: int = 60) -> str:
        return self.text[max(self.start, found.start() - most) : found.start()]

    def after(self, found: re.Match[str], most: int = 160) -> str:
        return self.text[found.end() : min(self.end, found.end() + most)]

    def mark(self, start: int, end: int) -> None:
        while start < end and self.text[end - 1] in " ,:;":
            end -= 1
        if start < end:
            self.spans.append(self.plain.origin(start, end))

    def said(self, rule: re.Pattern[str]) -> re.Match[str] | None:
        """Find a phrase anywhere in the text, and mark it."""
        if found := rule.search(self.text):
            self.mark(*found.span())
        return found

    def set(self, part: str, **fields: Any) -> bool:
        """Fill in a part. What is said a second time is about something else, and is not taken."""
        said = {name: value for name, value in fields.items() if value}
        if any(name in self.parts.get(part, ()) for name in said):
            return False
        self.parts[part].update(said)
        return True

    def put(self, **fields: Any) -> bool:
        self.fields.update({name: value for name, value in fields.items() if value})
        return True

    def move(self) -> Move:
        fields = dict(self.fields)
        shapes = {"cost": Cost, "damage": Damage, "target": Impact, "user": Impact, "countdown": Clock}
        shapes["tactics"] = Tactics
        fields |= {name: shape(**self.parts[name]) for name, shape in shapes.items() if self.parts.get(name)}
        fields |= {name: shape(**self.parts[name]) for name, shape in _WHOLE.items() if name in self.parts}
        for outcome in ("failure", "success"):
            if "reaction" in fields and self.parts.get(outcome):
                fields["reaction"] = replace(fields["reaction"], **{outcome: Impact(**self.parts[outcome])})
        if self.mechanisms:
            fields["mechanisms"] = tuple(self.mechanisms[:8])
        return Move.of(**fields)


_WHOLE = {"reaction": Reaction, "state": State, "pool": Pool}


class Phrases:
    """Patterns with what each means. Of two that start at one place, the first added wins."""

    def __init__(self, *others: "Phrases") -> None:
        self.rules: list[tuple[re.Pattern[str], Action]] = [rule for other in others for rule in other.rules]

    def __call__(self, source: str) -> Callable[[Action], Action]:
        def add(action: Action) -> Action:
            self.rules.append((pattern(source), action))
            return action

        return add

    def read(self, draft: Draft, start: int, end: int) -> bool:
        """Take each phrase of a stretch, left to right. Says whether any was understood."""
        draft.start, draft.end = start, end
        matches = [
            (found, action) for rule, action in self.rules for found in rule.finditer(draft.text, start, end)
        ]
        understood, done = False, start
        for found, action in sorted(matches, key=lambda match: match[0].start()):
            if done <= found.start() < draft.end and not draft.closed and action(draft, found):
                draft.mark(*found.span())
                understood, done = True, found.end()
        return understood
