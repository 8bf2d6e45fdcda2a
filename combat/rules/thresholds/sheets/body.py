"""What heroes and foes have in common."""

from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.fields import Name, tally
from combat.rules.records import Sheet
from combat.rules.thresholds.features import Feature
from combat.rules.thresholds.terms import DamageType, Scale
from combat.rules.thresholds.traits import Experience, Experiences
from combat.rules.vitality import Vitality

MOST = 12
MOST_FEATURES = 60
Boxes = Annotated[int, Meta(ge=1, le=MOST)]
Stat = Annotated[int, Meta(ge=0, le=99)]
Threshold = Annotated[int, Meta(ge=0, le=999)]
Defences = Annotated[tuple[DamageType, ...], Meta(max_length=2)]
Features = Annotated[tuple[Feature, ...], Meta(max_length=MOST_FEATURES)]


class Body(Sheet, frozen=True, kw_only=True, tag_field="sheet"):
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
        return 0 < self.stress <= self.stress_marked

    @property
    def vulnerable(self) -> bool:
        return self.overwhelmed or "Vulnerable" in self.conditions

    @property
    def shown_conditions(self) -> list[str]:
        return list(dict.fromkeys((*self.conditions, "Vulnerable") if self.overwhelmed else self.conditions))

    @property
    def all_features(self) -> tuple[Feature, ...]:
        return self.features

    def amount_of(self, scale: Scale) -> int:
        """The number on the sheet that an amount is multiplied by."""
        return 1

    def experience(self, name: str) -> Experience | None:
        return next((own for own in self.experiences if own.name.casefold() == name.casefold()), None)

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
