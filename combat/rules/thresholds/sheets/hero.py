"""A hero's sheet."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from combat.rules import dice
from combat.rules.fields import MOST_CHARACTERS, UNSPOKEN, Label, Name, tally
from combat.rules.thresholds.data.effects import Mechanism
from combat.rules.thresholds.data.terms import TRAITS, Scale, Trait
from combat.rules.thresholds.data.traits import Traits
from combat.rules.thresholds.sheets.body import MOST, Stat
from combat.rules.thresholds.sheets.gear import MOST_PROFICIENCY, Slots, Weapon, WeaponTrait
from combat.rules.thresholds.sheets.hit import Hit
from combat.rules.thresholds.sheets.outfitted import TOP_LEVEL, Outfitted

MOST_HOPE = 6
REST_MOVES = 2
MOST_WAITING = 100
# Whose companion one is once it has been carried to another table.
STRAY = "nobody"
Status = Literal["conscious", "death_move", "blaze", "unconscious", "dead", "retired", "out"]
Proficiency = Annotated[int, Meta(ge=1, le=MOST_PROFICIENCY)]
Sentence = Annotated[str, Meta(max_length=200)]


class Help(Struct, frozen=True):
    """An ally's d6, rolled and waiting for this hero's next action roll."""

    name: Name
    die: Annotated[int, Meta(ge=1, le=6)]


class Leading(Struct, frozen=True):
    """A group action that waits for this hero's next action roll."""

    difficulty: Annotated[int, Meta(ge=1, le=99)]
    # Its helpers' successes so far, less their failures.
    bonus: Annotated[int, Meta(ge=-MOST, le=MOST, title="group bonus")] = 0


