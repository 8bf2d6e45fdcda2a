"""A move: what a feature does, as data. Foes, places, weapons and heroes all use this one shape."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.fields import Label, Name
from combat.rules.thresholds.data.cost import Cost as Cost
from combat.rules.thresholds.data.effects import Mechanism
from combat.rules.thresholds.data.tactics import Tactics
from combat.rules.thresholds.data.terms import (
    Conditions,
    DamageType,
    Few,
    Part,
    Period,
    Quantity,
    Range,
    Scale,
    Stored,
    Trait,
)
from combat.rules.thresholds.data.until import Until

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
    # It has acted.
    "spotlighted",
]
# Its user marks HP, one for each; a hero attacks its user, or anyone; a hero rolls with Fear.
Tick = Literal["", "marks_hp", "attacked", "attack_roll", "fear_roll"]
# The holder marks their last HP, takes Severe or Major damage or any, attacks, or is hit by an attack.
Ending = Literal["last_hp", "severe", "major", "damage", "attack", "attacked"]
Sides = Annotated[int, Meta(ge=0, le=20)]
# 0 when the text states none.
Difficulty = Annotated[int, Meta(ge=0, le=99)]


class Damage(Part, frozen=True, kw_only=True):
    # With `standard`, what is added to it.
    dice: Quantity = ""
    # Empty for those of the user's standard attack or weapon.
    types: Annotated[tuple[DamageType, ...], Meta(max_length=2)] = ()
    # The damage of the user's standard attack or weapon.
    standard: bool = False
    # Nothing is rolled, and each target takes just enough for a Severe hit.
    severe: bool = False
    direct: bool = False
    forced_slot: bool = False
    # Times the Minions that join in.
    each: bool = False
    # "d8+2 using your Proficiency": the dice are rolled that many times, and the modifier is added once.
    scale: Scale = ""
    # With `standard`, the weapon's dice are rolled as if Proficiency were this much higher.
    more_proficiency: Few = 0
    # One more die is rolled, and the lowest is discarded.
    spare_die: bool = False
    # Each die that shows its highest face adds one more.
    bursts: bool = False
    # Each die that shows 1 adds a die with this many sides. Even a rider that is not chosen does so.
    on_ones: Sides = 0
    # A die that shows this or less is rolled again, once.
    rerolls: Few = 0
    # Added when the attack succeeds with Fear, or with Hope, and against a target that is Vulnerable.
    with_fear: Quantity = ""
    with_hope: Quantity = ""
    if_vulnerable: Quantity = ""
    # Added to the damage of the other weapon in hand, if that is a Melee one.
    paired: Few = 0


class Impact(Part, frozen=True, kw_only=True):
    """What happens to one creature, damage aside."""

    stress: Quantity = ""
    hp: Quantity = ""
    lose_hope: Quantity = ""
    # Armor Slots marked for nothing, with an HP for want of one.
    slots: Quantity = ""
    conditions: Conditions = ()
    until: Until = Until()
    # Whoever made the move, once it is made, if `until` needs to know.
    source: Label = ""
    clear_stress: Quantity = ""
    clear_hp: Quantity = ""
    clear_slots: Quantity = ""
    gain_hope: Quantity = ""
    clear_conditions: Conditions = ()
    # "Clear an HP or a Stress": one of the two, as the user chooses.
    either: bool = False
    # The GM gains this for each creature that it happens to.
    fear: Few = 0
    fear_dice: Quantity = ""

    @property
    def fear_gained(self) -> str:
        return "+".join(str(part) for part in (self.fear_dice, self.fear) if part)

    def choosing(self, track: str) -> "Impact":
        """With the choice of "hp" or "stress" made, if there is one."""
        if not (self.either and track):
            return self
        return self.having(either=False, **{"clear_stress" if track == "hp" else "clear_hp": ""})


class Reaction(Stored, frozen=True, kw_only=True):
    """The roll that each target makes; after an attack, each one that was hit."""

    # Empty when a foe rolls, or when the target chooses.
    trait: Trait | Literal[""] = ""
    # "Agility or Strength": the target rolls the better of the two.
    or_trait: Trait | Literal[""] = ""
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
    # "When it triggers, …": using the move pays and starts it, and the rest is played once it has run out.
    delays: bool = False
    # What else ticks it down.
    ticks: Tick = ""
    # If it is free, it starts by itself when its user first acts in a scene, or first marks HP.
    at_spotlight: bool = False
    at_wound: bool = False


class State(Stored, frozen=True, kw_only=True):
    """Using the move switches it on, until its owner ends it or one of these does."""

    # Empty if no time ends it.
    until: Period | Literal[""] = "short"
    ends_on: Annotated[tuple[Ending, ...], Meta(max_length=6)] = ()


class Form(Stored, frozen=True, kw_only=True):
    """The attack of a shape that the user takes. While the state is on, it stands in for their weapons."""

    trait: Trait = "strength"
    # As a weapon's, so "d8+2" rolls as many d8 as their Proficiency.
    damage: Quantity = "d6"
    type: DamageType = "physical"
    range: Range = ""
    advantage: bool = False


class Growth(Stored, frozen=True):
    """From this level on, a pool's die has this many sides."""

    level: Annotated[int, Meta(ge=1, le=10)]
    die: Sides


