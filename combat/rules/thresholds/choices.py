"""What a hero may do about a waiting hit: spend slots, or pay for a feature first."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.refusal import Refusal
from combat.rules.thresholds.damage import Blow, Outcome
from combat.rules.thresholds.features import Feature
from combat.rules.thresholds.sheets import Hero, Hit


def with_features(hero: Hero, change: Callable[[Feature], Feature | None]) -> Hero:
    """Change each feature, on the sheet and on every armor. One changed to None is gone."""

    def changed(features: tuple[Feature, ...]) -> tuple[Feature, ...]:
        return tuple(filter(None, map(change, features)))

    armors = tuple(replace(armor, features=changed(armor.features)) for armor in hero.armors)
    return replace(hero, features=changed(hero.features), armors=armors)


def obstacle(hero: Hero, feature: Feature) -> str:
    """Why a feature cannot be used now, if it cannot."""
    if feature.spent:
        return f"{feature.name} is used up until a {feature.per} rest."
    if hero.hope < feature.hope or hero.stress - hero.stress_marked < feature.stress:
        return f"{feature.name} costs {feature.price}, which cannot be paid in full."
    return ""


def paid(hero: Hero, feature: Feature) -> Hero:
    if reason := obstacle(hero, feature):
        raise Refusal(reason)
    hero = hero.stressed(feature.stress).hopeful(-feature.hope)
    used = replace(feature, used=feature.used + bool(feature.uses))
    return with_features(hero, lambda own: used if own.id == feature.id else own)


def using(blow: Blow[Hero], feature: Feature, die: int) -> Blow[Hero]:
    """The same hit once a feature is paid for. `die` counts if the feature subtracts one."""
    less = blow.hit.less + (die if feature.effect == "subtract_die" else 0)
    hit = replace(blow.hit, using=(*blow.hit.using, feature.id), less=less)
    return Blow(paid(blow.sheet, feature), hit, blow.massive)


class Offer(Struct, frozen=True):
    """A feature worth using, with the ways to take the hit afterwards; for a die, at its best."""

    feature: Feature
    outcomes: list[Outcome[Hero]]


class Choices:
    def __init__(self, blow: Blow[Hero]) -> None:
        self.blow = blow
        self.outcomes = blow.outcomes()
        offers = [
            Offer(feature, using(blow, feature, feature.amount).outcomes())
            for feature in blow.sheet.all_features
            if feature.on_hits and feature.optional and feature.id not in blow.hit.using
            if self._fits(feature) and not obstacle(blow.sheet, feature)
        ]
        self.offers = [offer for offer in offers if self._helps(offer)]

    def _fits(self, feature: Feature) -> bool:
        return feature.covers(self.blow.hit.types) and feature.meets(self.blow.severity)

    def _helps(self, offer: Offer) -> bool:
        blow, effect = self.blow, offer.feature.effect
        if effect == "last_slot_free":
            return len(self.outcomes) > 1 and self.outcomes[-1].sheet.slots_free == 0
        if effect.startswith("subtract"):
            # Two reductions may cross a threshold that neither crosses alone.
            return blow.number > 0
        pairs = zip(offer.outcomes, self.outcomes, strict=False)
        return offer.outcomes[-1].hp < self.outcomes[-1].hp or any(new.hp < old.hp for new, old in pairs)

    @property
    def real(self) -> bool:
        return len(self.outcomes) > 1 or bool(self.offers)

    @property
    def takes_dice(self) -> bool:
        subtracts = any(offer.feature.effect == "subtract_die" for offer in self.offers)
        return subtracts or self.blow.may_keep_slot(self.outcomes[-1].slots)

    @property
    def reminders(self) -> list[Feature]:
        return [f for f in self.blow.sheet.all_features if f.effect == "remind" and self._fits(f)]


def choices(hero: Hero, massive: bool) -> Choices:
    """For the first of the hero's waiting hits."""
    return Choices(Blow(hero, hero.waiting[0], massive))


def taken_over(hero: Hero, hit: Hit, massive: bool) -> Outcome[Hero]:
    return Blow(hero, hit.afresh(), massive).outcome()
