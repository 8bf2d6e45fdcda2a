"""A feature: its name and text, the move that it makes, and how much of it is left."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from combat.rules.fields import UNSPOKEN, Label, Modifier, Name, Text, tally
from combat.rules.receipts import counted
from combat.rules.thresholds.data.effects import STATS, Effect, Mechanism
from combat.rules.thresholds.data.move import Cost, Kind, Move, State
from combat.rules.thresholds.data.terms import PERIODS, DamageType, Few, RestKind, Stored
from combat.rules.thresholds.grammar.asides import asides, by_die
from combat.rules.thresholds.grammar.sentences import MARKERS
from combat.rules.thresholds.wording.move_words import described

MOST_TOKENS = 99
MOST_DICE = 12


class Feature(Stored, frozen=True, kw_only=True, dict=True):
    name: Name
    text: Text = ""
    kind: Kind = ""
    move: Move = Move()
    # Whose words the text was read as. A foe's "you" is the GM, and a hero's is the hero.
    voice: Annotated[Literal["", "foe", "hero"], UNSPOKEN] = ""
    # The move was set by hand, so no import or new reading replaces it.
    corrected: bool = False
    # Its text is about taking a hit, and no mechanism plays it, so the prompt shows it.
    on_prompt: bool = False
    # A temporary feature is gone after this rest.
    until: RestKind | Literal[""] = ""
    # Given by an ally, and gone once it is spent or has ended.
    gift: bool = False
    # The name of the form that it comes with. In any other shape it is absent.
    within: Label = ""

    # The short way to state a move of one mechanism.
    effect: Effect = "remind"
    amount: Modifier = 1
    against: DamageType | Literal[""] = ""
    severity: Literal["", "minor", "major", "severe"] = ""
    stress: Few = 0
    hope: Annotated[int, Meta(ge=0, le=6)] = 0
    uses: Few = 0
    per: RestKind = "short"
    asks: bool = False

    used: Annotated[int, tally(most=12)] = 0
    # Its state is on.
    active: bool = False
    # What is left in the move's pool: a count, or the faces of rolled dice.
    tokens: Annotated[int, tally(most=MOST_TOKENS)] = 0
    dice: Annotated[tuple[Annotated[int, Meta(ge=1, le=20)], ...], Meta(max_length=MOST_DICE)] = ()
    id: Annotated[Label, UNSPOKEN] = ""

    def __post_init__(self) -> None:
        if self.stated and not self.move:
            force_setattr(self, "move", self._stated_move())

    @property
    def stated(self) -> bool:
        """Whether its move is given the short way, and not by its text."""
        return self.effect != "remind" or bool(self.stress or self.hope or self.uses or self.asks)

    def _stated_move(self) -> Move:
        cost, optional = (
            Cost(stress=self.stress, hope=self.hope),
            self.asks or self.stress or self.hope or self.uses,
        )
        limit = Move.of(uses=self.uses, per=self.per if self.uses else "scene")
        if self.effect == "remind":
            return limit.having(cost=cost)
        mechanism = Mechanism.of(
            effect=self.effect, amount=self.amount, against=self.against, severity=self.severity
        )
        if self.effect not in STATS:
            counted = "always" if self.uses else ""
            return limit.having(mechanisms=(mechanism.having(cost=cost, asks=self.asks, counted=counted),))
        state = State() if optional else None
        return limit.having(cost=cost, state=state, mechanisms=(mechanism.having(in_state=bool(state)),))

    @property
    def marker(self) -> Callable[[str], Iterable[tuple[int, int]]] | None:
        """Finds the phrases that were understood. A move that was set by hand is no longer the text's."""
        return None if self.corrected or self.stated or not self.move else MARKERS.get(self.voice)

    @cached_property
    def asides(self) -> tuple["Feature", ...]:
        """What else its text says can happen, each to be played apart. They are never stored."""
        if self.corrected or self.stated or not self.voice:
            return ()
        made: list[Feature] = []
        for number, (title, move) in enumerate(asides(self.text, foe=self.voice == "foe"), 1):
            name = self.name if title in self.name else title
            if move.countdown and (self.move.countdown or made) and name == self.name:
                # A countdown goes by its move's name.
                name = f"{name[:55]} {number + bool(self.move.countdown)}"
            made.append(Feature(name=name, kind="reaction", move=move, id=f"{self.id}+{number}"))
        return tuple(made)

    @property
    def asides_by_die(self) -> list[str]:
        return by_die(self.text) if self.voice == "foe" and self.asides else []

    def reminds(self, types: tuple[str, ...], severity: int) -> bool:
        """Whether the prompt of such a hit shows its text."""
        if not (self.on_prompt or (self.effect == "remind" and (self.against or self.severity))):
            return False
        if self.move.state and not (self.active or self.move.trigger):
            return False
        narrowed = Mechanism(effect="remind", against=self.against, severity=self.severity)
        return narrowed.covers(types) and narrowed.meets(severity)

    @property
    def uses_left(self) -> int | None:
        return max(0, self.move.uses - self.used) if self.move.uses else None

    @property
    def reacts(self) -> bool:
        """Whether its user plays it with no spotlight."""
        unbidden = self.kind == "reaction" or (self.kind == "passive" and not self.move.roll)
        return bool((unbidden or self.move.trigger) and not self.move.rider)

    @property
    def spent(self) -> bool:
        return self.uses_left == 0

    @property
    def held(self) -> int:
        return self.tokens + len(self.dice)

    def stocked(self) -> "Feature":
        """A foe's, with the count that it begins a fight with."""
        pool = self.move.pool
        return self.having(tokens=pool.count if pool.refill else 0) if pool and not pool.rolled else self

    @property
    def faces(self) -> list[tuple[int, int]]:
        """Each stored die, by its index."""
        return [*enumerate(self.dice)]

    @property
    def badge(self) -> str:
        """A state as every screen shows it."""
        if self.move.tactics.slow:
            return "Ready"
        return f"{self.name} {self.held}" if self.held else self.name

    @cached_property
    def summary(self) -> str:
        move = self.move
        parts = [
            *described(move),
            f"{self.uses_left} of {counted(move.uses, 'use')} left this {PERIODS[move.per]}"
            if move.uses
            else "",
            self.until and f"until a {self.until} rest",
        ]
        words = ", ".join(filter(None, parts))
        return words[:1].upper() + words[1:]


def playable_as(features: Iterable[Feature], wanted: str) -> Feature | None:
    """The feature with this id, or the aside."""
    own = next((one for one in features if one.id == wanted.partition("+")[0]), None)
    return next((one for one in own.asides if one.id == wanted), None) if own and "+" in wanted else own
