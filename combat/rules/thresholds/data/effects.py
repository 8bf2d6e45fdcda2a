"""A mechanism: one way in which a feature changes a sheet's numbers or a hit, and when and at what price."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.fields import Modifier
from combat.rules.receipts import listed
from combat.rules.thresholds.data.cost import Cost
from combat.rules.thresholds.data.terms import SEVERITIES, Conditions, DamageType, Few, Scale, Stored, Trait

Effect = Literal[
    "thresholds",
    "major_threshold",
    "severe_threshold",
    "thresholds_when_spent",
    "evasion",
    "armor_score",
    "bases",
    "hp",
    "stress",
    "trait",
    "proficiency",
    "attack",
    "spellcast",
    "damage",
    "rest_moves",
    "resist",
    "immune",
    "ward",
    "subtract",
    "subtract_die",
    "subtract_stored",
    "subtract_score",
    "halve",
    "dodge",
    "dodge_die",
    "reroll",
    "negate",
    "parry",
    "steps_per_slot",
    "extra_slots",
    "slots_only",
    "no_slots",
    "stress_per_slot",
    "last_slot_free",
    "slot_free",
    "slot_back",
    "step_down",
    "step_down_dice",
    "step_up",
    "save_last_hp",
    "regain_die",
    "take_hit",
    "remind",
]

# Each kind's effects, in the words that the sheet uses. {n} is the amount, and {signed} has its sign.
MECHANISMS: dict[str, dict[Effect, str]] = {
    "Change a stat": {
        "thresholds": "{signed} to thresholds",
        "major_threshold": "{signed} to the Major threshold",
        "severe_threshold": "{signed} to the Severe threshold",
        "thresholds_when_spent": "{signed} to thresholds while every slot is marked",
        "evasion": "{signed} to Evasion",
        "armor_score": "{signed} to Armor Score",
        "bases": "base thresholds {bases}",
        "hp": "{signed} to Hit Points",
        "stress": "{signed} to Stress slots",
        "trait": "{signed} to {trait}",
        "proficiency": "{signed} to Proficiency",
        "attack": "{signed} to attack rolls",
        "spellcast": "{signed} to Spellcast Rolls",
        "damage": "{signed} to damage rolls",
        "rest_moves": "{n} more rest move",
        "ward": "cannot be {conditions}",
    },
    "Lower the number": {
        "resist": "resistance",
        "immune": "immunity",
        "subtract": "{n} less damage",
        "subtract_die": "{dice} less damage",
        "subtract_stored": "less damage, by a stored die",
        "subtract_score": "less damage, by the Armor Score",
        "halve": "half damage",
    },
    "Avoid the attack": {
        "dodge": "{signed} to Evasion against one attack",
        "dodge_die": "{dice} more Evasion against one attack",
        "reroll": "the attack is rolled again",
        "negate": "no damage",
        "parry": "the attacker's dice that match the weapon's are discarded",
    },
    "Change slots": {
        "steps_per_slot": "a slot stops {n} HP",
        "extra_slots": "{n} more slot a hit",
        "slots_only": "slots work only",
        "no_slots": "no slots can be used",
        "stress_per_slot": "{n} Stress for each slot marked",
        "last_slot_free": "the last slot is free on a 6 of a d6",
        "slot_free": "a slot is free on any 6 of {n} d6",
        "slot_back": "marking HP and no slot clears a slot",
    },
    "Step the severity": {
        "step_down": "severity down by {n}",
        "step_down_dice": "a d6 for each HP, and 1 less for each 6",
        "step_up": "{n} more HP",
    },
    "Save the last HP": {
        "save_last_hp": "keep the last HP",
        "regain_die": "clear {dice} HP instead of a death move",
    },
    "Stand in the way": {"take_hit": "take the hit instead, with up to {n} of your slots"},
    "Remind": {"remind": ""},
}
WORDS = {effect: words for effects in MECHANISMS.values() for effect, words in effects.items()}
STATS = MECHANISMS["Change a stat"].keys()
# A foe has no prompt, so only what works by itself, or on a hit that has landed, can be its mechanism.
OF_FOES: tuple[Effect, ...] = (
    "resist",
    "immune",
    "ward",
    "evasion",
    "subtract",
    "subtract_die",
    "halve",
    "step_down",
    "step_up",
)
# Those that work on the attack's roll, and so need one.
DODGES: tuple[Effect, ...] = ("dodge", "dodge_die", "reroll")
# Those whose amount is the sides of a die.
DICE: tuple[Effect, ...] = ("subtract_die", "dodge_die", "regain_die")
_NEEDS = {
    "": "",
    "armored": "while in armor",
    "unarmored": "while unarmored",
    "hope": "with {n} or more Hope",
    "low_hp": "at {n} HP or fewer",
    "melee": "with a Melee weapon",
}
_SERVES = {"self": "", "ally": "for an ally", "both": "for you or an ally"}
_SCALES = {"count": "the count", "free_slots": "free slots", "tier": "tier", "level": "level"}
Base = Annotated[int, Meta(ge=0, le=999)]


class Mechanism(Stored, frozen=True, kw_only=True):
    effect: Effect
    amount: Modifier = 1
    # The amount is multiplied by this: a number of the sheet, the feature's own count, or the free slots.
    scale: Scale | Literal["count", "free_slots"] = ""
    halved: bool = False
    # For an effect that rolls: how many dice.
    dice: Annotated[int, Meta(ge=1, le=12)] = 1
    # Which trait; if none, all of them.
    trait: Trait | Literal[""] = ""
    conditions: Conditions = ()
    # Major and Severe, for each tier.
    bases: Annotated[tuple[tuple[Base, Base], ...], Meta(max_length=4)] = ()

    against: DamageType | Literal[""] = ""
    severity: Literal["", "minor", "major", "severe"] = ""
    # `severity` or any worse.
    or_worse: bool = False
    # It is there only while the feature is switched on.
    in_state: bool = False
    # Of whoever is hit, or whose numbers they are.
    needs: Literal["", "armored", "unarmored", "hope", "low_hp", "melee"] = ""
    needed: Few = 0
    serves: Literal["self", "ally", "both"] = "self"

    cost: Cost = Cost()
    # Free, but only when the owner says so.
    asks: bool = False
    # It takes one of the feature's uses: always, only when its die shows its highest, or on 1 to 3 of a d6.
    counted: Literal["", "always", "on_highest", "on_low"] = ""
    # It may be paid for more than once against one hit.
    repeats: bool = False
    # It works only on a 6 of a d6.
    on_six: bool = False
    # The damage that it spares its owner goes back to the attacker.
    returns: bool = False

    @property
    def optional(self) -> bool:
        return bool(
            self.asks
            or self.cost
            or self.counted
            or self.rolls
            or self.effect in (*DODGES, "subtract_stored")
        )

    @property
    def on_hits(self) -> bool:
        return self.effect != "remind" and self.effect not in STATS

    @property
    def rolls(self) -> bool:
        return self.effect in (*DICE, "reroll", "step_down_dice") or self.on_six or self.counted == "on_low"

    def thrown(self, roll: Callable[[int], int]) -> int:
        """The total of its dice."""
        return sum(roll(max(1, self.amount)) for _ in range(self.dice))

    def covers(self, types: tuple[str, ...]) -> bool:
        """One that names a type is no help against a mixed hit."""
        return not self.against or set(types) == {self.against}

    def meets(self, severity: int) -> bool:
        """Massive damage is Severe damage too."""
        if not self.severity:
            return True
        named = SEVERITIES.index(self.severity)
        return severity >= named if self.or_worse else min(severity, 3) == named

    @property
    def written_bases(self) -> str:
        return ", ".join(f"{major}/{severe}" for major, severe in self.bases)

    @property
    def _amount(self) -> str:
        if not self.scale:
            return str(abs(self.amount))
        times = "half " if self.halved else "" if abs(self.amount) == 1 else f"{abs(self.amount)} × "
        return times + _SCALES.get(self.scale, self.scale.title())

    def __str__(self) -> str:
        does = WORDS[self.effect].format(
            n=self._amount,
            signed=("-" if self.amount < 0 else "+") + self._amount,
            dice=f"{'a ' if self.dice == 1 else self.dice}d{self.amount}",
            trait=self.trait.title() or "every trait",
            conditions=listed([*self.conditions]).replace(" and ", " or "),
            bases=self.written_bases,
        )
        worse = "or worse" if self.or_worse else ""
        against = " ".join(filter(None, (self.severity.title(), worse, self.against)))
        parts = (
            does,
            against and f"against {against} damage",
            "on a 6 of a d6" if self.on_six else "",
            "and it goes back to the attacker" if self.returns else "",
            _SERVES[self.serves],
            _NEEDS[self.needs].format(n=self.needed),
        )
        return " ".join(filter(None, parts)) + (f", costs {self.cost}" if self.cost else "")
