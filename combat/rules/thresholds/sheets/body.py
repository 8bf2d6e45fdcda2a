"""What heroes and foes have in common."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.fields import UNSPOKEN, Name, tally
from combat.rules.records import Sheet
from combat.rules.thresholds.data.effects import STATS, Effect, Mechanism
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.terms import DamageType, Scale
from combat.rules.thresholds.data.traits import Experience, Experiences
from combat.rules.thresholds.sheets.lasting import Lasting
from combat.rules.thresholds.sheets.working import Working
from combat.rules.vitality import Vitality

MOST = 12
MOST_FEATURES = 60
Boxes = Annotated[int, Meta(ge=1, le=MOST)]
Stat = Annotated[int, Meta(ge=0, le=99)]
Threshold = Annotated[int, Meta(ge=0, le=999)]
Defences = Annotated[tuple[DamageType, ...], Meta(max_length=2)]
Features = Annotated[tuple[Feature, ...], Meta(max_length=MOST_FEATURES)]
Change = Callable[[Feature], Feature | None]
H = TypeVar("H")


def refitted(holder: H, change: Change) -> H:
    """Anything that has features, with each one changed. If none is, it is the very same thing."""
    was: tuple[Feature, ...] = holder.features  # type: ignore[attr-defined]
    now = tuple(filter(None, map(change, was)))
    return holder if now == was else replace(holder, features=now)  # type: ignore[type-var]


class Body(Sheet, frozen=True, kw_only=True, tag_field="sheet", dict=True):
    statuses = {
        **Sheet.statuses,
        "death_move": Vitality.CRITICAL,
        "blaze": Vitality.CRITICAL,
        "retired": Vitality.OUT,
        "out": Vitality.DOWN,
        "defeated": Vitality.OUT,
    }

    hp: Annotated[int, Meta(ge=1, le=99, title="HP")] = 6
    hp_marked: Annotated[int, tally(up_to="hp"), Meta(title="HP marked")] = 0
    stress: Annotated[Stat, Meta(title="Stress")] = 6
    stress_marked: Annotated[int, tally(up_to="stress"), Meta(title="Stress marked")] = 0
    resist: Defences = ()
    immune: Defences = ()
    conditions: Annotated[tuple[Name, ...], Meta(max_length=MOST)] = ()
    lasting: Annotated[tuple[Lasting, ...], Meta(max_length=MOST, title="conditions that end"), UNSPOKEN] = ()
    features: Features = ()
    experiences: Experiences = ()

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
        return 0 < self.stress <= self.stress_marked and not self.wards_off("Vulnerable")

    @property
    def vulnerable(self) -> bool:
        return self.overwhelmed or "Vulnerable" in self.conditions

    @property
    def shown_conditions(self) -> list[str]:
        return list(dict.fromkeys((*self.conditions, "Vulnerable") if self.overwhelmed else self.conditions))

    def ending_of(self, condition: str) -> str:
        """In words, if it will end by itself."""
        return " and ".join(
            dict.fromkeys(str(one.ending) for one in self.lasting if condition in one.conditions)
        )

    @property
    def all_features(self) -> tuple[Feature, ...]:
        return self.features

    @property
    def ids(self) -> list[str]:
        return [feature.id for feature in self.every_feature]

    @property
    def every_feature(self) -> tuple[Feature, ...]:
        """With those of gear that is not in use."""
        return self.features

    def fresh_number(self, seq: int) -> int:
        """To begin an id with. A sheet from another campaign may hold ids from past this entry."""
        return max([seq, *(int(found[0]) + 1 for own in self.ids if (found := re.match("[0-9]{1,15}", own)))])

    def with_features(self, change: Change) -> Self:
        """Change each feature, on the sheet and on all its gear. One changed to None is gone."""
        return refitted(self, change)

    @cached_property
    def states(self) -> tuple[Feature, ...]:
        return tuple(feature for feature in self.all_features if feature.active)

    @property
    def pools(self) -> list[Feature]:
        """Features with tokens or dice to spend, or to fill."""
        return [f for f in self.all_features if f.move.pool and (f.held or f.active or not f.move.state)]

    @cached_property
    def _present(self) -> tuple[Working, ...]:
        mechanisms = (Working(f, mechanism) for f in self.all_features for mechanism in f.move.mechanisms)
        return tuple(
            used
            for used in mechanisms
            if used.feature.active or not (used.mechanism.in_state or used.feature.move.tactics.softens)
        )

    @cached_property
    def working(self) -> tuple[Working, ...]:
        """The mechanisms that serve this sheet just now."""
        return tuple(u for u in self._present if u.mechanism.serves != "ally" and self.meets(u.mechanism))

    @property
    def optional(self) -> list[Working]:
        """Those that its owner is asked about on a hit."""
        return [used for used in self.working if used.mechanism.on_hits and used.mechanism.optional]

    @cached_property
    def rescuing(self) -> tuple[Working, ...]:
        return tuple(u for u in self._present if u.mechanism.serves != "self" and u.mechanism.on_hits)

    @cached_property
    def turns_on_hp(self) -> bool:
        """Whether a feature works only when few Hit Points are left."""
        return "low_hp" in [mechanism.needs for _, mechanism in self._present]

    def meets(self, mechanism: Mechanism) -> bool:
        """Whether the sheet is as the mechanism needs it to be."""
        return self.hp_left <= mechanism.needed if mechanism.needs == "low_hp" else not mechanism.needs

    def amount(self, used: Working) -> int:
        feature, mechanism = used
        # What others are worked out from cannot hang on them in turn.
        if not mechanism.scale or mechanism.effect in ("trait", "proficiency"):
            return mechanism.amount
        if mechanism.scale == "free_slots":
            times = 0 if mechanism.effect in STATS else self.slots_free
        else:
            times = feature.held if mechanism.scale == "count" else self.amount_of(mechanism.scale)
        return -(-mechanism.amount * times // 2) if mechanism.halved else mechanism.amount * times

    def modifier(self, stat: Effect) -> int:
        return sum(self.amount(used) for used in self.working if used.mechanism.effect == stat)

    def wards_off(self, condition: str) -> bool:
        warded = (
            name
            for _, mechanism in self.working
            if mechanism.effect == "ward"
            for name in mechanism.conditions
        )
        return condition.casefold() in map(str.casefold, warded)

    @property
    def slots_free(self) -> int:
        return 0

    def amount_of(self, scale: Scale) -> int:
        """The number on the sheet that an amount is multiplied by."""
        return 1

    def experience(self, name: str) -> Experience | None:
        return next((own for own in self.experiences if own.name.casefold() == name.casefold()), None)

    def likewise(self, **fields: Any) -> Self:
        """With fields changed that no cached property depends on, so none is worked out again."""
        sheet = replace(self, **fields)
        vars(sheet).update(vars(self))
        return sheet

    def at_hp(self, marked: int) -> Self:
        return replace(self, hp_marked=marked) if self.turns_on_hp else self.likewise(hp_marked=marked)

    def wounded(self, hp: int, severity: int = 0) -> Self:
        return self.at_hp(min(self.hp, self.hp_marked + hp))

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
