"""The sheets of a hero and of a foe, and the numbers that follow from them."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.records import Options, Sheet
from combat.rules.thresholds.features import STATS, DamageType, Effect, Feature
from combat.rules.vitality import Vitality

MOST = 12
MOST_HOPE = 6
REST_MOVES = 2
Status = Literal["conscious", "death_move", "blaze", "unconscious", "dead", "retired"]


class HouseRules(Options, frozen=True, kw_only=True):
    massive_damage: Annotated[
        bool, Meta(title="Massive damage", description="Twice the Severe threshold or more marks 4 HP.")
    ] = False
    scar_roll_on_waking: Annotated[
        bool, Meta(title="Scar roll on waking", description="Avoid Death rolls for a scar later, on waking.")
    ] = False


class Armor(Struct, frozen=True, kw_only=True):
    """Thresholds here are base values. Only Pressure uses `minor`, or does without `severe`."""

    name: str
    minor: int | None = None
    major: int
    severe: int | None = None
    score: int
    marked: int = 0
    features: tuple[Feature, ...] = ()
    id: str = ""


class Hit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Damage that has been dealt and not yet marked."""

    # The entry that dealt it, which is also the name of its prompt.
    seq: int
    damage: int
    types: tuple[DamageType, ...] = ("physical",)
    direct: bool = False
    forced_slot: bool = False
    by: str = ""
    # What the owner has done about it so far: features paid for, and numbers taken off.
    using: tuple[str, ...] = ()
    less: int = 0
    offered_to: str = ""

    def afresh(self) -> "Hit":
        """As it was dealt, for an ally who takes it over."""
        return replace(self, using=(), less=0, offered_to="")


class Body(Sheet, frozen=True, kw_only=True, tag_field="sheet"):
    statuses = {
        **Sheet.statuses,
        "death_move": Vitality.CRITICAL,
        "blaze": Vitality.CRITICAL,
        "retired": Vitality.OUT,
        "defeated": Vitality.OUT,
    }

    hp: int = 6
    hp_marked: int = 0
    stress: int = 6
    stress_marked: int = 0
    resist: tuple[DamageType, ...] = ()
    immune: tuple[DamageType, ...] = ()
    conditions: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()

    @property
    def hp_left(self) -> int:
        return self.hp - self.hp_marked

    @property
    def health(self) -> tuple[int, int]:
        return self.hp_left, self.hp

    @property
    def thresholds(self) -> tuple[int, ...]:
        raise NotImplementedError

    @property
    def defence(self) -> int:
        """The number that an attack must meet."""
        raise NotImplementedError

    @property
    def overwhelmed(self) -> bool:
        """Vulnerable from a full Stress track, which is a source apart from the condition."""
        return 0 < self.stress <= self.stress_marked

    @property
    def vulnerable(self) -> bool:
        return self.overwhelmed or "Vulnerable" in self.conditions

    @property
    def shown_conditions(self) -> list[str]:
        return list(dict.fromkeys((*self.conditions, *["Vulnerable"] * self.overwhelmed)))

    @property
    def all_features(self) -> tuple[Feature, ...]:
        return self.features

    def wounded(self, hp: int, severity: int = 0) -> Self:
        return replace(self, hp_marked=min(self.hp, self.hp_marked + hp))

    def punished(self, hp: int) -> Self:
        return self.wounded(hp)

    def stressed(self, amount: int) -> Self:
        """However much overflows the track, it costs just 1 HP."""
        marked = replace(self, stress_marked=min(self.stress, self.stress_marked + amount))
        return marked.wounded(1) if self.stress_marked + amount > self.stress else marked

    def healed(self, hp: int = 0, stress: int = 0) -> Self:
        return replace(
            self, hp_marked=max(0, self.hp_marked - hp), stress_marked=max(0, self.stress_marked - stress)
        )

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"thresholds": list(self.thresholds), "vulnerable": self.vulnerable}


class Foe(Body, frozen=True, kw_only=True, tag="foe"):
    """For a group of Minions, each Hit Point is one of them."""

    # Final: Major and Severe, Major alone, or none.
    limits: tuple[int, ...] = ()
    difficulty: int = 12
    attack: str = ""
    bonus: str = "0"
    damage: str = ""
    types: tuple[DamageType, ...] = ("physical",)
    direct: bool = False
    minion: int = 0
    # A Horde's damage once half its HP is marked.
    horde: str = ""

    @property
    def status(self) -> Literal["conscious", "defeated"]:
        return "conscious" if self.hp_left else "defeated"

    @property
    def thresholds(self) -> tuple[int, ...]:
        return self.limits

    @property
    def defence(self) -> int:
        return self.difficulty

    @property
    def damage_now(self) -> str:
        return self.horde if self.horde and self.hp_marked * 2 >= self.hp else self.damage

    def grouped(self, count: int) -> Self | None:
        return replace(self, hp=self.hp * count) if self.minion and self.hp * count < 100 else None

    def single(self) -> Self:
        return replace(self, hp=1, hp_marked=0) if self.minion else self

    def killed(self) -> Self:
        return self.wounded(self.hp)

    def restored(self) -> Self:
        return replace(self, hp_marked=0, stress_marked=0, conditions=())


