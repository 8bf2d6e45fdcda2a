"""The library's armor, weapons, classes and cards, which players may pick from."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.fields import Label
from combat.rules.library import Saved
from combat.rules.records import Character
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.terms import Trait
from combat.rules.thresholds.sheets import Armor, Hero, Weapon
from combat.rules.thresholds.sheets.body import Boxes, Features, Stat
from combat.rules.thresholds.sheets.foe import Tier

CardLevel = Annotated[int, Meta(ge=0, le=10)]
# The id of the one armor or weapon that an entry's figure holds.
HELD = "held"


class Pickable(Saved, frozen=True, kw_only=True):
    public = True

    def _hero(self, **fields: Any) -> Character[Hero]:
        return Character(key=self.key, name=self.name, sheet=Hero(**fields))


class SavedArmor(Pickable, frozen=True, kw_only=True):
    kind = "armor"
    noun = "armor"
    nouns = "armor"

    armor: Armor
    tier: Tier = 0

    @property
    def rank(self) -> tuple[int, str]:
        return self.tier, ""

    @property
    def figure(self) -> Character[Hero]:
        return self._hero(
            armors=(replace(self.armor, id=HELD, features=()),), worn=HELD, features=self.armor.features
        )

    def shaped(self, figure: Character[Hero]) -> Self:
        armor = replace(figure.sheet.armor or self.armor, name=figure.name, features=figure.sheet.features)
        return replace(self, name=figure.name, armor=replace(armor, id="", marked=0))

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(key="", name=name, armor=Armor(name=name, major=6, severe=12, score=3))


class SavedWeapon(Pickable, frozen=True, kw_only=True):
    kind = "weapon"
    noun = "weapon"
    nouns = "weapons"

    weapon: Weapon
    tier: Tier = 0
    # Such as "Primary, Two-Handed".
    role: Label = ""

    @property
    def rank(self) -> tuple[int, str]:
        return self.tier, self.role

    @property
    def figure(self) -> Character[Hero]:
        return self._hero(
            weapons=(replace(self.weapon, id=HELD, features=()),), features=self.weapon.features
        )

    def shaped(self, figure: Character[Hero]) -> Self:
        weapon = replace(
            (*figure.sheet.weapons, self.weapon)[0], name=figure.name, features=figure.sheet.features
        )
        return replace(self, name=figure.name, weapon=replace(weapon, id="", stowed=False))

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(key="", name=name, weapon=Weapon(name=name, range="Melee"))


class SavedClass(Pickable, frozen=True, kw_only=True):
    kind = "class"
    noun = "class"
    nouns = "classes"

    hp: Boxes
    evasion: Stat
    stress: Boxes = 6
    features: Features = ()

    @property
    def figure(self) -> Character[Hero]:
        return self._hero(hp=self.hp, base_evasion=self.evasion, stress=self.stress, features=self.features)

    def shaped(self, figure: Character[Hero]) -> Self:
        new = figure.sheet
        return replace(
            self,
            name=figure.name,
            hp=new.hp,
            evasion=new.base_evasion,
            stress=new.stress,
            features=new.features,
        )

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(key="", name=name, hp=6, evasion=10)


class SavedCard(Pickable, frozen=True, kw_only=True):
    """Any features that a hero can pick up: a domain card, an ancestry, a community or a subclass."""

    kind = "card"
    noun = "card"
    nouns = "cards"

    # Its domain, or what else it is.
    role: Label = ""
    level: CardLevel = 0
    features: Features = ()
    # Of a subclass: the stage at which each feature is earned, by the feature's name.
    stages: Annotated[dict[Label, Label], Meta(max_length=60)] = {}
    # Of a subclass: the trait that it casts with.
    spellcast: Trait | Literal[""] = ""

    @property
    def rank(self) -> tuple[int, str]:
        return Hero(level=self.level).tier if self.level else 0, self.role

    @property
    def first_features(self) -> tuple[Feature, ...]:
        """Those that come with the card, and need no later stage."""
        return tuple(f for f in self.features if self.stage_of(f) in ("", "Foundation"))

    def stage_of(self, feature: Feature) -> str:
        """One that was split from a list, as "Gift: Wings" is, has the stage of the whole."""
        return self.stages.get(feature.name) or self.stages.get(feature.name.partition(": ")[0], "")

    @property
    def figure(self) -> Character[Hero]:
        return self._hero(features=self.features)

    def shaped(self, figure: Character[Hero]) -> Self:
        return replace(self, name=figure.name, features=figure.sheet.features)
