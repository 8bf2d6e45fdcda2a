"""What a hit does to a sheet. An option, a preview and the result are all worked out here."""

from msgspec import Struct

from combat.rules.chains.scale import Step
from combat.rules.chains.sheets import DIVINE, MOST_LINKS, Body, Chain, Hit
from combat.rules.receipts import counted


class Outcome(Struct, frozen=True):
    sheet: Body
    # The truth as the hit leaves it, if one takes the hit.
    truth: Chain | None = None
    strain: int = 0
    injury: int = 0

    @property
    def words(self) -> str:
        """What becomes of the truth."""
        if self.truth and not self.truth.broken:
            return f"holds, with {counted(self.truth.free, 'link')} left"
        return f"breaks, and leaves an injury of {counted(self.injury, 'link')}" if self.injury else "breaks"


class Blow:
    """A hit against a sheet as it now stands."""

    def __init__(self, sheet: Body, hit: Hit) -> None:
        self.sheet, self.hit = sheet, hit
        self.step = sheet.step(hit.type) if hit.damage and hit.type != DIVINE else Step.NORMAL
        # A resistance takes 1 off. One vulnerability adds 1, and so do two.
        self.damage = 0 if self.step is Step.IMMUNE else hit.damage + min(self.step, 1)

    @property
    def ruinous(self) -> bool:
        return self.step is Step.RUINOUS

    @property
    def stopped(self) -> int:
        return max(0, self.hit.damage - self.damage)

    @property
    def sums(self) -> str:
        """Such as "2 salt, +1 vulnerable: 3"."""
        dealt = f"{self.hit.damage} {self.hit.type}"
        if self.step is Step.IMMUNE:
            return f"{dealt}, immune"
        change = f"{'+' if self.step > 0 else '−'}1 {self.step.name.lower()}"
        return f"{dealt}, {change}: {self.damage}" if self.step else dealt

    def on(self, truth: Chain | None) -> Outcome:
        """One chain takes it all. What its free links cannot hold is an injury."""
        sheet, strain = self.sheet, 0
        if truth:
            strain = truth.free if self.ruinous else min(self.damage, truth.free)
            truth = truth.strained(strain)
            sheet = sheet.with_chain(truth)
        injury = min(MOST_LINKS, max(0, self.damage - strain))
        sheet = sheet.with_injury(self.hit.type.capitalize(), injury) if injury else sheet
        return Outcome(sheet, truth, strain, injury)

    @property
    def outcomes(self) -> list[Outcome]:
        """Every way to take it, the gentlest first. With only one, there is nothing to ask."""
        truths = self.sheet.unbroken if self.damage else []
        options = [self.on(truth) for truth in truths] or [self.on(None)]
        return sorted(options, key=lambda one: (one.injury, bool(one.truth and one.truth.broken)))