class Hero(Outfitted, frozen=True, kw_only=True, tag="hero", dict=True):
    base_evasion: Annotated[Stat, Meta(title="Evasion")] = 10
    hope: Annotated[int, tally(most=MOST_HOPE, up_to="hope_max"), Meta(title="Hope")] = 2
    scars: Annotated[tuple[Sentence, ...], Meta(max_length=MOST_HOPE)] = ()
    standing: Status = "conscious"
    # The entry in which they last fell, which names the prompts of the death move.
    fell: Annotated[int, UNSPOKEN] = 0
    # The Hope Die of a Risk It All, until it is split between HP and Stress.
    to_split: Annotated[Slots, UNSPOKEN] = 0
    # Under the switch, each Avoid Death owes a scar roll until after waking.
    scar_rolls_owed: Annotated[int, tally()] = 0
    waiting: Annotated[tuple[Hit, ...], Meta(max_length=MOST_WAITING, title="waiting hits")] = ()
    # Allies who ask this hero to take a hit for them.
    asked_by: Annotated[tuple[Label, ...], Meta(max_length=MOST_CHARACTERS), UNSPOKEN] = ()
    rest_moves: Annotated[tuple[Label, ...], Meta(max_length=MOST)] = ()
    # What each of those came to.
    rest_results: Annotated[tuple[Sentence, ...], Meta(max_length=MOST), UNSPOKEN] = ()
    traits: Traits = Traits()
    spellcast: Trait | Literal[""] = ""
    proficiency: Proficiency = 1
    helped: Annotated[tuple[Help, ...], Meta(max_length=MOST)] = ()
    leading: Leading | None = None
    # They have begun this session's tag team.
    teamed: Annotated[bool, UNSPOKEN] = False
    # The key of the hero whose companion this is. A companion marks Stress, and never HP.
    companion_of: Annotated[Label, UNSPOKEN] = ""

    @property
    def status(self) -> Status:
        return self.standing

    @property
    def prompt(self) -> str:
        if self.standing == "death_move":
            return "split" if self.to_split else "death_move"
        if self.standing == "conscious" and self.scar_rolls_owed:
            return "scar_roll"
        if not self.waiting:
            return ""
        return "reaction" if self.waiting[0].ask else "armor"

    @property
    def follows(self) -> str:
        return "" if self.companion_of == STRAY else self.companion_of

    @property
    def acts(self) -> bool:
        return self.standing in ("conscious", "blaze")

    @property
    def health(self) -> tuple[int, int]:
        return (self.stress - self.stress_marked, self.stress) if self.companion_of else super().health

    @property
    def overwhelmed(self) -> bool:
        return not self.companion_of and super().overwhelmed

    @property
    def splits(self) -> range:
        """The amounts of HP that a Risk It All might sensibly clear, leaving out those that only waste."""
        most = min(self.to_split, self.hp_marked)
        return range(most, min(most, max(1, self.to_split - self.stress_marked)) - 1, -1)

    @property
    def rest_moves_left(self) -> int:
        allowed = 0 if self.companion_of else REST_MOVES + self.modifier("rest_moves")
        return max(0, min(MOST, allowed) - len(self.rest_moves))

    @property
    def rested(self) -> bool:
        return not self.rest_moves_left

    @property
    def gate_days(self) -> int:
        return self.level

    @property
    def at_top_level(self) -> bool:
        return self.level >= TOP_LEVEL

    def trait(self, name: str) -> int:
        """The modifier of a trait, or of "spellcast". With no such trait it is 0."""
        if (own := self.spellcast if name == "spellcast" else name) not in TRAITS:
            return 0
        changes = (m.amount for _, m in self.working if m.effect == "trait" and m.trait in ("", own))
        evolved = bool(self.shape and (form := self.shape.move.form) and form.trait == own and self.evolving)
        return int(getattr(self.traits, own)) + sum(changes) + evolved

    @property
    def evolving(self) -> bool:
        return any(feature.move.evolves for feature in self.states)

    @property
    def arms(self) -> tuple[Weapon, ...]:
        """The weapons in hand, or else bare hands. In another shape, its own attack is the only one."""
        if self.shape and (form := self.shape.move.form):
            name, types = self.shape.name, (form.type,)
            return (
                Weapon(
                    name=name, trait=form.trait, damage=form.damage, types=types, range=form.range, id="form"
                ),
            )
        return tuple(weapon for weapon in self.weapons if not weapon.stowed) or (self.unarmed,)

    @property
    def unarmed(self) -> Weapon:
        trait: Trait = "finesse" if self.traits.finesse > self.traits.strength else "strength"
        return Weapon(name="Unarmed", trait=trait, damage="d4", range="Melee", id="unarmed")

    @property
    def proficiency_now(self) -> int:
        return max(1, min(MOST, self.proficiency + self.modifier("proficiency")))

    def amount_of(self, scale: Scale) -> int:
        numbers = {"": 1, "proficiency": self.proficiency_now, "tier": self.tier, "level": self.level}
        return numbers[scale] if scale in numbers else self.trait(scale)

    def attack_trait(self, weapon: Weapon) -> WeaponTrait:
        """A companion is commanded with its hero's Spellcast trait, of which it keeps a copy."""
        return self.spellcast if self.companion_of and self.spellcast else weapon.trait

    def attack_bonus(self, weapon: Weapon) -> int:
        trait = self.attack_trait(weapon)
        casting = self.modifier("spellcast") if trait == "spellcast" else 0
        return self.trait(trait) + casting + weapon.bonus + self.bonus_with("attack", weapon)

    def weapon_damage(self, weapon: Weapon) -> str:
        return self.boosted(weapon.damage_at(self.proficiency_now), weapon.types, weapon)

    def boosted(self, damage: str, types: tuple[str, ...], weapon: Weapon | None) -> str:
        """A roll of damage with what features add to it."""
        more = self.bonus_with("damage", weapon, types)
        return dice.added(damage, str(more)) if more else damage

    @property
    def scars_borne(self) -> tuple[str, ...]:
        return self.scars

    @property
    def hope_max(self) -> int:
        return MOST_HOPE - len(self.scars)

    def meets(self, mechanism: Mechanism) -> bool:
        if mechanism.needs == "melee":
            # Which weapon is used is known only to `bonus_with`.
            return mechanism.effect in ("attack", "damage")
        if mechanism.needs in ("armored", "unarmored"):
            return bool(self.armor) == (mechanism.needs == "armored")
        return self.hope >= mechanism.needed if mechanism.needs == "hope" else super().meets(mechanism)

    @property
    def evasion(self) -> int:
        return self.base_evasion + self.modifier("evasion")

    @property
    def defence(self) -> int:
        return self.evasion

    def aiding(self, leader: str) -> bool:
        """Whether they have yet to roll for that hero's group action."""
        return any(hit.ask and hit.ask.aids == leader for hit in self.waiting)

    def hopeful(self, by: int) -> Self:
        return replace(self, hope=max(0, min(self.hope_max, self.hope + by)))

    def wounded(self, hp: int, severity: int = 0) -> Self:
        return self.stressed(min(hp, 1)) if self.companion_of else super().wounded(hp, severity)

    def stressed(self, amount: int) -> Self:
        """A companion has no HP for it to overflow into."""
        return super().stressed(
            min(amount, self.stress - self.stress_marked) if self.companion_of else amount
        )

    def veiled(self) -> Self:
        if not any(hit.ask or hit.success for hit in self.waiting):
            return self
        return replace(self, waiting=tuple(hit.veiled() for hit in self.waiting))

    @cached_property
    def unhurt(self) -> Self:
        """Marks stay where a feature's price or strength depends on them."""
        sheet = self.likewise(waiting=(), hp_marked=self.hp_marked if self.turns_on_hp else 0)
        if not (self.bonus_marked or any(own.marked for own in self.armors)):
            return sheet
        braced = any(mechanism.effect == "thresholds_when_spent" for _, mechanism in self._present)
        if braced or any(feature.move.cost.slots for feature in self.all_features):
            return sheet
        return replace(sheet, armors=tuple(replace(own, marked=0) for own in self.armors), bonus_marked=0)

    def travelling(self) -> Self:
        sheet = replace(self, companion_of=STRAY) if self.companion_of else self
        sheet = replace(sheet, leading=None, lasting=tuple(replace(one, source="") for one in self.lasting))
        return replace(sheet, waiting=(), asked_by=(), rest_moves=(), rest_results=(), helped=(), fell=0)

    def long_rested(self) -> Self:
        return self.healed(hp=1) if self.standing == "unconscious" and not self.hp_left else self

    def killed(self) -> Self:
        return replace(self, standing="dead", hp_marked=self.hp, to_split=0, scar_rolls_owed=0)

    def restored(self) -> Self:
        return replace(self.healed(self.hp, self.stress), standing="conscious", to_split=0)

    def facts(self) -> dict[str, Any]:
        worked_out = ("evasion", "armor_score", "slots_marked", "hope_max", "tier", "rest_moves_left")
        attacks = [
            {"weapon": w.id, "name": w.name, "bonus": self.attack_bonus(w), "damage": self.weapon_damage(w)}
            for w in self.arms
        ]
        spelt_out = {"traits": asdict(self.traits), "attacks": attacks}
        return super().facts() | {name: getattr(self, name) for name in worked_out} | spelt_out
