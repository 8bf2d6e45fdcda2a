"""The part of a hero's sheet that follows from level and gear: thresholds, Armor Slots and features."""

from functools import cached_property
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.fields import UNSPOKEN, Label, tally
from combat.rules.thresholds.data.effects import Effect
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.sheets.body import MOST, Body, Change, refitted
from combat.rules.thresholds.sheets.gear import MOST_WEAPONS, Armor, Slots, Weapon

TOP_LEVEL = 10
Level = Annotated[int, Meta(ge=1, le=TOP_LEVEL)]


class Outfitted(Body, frozen=True, kw_only=True, dict=True):
    """Every screen asks for the same worked-out numbers, so the dearer ones are kept."""

    armor_needs: ClassVar[tuple[str, ...]] = ("major", "severe", "score")

    level: Level = 1
    armors: Annotated[tuple[Armor, ...], Meta(max_length=MOST)] = ()
    worn: Annotated[Label, UNSPOKEN] = ""
    # Slots from a shield or the like, which keep their own marks as each armor does.
    armor_bonus: Slots = 0
    bonus_marked: Annotated[int, tally(most=MOST), Meta(title="bonus slots marked")] = 0
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_WEAPONS)] = ()

    @property
    def tier(self) -> int:
        return 1 + sum(self.level >= first for first in (2, 5, 8))

    @cached_property
    def armor(self) -> Armor | None:
        return next((armor for armor in self.armors if armor.id == self.worn), None)

    @cached_property
    def all_features(self) -> tuple[Feature, ...]:
        gear = (self.armor, *(weapon for weapon in self.weapons if not (weapon.stowed or self.shape)))
        present = ("", self.shape.name) if self.shape else ("",)
        own = (feature for feature in self.features if feature.within in present)
        return (*own, *(feature for piece in gear if piece for feature in piece.features))

    @cached_property
    def shape(self) -> Feature | None:
        """The form that they have taken, if any."""
        return next((feature for feature in self.features if feature.active and feature.move.form), None)

    @property
    def protection(self) -> Armor | None:
        """What gives the base thresholds: a feature that states its own, or else the armor."""
        for feature, mechanism in self.working:
            if mechanism.effect == "bases" and mechanism.bases:
                major, severe = mechanism.bases[: self.tier][-1]
                return Armor(name=feature.name, major=major, severe=severe, score=0)
        return self.armor

    @property
    def ids(self) -> list[str]:
        return [*super().ids, *(armor.id for armor in self.armors), *(own.id for own in self.weapons)]

    @property
    def every_feature(self) -> tuple[Feature, ...]:
        gear: tuple[Armor | Weapon, ...] = (*self.armors, *self.weapons)
        return (*self.features, *(feature for piece in gear for feature in piece.features))

    def with_features(self, change: Change) -> Self:
        sheet = super().with_features(change)
        armors = tuple(refitted(armor, change) for armor in self.armors)
        weapons = tuple(refitted(weapon, change) for weapon in self.weapons)
        return (
            sheet
            if (armors, weapons) == (self.armors, self.weapons)
            else replace(sheet, armors=armors, weapons=weapons)
        )

    def _elsewhere(self, weapon: Weapon | None) -> set[str]:
        """The ids of every other weapon's features."""
        return {f.id for other in self.weapons if other is not weapon for f in other.features}

    def features_with(self, weapon: Weapon | None) -> list[Feature]:
        """Those that bear on a roll made with this weapon, or with none. Another weapon's do not."""
        elsewhere = self._elsewhere(weapon)
        return [feature for feature in self.all_features if feature.id not in elsewhere]

    def bonus_with(self, stat: Effect, weapon: Weapon | None, types: tuple[str, ...] = ()) -> int:
        """To one attack or its damage. What a weapon adds, it adds only to its own."""
        own = [
            used for used in self.working if used.mechanism.effect == stat and used.mechanism.covers(types)
        ]
        if not (weapon and weapon.range == "Melee"):
            own = [used for used in own if used.mechanism.needs != "melee"]
        elsewhere = self._elsewhere(weapon) if own else ()
        return sum(self.amount(used) for used in own if used.feature.id not in elsewhere)

    @property
    def base_thresholds(self) -> tuple[int, ...]:
        """With level, before any bonus."""
        if armor := self.protection:
            return armor.major + self.level, (armor.severe or 0) + self.level
        return self.level, 2 * self.level

    @cached_property
    def thresholds(self) -> tuple[int, ...]:
        bonus = self.modifier("thresholds")
        if (spent := self.modifier("thresholds_when_spent")) and self.armor_score and not self.slots_free:
            bonus += spent
        *minor, major, severe = (threshold + bonus for threshold in self.base_thresholds)
        major += self.modifier("major_threshold")
        return tuple(
            max(1, threshold)
            for threshold in (*minor, major, max(major, severe + self.modifier("severe_threshold")))
        )

    @cached_property
    def armor_score(self) -> int:
        own = armor.score if (armor := self.armor) else 0
        return max(0, min(MOST, own + self.armor_bonus + self.modifier("armor_score")))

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
