"""What a file can describe, in terms that belong to no one rulebook."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

DamageType = Literal["physical", "magic"]
Form = Literal["", "action", "reaction", "passive"]


class Kind(StrEnum):
    FOE = "foe"
    ARMOR = "armor"
    CLASS = "class"
    CHARACTER = "character"
    PLACE = "place"
    WEAPON = "weapon"
    CARD = "card"


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a file states outright of a feature's move, as Foundry's do."""

    name: str = ""
    costs: dict[str, int] = {}
    uses: int = 0
    per: str = ""
    range: str = ""
    attack: bool = False
    edge: str = ""
    # The reaction roll, and whether a success takes "half" the damage or "all".
    reaction: bool = False
    trait: str = ""
    difficulty: int = 0
    on_success: str = ""
    damage: str = ""
    scale: str = ""
    types: tuple[DamageType, ...] = ()
    direct: bool = False
    # What its targets mark or lose, by track.
    marks: dict[str, str] = {}
    conditions: tuple[str, ...] = ()

    @property
    def aimed(self) -> bool:
        return bool(self.attack or self.reaction or self.damage or self.marks or self.conditions)


class FeatureText(Struct, frozen=True):
    name: str
    text: str = ""
    form: Form = ""
    # When a subclass gives it: Foundation, Specialization or Mastery.
    stage: str = ""
    actions: tuple[Action, ...] = ()


class Experience(Struct, frozen=True):
    name: str
    bonus: int


class Truth(Struct, frozen=True):
    name: str
    links: int


class Attack(Struct, frozen=True, omit_defaults=True):
    """`bonus` is signed dice text (`+3`, `+2d4`) and `damage` unsigned (`2d6+1`, `4`)."""

    name: str = ""
    bonus: str = ""
    damage: str = ""
    types: tuple[DamageType, ...] = ()
    direct: bool = False
    range: str = ""
    # Of a hero's weapon.
    trait: str = ""
    features: tuple[FeatureText, ...] = ()


class WornArmor(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    base_thresholds: tuple[int, ...] = ()
    score: int | None = None
    features: tuple[FeatureText, ...] = ()


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One row of a file. `None` and empty values mean that the file does not say.

    `thresholds` is (), (Major,), (Major, Severe) or (Minor, Major, Severe). An armor's are base numbers.
    A foe's and a character's are final, with the level already added; the base ones are in `armor`.
    """

    kind: Kind
    name: str
    thresholds: tuple[int, ...]
    hp: int | None = None
    level: int | None = None
    armor_rating: int | None = None
    stress: int | None = None
    evasion: int | None = None
    # Whether features, such as an armor's weight, have yet to be added to `evasion`.
    evasion_is_base: bool = False
    difficulty: int | None = None
    tier: int | None = None
    armor_score: int | None = None
    marked_hp: int | None = None
    marked_stress: int | None = None
    marked_slots: int | None = None
    hope: int | None = None
    scar_count: int | None = None
    armor: WornArmor | None = None
    attack: Attack | None = None
    # A foe's or a place's type, a card's domain, or how a weapon is held.
    role: str = ""
    class_name: str = ""
    traits: dict[str, int] = {}
    spellcast: str = ""
    proficiency: int | None = None
    experiences: tuple[Experience, ...] = ()
    weapons: tuple[Attack, ...] = ()
    minion: int | None = None
    horde_damage: str = ""
    deity: str = ""
    undead: bool | None = None
    state: str = ""
    soul_marks: int | None = None
    player: str = ""
    team: str = ""
    truths: tuple[Truth, ...] = ()
    # Each with its ranks.
    skills: dict[str, int] = {}
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    notes: str = ""
    features: tuple[FeatureText, ...] = ()
    # What the file's own program would add to these numbers.
    bonuses: tuple[FeatureText, ...] = ()