class Hero(Body, frozen=True, kw_only=True, tag="hero", dict=True):
    """Every screen asks for the same worked-out numbers, so the dearer ones are kept."""

    armor_needs: ClassVar[tuple[str, ...]] = ("major", "severe", "score")

    level: int = 1
    base_evasion: int = 10
    hope: int = 2
    scars: tuple[str, ...] = ()
    armors: tuple[Armor, ...] = ()
    worn: str = ""
    # Slots from a shield or the like, which keep their own marks as each armor does.
    armor_bonus: int = 0
    bonus_marked: int = 0
    standing: Status = "conscious"
    # The entry in which they last fell, which names the prompts of the death move.
    fell: int = 0
    # The Hope Die of a Risk It All, until it is split between HP and Stress.
    to_split: int = 0
    # Under the switch, each Avoid Death owes a scar roll until after waking.
    scar_rolls_owed: int = 0
    waiting: tuple[Hit, ...] = ()
    # Allies who ask this hero to take a hit for them.
    asked_by: tuple[str, ...] = ()
    rest_moves: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        return self.standing

    @property
    def prompt(self) -> str:
        if self.standing == "death_move":
            return "split" if self.to_split else "death_move"
        if self.standing == "conscious" and self.scar_rolls_owed:
            return "scar_roll"
        return "armor" if self.waiting else ""

    @property
    def splits(self) -> range:
        """The amounts of HP that a Risk It All might sensibly clear, leaving out those that only waste."""
        most = min(self.to_split, self.hp_marked)
        return range(most, min(most, max(1, self.to_split - self.stress_marked)) - 1, -1)

    @property
    def rested(self) -> bool:
        return len(self.rest_moves) >= REST_MOVES

    @property
    def gate_days(self) -> int:
        return self.level

    @property
    def tier(self) -> int:
        return 1 + sum(self.level >= first for first in (2, 5, 8))

    @property
    def hope_max(self) -> int:
        return MOST_HOPE - len(self.scars)

    @cached_property
    def armor(self) -> Armor | None:
        return next((armor for armor in self.armors if armor.id == self.worn), None)

    @property
    def all_features(self) -> tuple[Feature, ...]:
        return self.features + armor.features if (armor := self.armor) else self.features

    def bonus(self, stat: Effect) -> int:
        assert stat in STATS
        return sum(f.amount for f in self.all_features if f.effect == stat and (f.active or not f.optional))

    @property
    def evasion(self) -> int:
        return self.base_evasion + self.bonus("evasion")

    @property
    def defence(self) -> int:
        return self.evasion

    @property
    def base_thresholds(self) -> tuple[int, ...]:
        """With level, before features."""
        if armor := self.armor:
            return armor.major + self.level, (armor.severe or 0) + self.level
        return self.level, 2 * self.level

    @cached_property
    def thresholds(self) -> tuple[int, ...]:
        bonus = self.bonus("thresholds")
        if (spent := self.bonus("thresholds_when_spent")) and self.armor_score and not self.slots_free:
            bonus += spent
        return tuple(max(1, threshold + bonus) for threshold in self.base_thresholds)

    @cached_property
    def armor_score(self) -> int:
        own = armor.score if (armor := self.armor) else 0
        return max(0, min(MOST, own + self.armor_bonus + self.bonus("armor_score")))

    @cached_property
    def _slots(self) -> tuple[int, int, int, int]:
        """Size and marks of the worn armor's slots, then of the bonus slots."""
        armor, score = self.armor, self.armor_score
        own = min(armor.score, score) if armor else 0
        return own, min(armor.marked, own) if armor else 0, score - own, min(self.bonus_marked, score - own)

    @property
    def slots_marked(self) -> int:
        _, marked, _, bonus_marked = self._slots
        return marked + bonus_marked

    @property
    def slots_free(self) -> int:
        own, marked, bonus, bonus_marked = self._slots
        return own - marked + bonus - bonus_marked

    def slots_changed(self, by: int) -> Self:
        """Mark slots, or with a negative number repair them. The worn armor's go first."""
        own, marked, bonus, bonus_marked = self._slots
        on_armor = max(0, min(own, marked + by))
        on_bonus = max(0, min(bonus, bonus_marked + by - (on_armor - marked)))
        sheet = self if on_bonus == bonus_marked else replace(self, bonus_marked=on_bonus)
        armor = self.armor
        return sheet.with_armor(replace(armor, marked=on_armor)) if armor and on_armor != marked else sheet

    def with_armor(self, armor: Armor) -> Self:
        return replace(self, armors=tuple(armor if own.id == armor.id else own for own in self.armors))

    def hopeful(self, by: int) -> Self:
        return replace(self, hope=max(0, min(self.hope_max, self.hope + by)))

    def travelling(self) -> Self:
        return replace(self, waiting=(), asked_by=(), rest_moves=(), fell=0)

    def long_rested(self) -> Self:
        return self.healed(hp=1) if self.standing == "unconscious" and not self.hp_left else self

    def killed(self) -> Self:
        return replace(self, standing="dead", hp_marked=self.hp, to_split=0, scar_rolls_owed=0)

    def restored(self) -> Self:
        return replace(self.healed(self.hp, self.stress), standing="conscious", to_split=0)

    def facts(self) -> dict[str, Any]:
        worked_out = ("evasion", "armor_score", "slots_marked", "hope_max")
        return super().facts() | {name: getattr(self, name) for name in worked_out}