class Pool(Stored, frozen=True, kw_only=True):
    """Tokens or dice that a feature holds, to be spent one by one."""

    # How many it is filled with, times `scale`. With none, they are added by hand.
    count: Few = 0
    scale: Scale = ""
    # When it fills again. If empty, when the move is used.
    refill: Period | Literal[""] = ""
    # When what is left is lost, if not only by refilling.
    clears: Period | Literal[""] = ""
    # 0 for plain tokens. Dice are rolled as they are spent, unless `rolled` as the pool fills.
    die: Sides = 0
    rolled: bool = False
    grows: Annotated[tuple[Growth, ...], Meta(max_length=4)] = ()
    # The count is the face of one die, which goes up each time. Past its highest, the state ends.
    climbs: Literal["", "wounds", "hit", "by_hand"] = ""
    # Each of the party gets as many.
    shared: bool = False
    # What it costs to fill it again at any time, if that can be done.
    price: Cost = Cost()

    def sides(self, level: int) -> int:
        return max([self.die, *(step.die for step in self.grows if level >= step.level)])


class Retry(Stored, frozen=True, kw_only=True):
    """The move rolls the dice of an action roll again."""

    dice: Literal["both", "hope", "either"] = "both"
    serves: Literal["self", "ally", "both"] = "self"
    # Only a roll of this kind, or with this trait, or one that drew on an Experience.
    roll: Literal["", "attack", "action"] = ""
    trait: Trait | Literal[""] = ""
    needs_experience: bool = False
    # Only against whoever the move has singled out, which it ends. That is its whole price.
    ends_mark: bool = False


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
    # It is made with a weapon, whose bonus and type it takes, though its trait and dice are its own.
    armed: bool = False

    # The user's own roll. An attack meets each target's defence, and an action its `difficulty`.
    roll: Literal["", "attack", "action"] = ""
    # What a hero rolls with. If empty, a weapon's trait.
    trait: Trait | Literal["", "spellcast"] = ""
    difficulty: Difficulty = 0
    edge: Literal["", "advantage", "disadvantage"] = ""
    # Of a rider: what it adds to the roll. If it has damage dice as well, the user takes one or the other.
    bonus: Quantity = ""
    # How targets after the first fare. They are rolled against "also"; or only once the first is hit, for
    # the "same" damage or for "half"; or they are "caught" with the first, whatever their own defence.
    further: Literal["", "also", "same", "half", "caught"] = ""
    retry: Retry | None = None
    # Its holder's Hope Die is rolled again, once, if it shows this or less.
    hope_rerolls: Few = 0
    # Of a bare roll: the entry that gave the conditions which a success breaks free from.
    frees: Annotated[int, Meta(ge=0)] = 0
    reaction: Reaction | None = None

    damage: Damage = Damage()
    # On each target that the roll succeeds against, or on all of them if there is no roll.
    target: Impact = Impact()
    # On the targets if a hero's roll fails.
    missed: Impact = Impact()
    # The condition that it gives is on one target at a time, who suffers this whenever the user wounds them.
    marked: Impact = Impact()
    # On the user, once, if the roll succeeds against anyone or there is no roll.
    user: Impact = Impact()
    summons: Annotated[tuple[Summons, ...], Meta(max_length=4)] = ()
    countdown: Clock = Clock()
    # How often it may have the spotlight in one GM turn.
    relentless: Few = 0
    # A foe's sheet takes these over: a Minion's number, and a Horde's damage at half its HP.
    minion: Annotated[int, Meta(ge=0, le=99)] = 0
    horde: Quantity = ""
    tactics: Tactics = Tactics()

    state: State | None = None
    form: Form | None = None
    # While its state is on, the next form is free and has +1 to its attack's trait. It ends with that form.
    evolves: bool = False
    pool: Pool | None = None
    # Its mechanisms may be put on an ally.
    lent: bool = False
    # How it changes its holder's numbers, and the hits that they or their allies take.
    mechanisms: Annotated[tuple[Mechanism, ...], Meta(max_length=8)] = ()

    @property
    def aimed(self) -> bool:
        """Whether it needs targets."""
        harms = self.damage or self.target or self.tactics.more_damage
        return bool(self.roll == "attack" or self.rider or self.reaction or harms)

    @property
    def playable(self) -> bool:
        """Whether there is anything to tap it for."""
        does = self.aimed or self.roll or self.user or self.summons or self.countdown or self.state
        only_retries = self.retry and not self.retry.ends_mark
        return not (self.automatic or only_retries or self.bonus) and bool(
            does or self.cost or self.counted or self.tactics.playable
        )

    @property
    def counted(self) -> bool:
        """Whether playing it takes one of its uses, which may instead be those of a mechanism."""
        return bool(self.uses) and not any(mechanism.counted for mechanism in self.mechanisms)
