"""A move: what a feature does, as data. Foes, places, weapons and heroes all use this one shape."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.rules.fields import Name
from combat.rules.thresholds.terms import Conditions, DamageType, Few, Period, Quantity, Range, Scale, Trait

Kind = Literal["", "action", "reaction", "passive"]
Trigger = Literal[
    "",
    # Its attack succeeds; or makes a target mark HP.
    "hits",
    "wounds",
    # An attack on it succeeds or deals it damage; or misses.
    "is_hit",
    "is_missed",
    # It takes that much damage, or more.
    "major",
    "severe",
    # It marks any HP, 2 or more, or its last.
    "marks_hp",
    "two_hp",
    "last_hp",
    # A hero rolls with Fear; or fails with Fear.
    "fear_roll",
    "fear_failure",
]
# 0 when the text states none.
Difficulty = Annotated[int, Meta(ge=0, le=99)]


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Whatever is left at its default takes no room."""


class Part(Stored, frozen=True):
    """One that says nothing is false."""

    def __bool__(self) -> bool:
        return self != type(self)()


class Cost(Part, frozen=True, kw_only=True):
    """What the user pays."""

    fear: Few = 0
    stress: Few = 0
    hope: Few = 0
    slots: Few = 0
    hp: Few = 0
    # From the feature's own pool.
    tokens: Few = 0
    # "On a success, mark a Stress to…": it must be affordable, and is paid only if the roll succeeds.
    on_success: bool = False

    def __str__(self) -> str:
        amounts = {
            "Fear": self.fear,
            "Stress": self.stress,
            "Hope": self.hope,
            "Armor Slot" if self.slots == 1 else "Armor Slots": self.slots,
            "HP": self.hp,
            "token" if self.tokens == 1 else "tokens": self.tokens,
        }
        return " and ".join(f"{amount} {what}" for what, amount in amounts.items() if amount)


class Damage(Part, frozen=True, kw_only=True):
    # With `standard`, what is added to it.
    dice: Quantity = ""
    # Empty for those of the user's standard attack or weapon.
    types: Annotated[tuple[DamageType, ...], Meta(max_length=2)] = ()
    # The damage of the user's standard attack or weapon.
    standard: bool = False
    direct: bool = False
    forced_slot: bool = False
    # Times the Minions that join in.
    each: bool = False
    # "d8+2 using your Proficiency": the dice are rolled that many times, and the modifier is added once.
    scale: Scale = ""


class Impact(Part, frozen=True, kw_only=True):
    """What happens to one creature, damage aside."""

    stress: Quantity = ""
    hp: Quantity = ""
    lose_hope: Quantity = ""
    # Armor Slots marked for nothing, with an HP for want of one.
    slots: Quantity = ""
    conditions: Conditions = ()
    clear_stress: Quantity = ""
    clear_hp: Quantity = ""
    clear_slots: Quantity = ""
    gain_hope: Quantity = ""
    clear_conditions: Conditions = ()
    # "Clear an HP or a Stress": one of the two, as the user chooses.
    either: bool = False
    # The GM gains this for each creature that it happens to.
    fear: Few = 0


class Reaction(Stored, frozen=True, kw_only=True):
    """The roll that each target makes; after an attack, each one that was hit."""

    # Empty when a foe rolls, or when the target chooses.
    trait: Trait | Literal[""] = ""
    difficulty: Difficulty = 0
    failure: Impact = Impact()
    success: Impact = Impact()
    # How much of the move's damage a success takes. It is "all" when only the attack before decides that.
    damage: Literal["none", "half", "all"] = "none"


class Summons(Stored, frozen=True, kw_only=True):
    # As the text has it, so perhaps a plural.
    name: Name
    count: Quantity = "1"
    # That many for each hero.
    per_hero: bool = False


class Clock(Part, frozen=True, kw_only=True):
    """A countdown that the move starts."""

    start: Quantity = ""
    kind: Literal["standard", "progress", "consequence", "manual", "long_term"] = "standard"
    loop: Literal["", "same", "up", "down"] = ""


class State(Stored, frozen=True, kw_only=True):
    """Using the move switches it on, until its owner ends it or one of these does."""

    until: Period = "short"
    ends_on: Annotated[
        tuple[Literal["last_hp", "severe", "damage", "attack", "attacked"], ...], Meta(max_length=5)
    ] = ()


class Pool(Stored, frozen=True, kw_only=True):
    """Tokens, or rolled dice, that a feature holds to be spent one by one."""

    # How many it is filled with, times `scale`. With none, they are added by hand.
    count: Few = 0
    scale: Scale = ""
    # The sides of the stored dice, or 0 for tokens.
    die: Annotated[int, Meta(ge=0, le=20)] = 0
    # When it fills again. If empty, when the move is used.
    refill: Period | Literal[""] = ""


class Move(Part, frozen=True, kw_only=True):
    range: Range = ""
    cost: Cost = Cost()
    # 0 for no limit.
    uses: Few = 0
    per: Period = "scene"

    trigger: Trigger = ""
    # It happens at its trigger with nobody asked, since it is free and needs no judgement.
    automatic: bool = False
    # It changes the user's standard or weapon attack, and has no roll of its own. If automatic, every one.
    rider: bool = False

    # The user's own roll. An attack meets each target's defence, and an action its `difficulty`.
    roll: Literal["", "attack", "action"] = ""
    # What a hero rolls with. If empty, a weapon's trait.
    trait: Trait | Literal["", "spellcast"] = ""
    difficulty: Difficulty = 0
    edge: Literal["", "advantage", "disadvantage"] = ""
    reaction: Reaction | None = None

    damage: Damage = Damage()
    # On each target that the roll succeeds against, or on all of them if there is no roll.
    target: Impact = Impact()
    # On the user, once, if the roll succeeds against anyone or there is no roll.
    user: Impact = Impact()
    summons: Annotated[tuple[Summons, ...], Meta(max_length=4)] = ()
    countdown: Clock = Clock()
    # How often it may have the spotlight in one GM turn.
    relentless: Few = 0

    state: State | None = None
    pool: Pool | None = None

    @property
    def aimed(self) -> bool:
        """Whether it needs targets."""
        return bool(self.roll == "attack" or self.rider or self.reaction or self.damage or self.target)

    @property
    def playable(self) -> bool:
        """Whether there is anything to tap it for."""
        does = self.aimed or self.roll or self.user or self.summons or self.countdown or self.state
        return not self.automatic and bool(does or self.cost or self.uses)
