"""Features are data: a name, one effect from six mechanisms, and when and at what price it works."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.rules.fields import Label, Modifier, Name, Text
from combat.rules.receipts import counted
from combat.rules.thresholds.move import Kind, Move
from combat.rules.thresholds.terms import SEVERITIES as SEVERITIES
from combat.rules.thresholds.terms import DamageType as DamageType
from combat.rules.thresholds.terms import RestKind as RestKind
from combat.rules.thresholds.terms import Severity as Severity
from combat.rules.thresholds.terms import Types as Types

Effect = Literal[
    "thresholds",
    "thresholds_when_spent",
    "evasion",
    "armor_score",
    "subtract",
    "subtract_die",
    "subtract_score",
    "steps_per_slot",
    "extra_slots",
    "slots_only",
    "stress_per_slot",
    "last_slot_free",
    "step_down",
    "save_last_hp",
    "remind",
]

# Each mechanism's effects, in the words that the sheet uses.
MECHANISMS: dict[str, dict[Effect, str]] = {
    "Change a stat": {
        "thresholds": "{n:+} to thresholds",
        "thresholds_when_spent": "{n:+} to thresholds while every slot is marked",
        "evasion": "{n:+} to Evasion",
        "armor_score": "{n:+} to Armor Score",
    },
    "Subtract from the number": {
        "subtract": "{n} less damage",
        "subtract_die": "a d{n} less damage",
        "subtract_score": "less damage, by the Armor Score",
    },
    "Change slots": {
        "steps_per_slot": "a slot stops {n} HP",
        "extra_slots": "{n} more slot a hit",
        "slots_only": "slots work only",
        "stress_per_slot": "{n} Stress for each slot marked",
        "last_slot_free": "the last slot is free on a 6 of a d6",
    },
    "Step the severity down": {"step_down": "severity down by {n}"},
    "Save the last HP": {"save_last_hp": "keep the last HP"},
    "Remind": {"remind": ""},
}
WORDS = {effect: words for effects in MECHANISMS.values() for effect, words in effects.items()}
STATS = MECHANISMS["Change a stat"].keys()


class Feature(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    effect: Effect = "remind"
    amount: Modifier = 1
    text: Text = ""
    against: DamageType | Literal[""] = ""
    severity: Literal["", "minor", "major", "severe"] = ""
    stress: Annotated[int, Meta(ge=0, le=12)] = 0
    hope: Annotated[int, Meta(ge=0, le=6)] = 0
    # Uses between rests, or 0 for no limit.
    uses: Annotated[int, Meta(ge=0, le=12)] = 0
    per: RestKind = "short"
    # Free, but only when the owner says so.
    asks: bool = False
    # A temporary feature is gone after this rest.
    until: RestKind | Literal[""] = ""
    used: Annotated[int, Meta(ge=0, le=12)] = 0
    # An optional change to a stat holds from its use until the next rest.
    active: bool = False
    id: Label = ""
    kind: Kind = ""
    # What the text says that it does.
    move: Move = Move()
    # The move was set by hand, so no import or new reading replaces it.
    corrected: bool = False
    # What is left in the move's pool: tokens, or the faces of stored dice.
    tokens: Annotated[int, Meta(ge=0, le=99)] = 0
    dice: Annotated[tuple[Annotated[int, Meta(ge=1, le=20)], ...], Meta(max_length=12)] = ()

    @property
    def marker(self) -> None:
        return None

    @property
    def optional(self) -> bool:
        return bool(self.asks or self.stress or self.hope or self.uses or self.effect == "subtract_die")

    @property
    def on_hits(self) -> bool:
        return self.effect != "remind" and self.effect not in STATS

    @property
    def spent(self) -> bool:
        return 0 < self.uses <= self.used

    def covers(self, types: tuple[str, ...]) -> bool:
        """One that names a type is no help against a mixed hit."""
        return not self.against or set(types) == {self.against}

    def meets(self, severity: int) -> bool:
        """Massive damage is Severe damage too."""
        return not self.severity or SEVERITIES[min(severity, 3)] == self.severity

    @property
    def price(self) -> str:
        costs = [f"{self.stress} Stress" * bool(self.stress), f"{self.hope} Hope" * bool(self.hope)]
        return " and ".join(filter(None, costs))

    @property
    def summary(self) -> str:
        against = " ".join(filter(None, [self.severity.title(), self.against]))
        left = f"{self.uses - self.used} of {counted(self.uses, 'use')} left this {self.per} rest"
        parts = [
            WORDS[self.effect].format(n=self.amount) + (f" against {against} damage" if against else ""),
            self.price and f"costs {self.price}",
            left if self.uses else "",
            self.until and f"until a {self.until} rest",
        ]
        words = ", ".join(filter(None, map(str.strip, parts)))
        return words[:1].upper() + words[1:]


PATTERNS = {
    pattern.name: pattern
    for pattern in (
        Feature(name="Flexible", effect="evasion"),
        Feature(name="Heavy", effect="evasion", amount=-1),
        Feature(name="Very Heavy", effect="evasion", amount=-2),
        Feature(name="Reinforced", effect="thresholds_when_spent", amount=2),
        Feature(name="Warded", effect="subtract_score", against="magic"),
        Feature(name="Fortified", effect="steps_per_slot", amount=2),
        Feature(name="Iron Will", effect="extra_slots", against="physical"),
        Feature(name="Physical", effect="slots_only", against="physical"),
        Feature(name="Magic", effect="slots_only", against="magic"),
        Feature(name="Painful", effect="stress_per_slot"),
        Feature(name="Resilient", effect="last_slot_free"),
        Feature(name="Unstoppable", effect="step_down", against="physical", asks=True),
        Feature(name="Get Back Up", effect="step_down", severity="severe", stress=1),
        Feature(name="Thick Skin", effect="step_down", severity="minor", stress=2),
        Feature(name="Impenetrable", effect="save_last_hp", stress=1, uses=1),
    )
}
