"""What a hero may do about a waiting hit: spend slots, or pay for a feature first. And what an ally may."""

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.receipts import counted
from combat.rules.thresholds.data.effects import DODGES
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.harm.damage import Blow, Outcome
from combat.rules.thresholds.playing import paying
from combat.rules.thresholds.sheets import Hero, Hit
from combat.rules.thresholds.sheets.working import Working

_SUBTRACTS = ("subtract", "subtract_die", "subtract_stored", "subtract_score", "halve")
_RESCUES = {
    "take_hit": "Step in",
    "negate": "Stop it",
    "reroll": "Force a reroll",
    "subtract_stored": "Spend a die",
}


def tag(feature: Feature, helper: str = "") -> str:
    """How a hit remembers that a feature was used against it. Two allies' features may share an id."""
    return f"{helper}:{feature.id}"[-60:] if helper else feature.id


def _worth_spending(faces: tuple[int, ...], blow: Blow[Hero]) -> int:
    """The lowest stored die that does as much as the highest would; if none is enough alone, the highest."""
    severities = {face: blow.severity_of(blow.number - face) for face in sorted(faces)}
    best = min(severities, key=severities.__getitem__)
    return best if severities[best] < blow.severity else max(faces)


def best_roll(used: Working, blow: Blow[Hero]) -> int:
    """The most that its dice can do."""
    feature, mechanism = used
    if mechanism.effect == "subtract_stored":
        return _worth_spending(feature.dice, blow)
    if mechanism.effect == "step_down_dice":
        return blow.stepped
    return mechanism.amount * mechanism.dice if mechanism.effect.endswith("_die") else 1


def after_paying(owner: Hero, used: Working, rolled: int, *, counted: bool) -> Hero:
    """Less its price, and less the stored die that showed `rolled`."""
    feature, mechanism = used
    owner = paying.paid(owner, feature, mechanism.cost, counted=counted)
    return paying.less_die(owner, feature, rolled) if mechanism.effect == "subtract_stored" else owner


def changed_by(hit: Hit, owner: Hero, used: Working, rolled: int, helper: str = "") -> Hit:
    """The hit once a mechanism has met it. `rolled` is what its dice came to, or 0 if they failed."""
    feature, mechanism = used
    effect, amount = mechanism.effect, owner.amount(used)
    if mechanism.on_six and not rolled:
        return hit
    if not mechanism.repeats:
        hit = replace(hit, using=(*hit.using, tag(feature, helper)))
    match effect:
        case "subtract_die" if mechanism.returns and hit.by:
            return replace(hit, less=hit.less + rolled, returned=hit.returned + rolled)
        case "negate" if mechanism.returns and hit.by:
            return replace(hit, avoided=True, returned=hit.damage)
        case "subtract_die" | "subtract_stored":
            return replace(hit, less=hit.less + rolled)
        case "subtract" if helper or mechanism.repeats:
            return replace(hit, less=hit.less + max(0, amount))
        case "step_down" if helper or mechanism.repeats:
            return replace(hit, eased=min(9, hit.eased + max(0, amount)))
        case "step_down_dice":
            return replace(hit, eased=min(9, hit.eased + rolled))
        case "dodge" | "dodge_die":
            return replace(hit, dodged=hit.dodged + max(0, rolled if effect == "dodge_die" else amount))
        case "negate" | "reroll":
            return replace(hit, avoided=bool(rolled))
        case "regain_die":
            return replace(hit, regains=rolled)
    return hit


def _fits(blow: Blow[Hero], owner: Hero, used: Working, helper: str = "") -> bool:
    feature, mechanism = used
    hit, effect = blow.hit, mechanism.effect
    return (
        blow.number > 0
        and tag(feature, helper) not in hit.using
        and mechanism.covers(hit.types)
        and mechanism.meets(blow.severity)
        and blow.sheet.meets(mechanism)
        and (effect not in DODGES or hit.roll > 0)
        # The attack is rolled again with its maker's bonus.
        and (effect != "reroll" or bool(hit.by))
        and (effect != "subtract_stored" or bool(feature.dice))
        and not paying.obstacle(owner, feature, mechanism.cost, counted=bool(mechanism.counted))
    )


def _at_best(blow: Blow[Hero], used: Working) -> Blow[Hero]:
    rolled, counted = best_roll(used, blow), used.mechanism.counted in ("always", "on_highest")
    hit = changed_by(blow.hit, blow.sheet, used, rolled)
    return Blow(after_paying(blow.sheet, used, rolled, counted=counted), hit, blow.massive)


def _harm(outcome: Outcome[Hero]) -> tuple[int, int, int]:
    """To compare ways of taking one hit. Less is better."""
    return outcome.sheet.hp_marked, outcome.sheet.stress_marked, outcome.sheet.slots_marked


def _hp(outcome: Outcome[Hero]) -> str:
    return f"{outcome.hp or 'no'} HP"


class Offer(Struct, frozen=True):
    """A feature worth using, with the ways to take the hit afterwards; for a die, at its best."""

    used: Working
    outcomes: list[Outcome[Hero]]

    @property
    def feature(self) -> Feature:
        return self.used.feature

    @property
    def free(self) -> bool:
        feature, mechanism = self.used
        return not (mechanism.cost or mechanism.counted or feature.move.lent or feature.gift or feature.dice)

    @property
    def title(self) -> str:
        mechanism = self.used.mechanism
        chancy = mechanism.rolls and mechanism.effect != "regain_die"
        return f"Use {self.feature.name}: {'at best' if chancy else 'take'} {_hp(self.outcomes[0])}"

    @property
    def words(self) -> str:
        feature, mechanism = self.used
        left = f", {counted(feature.uses_left or 0, 'use')} left" if mechanism.counted == "always" else ""
        words = f"{mechanism}{left}"
        return words[0].upper() + words[1:]


class Choices:
    def __init__(self, blow: Blow[Hero]) -> None:
        self.blow = blow
        self.outcomes = blow.outcomes()
        hero, self.offers = blow.sheet, list[Offer]()
        # One feature is offered once, for the first of its mechanisms that fits.
        fitting = {used.feature.id: used for used in reversed(hero.optional) if _fits(blow, hero, used)}
        for used in reversed(fitting.values()):
            offer = Offer(used, _at_best(blow, used).outcomes())
            if self._helps(offer) or self._helps_with(used, [*fitting.values()]):
                self.offers.append(offer)

    def _helps(self, offer: Offer) -> bool:
        if offer.used.mechanism.returns and self.blow.hit.by:
            return True
        if offer.used.mechanism.effect in ("last_slot_free", "slot_free"):
            last = self.outcomes[-1]
            return bool(last.slots) and _at_best(self.blow, offer.used).keeping_dice(last.slots) > 0
        pairs = zip(offer.outcomes, self.outcomes, strict=False)
        lighter = self.blow.light and not _at_best(self.blow, offer.used).number
        return (
            lighter
            or offer.outcomes[-1].hp < self.outcomes[-1].hp
            or any(new.hp < old.hp for new, old in pairs)
        )

    def _helps_with(self, used: Working, fitting: list[Working]) -> bool:
        """Several reductions, or several dodges, may do what none of them does alone."""
        blow, hero, hit = self.blow, self.blow.sheet, self.blow.hit
        family = next((kinds for kinds in (_SUBTRACTS, DODGES[:2]) if used.mechanism.effect in kinds), ())
        for other in fitting:
            if other.mechanism.effect in family:
                for roll in _every_roll(other, blow):
                    hit = changed_by(hit, hero, other, roll)
        together = Blow(hero, hit, blow.massive)
        return together.stepped < blow.stepped or not together.number

    @property
    def real(self) -> bool:
        return len(self.outcomes) > 1 or bool(self.offers) or self.may_return

    @property
    def may_return(self) -> bool:
        """Whether to ask if damage goes back. It needs the attacker to be near, and Scathe has no map."""
        return bool(self.blow.hit.returned) and not self.blow.hit.avoided

    @property
    def best(self) -> Outcome[Hero] | Offer:
        """What to highlight: anything free that helps, else one slot, unless that is no better than none."""
        if free := [offer for offer in self.offers if offer.free]:
            return min(free, key=lambda offer: _harm(offer.outcomes[0]))
        plain, *armored = self.outcomes
        return armored[0] if armored and armored[0].hp < plain.hp else plain

    @property
    def takes_dice(self) -> bool:
        rolls = any(offer.used.mechanism.rolls for offer in self.offers)
        return rolls or self.blow.may_keep_slot(self.outcomes[-1].slots)

    @property
    def reminders(self) -> list[Feature]:
        """Features about being hit that Scathe cannot play, and that could matter to this one."""
        hit, severity = self.blow.hit, self.blow.severity
        return [f for f in self.blow.sheet.all_features if f.reminds(hit.types, severity) and not f.spent]


def _every_roll(used: Working, blow: Blow[Hero]) -> tuple[int, ...]:
    """The best that it can roll, as many times as it can be paid for."""
    feature, mechanism = used
    if mechanism.effect == "subtract_stored":
        return feature.dice
    times = max(1, feature.tokens) if mechanism.repeats and mechanism.cost.tokens else 1
    return (best_roll(used, blow),) * times


def choices(hero: Hero, massive: bool) -> Choices:
    """For the first of the hero's waiting hits."""
    return Choices(Blow(hero, hero.waiting[0], massive))


def taken_over(hero: Hero, hit: Hit, massive: bool) -> Outcome[Hero]:
    return Blow(hero, hit.afresh(), massive).outcome()


class Rescue(Struct, frozen=True):
    """What a hero can do for an ally whose hit waits."""

    used: Working
    title: str
    outcome: str

    @property
    def feature(self) -> Feature:
        return self.used.feature


def rescues_from(helper: Hero, blow: Blow[Hero]) -> list[Rescue]:
    if not helper.rescuing or helper.status != "conscious":
        return []
    offered = {}
    for used in reversed(helper.rescuing):
        feature, mechanism = used
        # A hit that one ally has stepped in front of is not passed on again.
        if not _fits(blow, helper, used, feature.name) or (
            mechanism.effect == "take_hit" and blow.hit.shielded
        ):
            continue
        pays = f" Costs {mechanism.cost}." if mechanism.cost else ""
        if mechanism.effect == "take_hit":
            taken = taken_over(helper, blow.hit, blow.massive)
            last = "" if taken.sheet.hp_left else ", your last,"
            outcome = f"You take it instead: {_hp(taken)}{last} before armor."
        else:
            hit = blow.hit
            for roll in _every_roll(used, blow):
                hit = changed_by(hit, helper, used, roll, feature.name)
            after = Blow(blow.sheet, hit, blow.massive)
            if after.stepped >= blow.stepped and after.number:
                continue
            chancy = mechanism.rolls or len(feature.dice) > 1
            outcome = (
                f"{'At best' if chancy else 'They take'} {_hp(after.outcome())}, not {blow.outcome().hp}."
            )
        offered[feature.id] = Rescue(used, _RESCUES.get(mechanism.effect, "Soften it"), outcome + pays)
    return [*reversed(offered.values())]


def rescues(helper: Hero, ally: Hero, massive: bool) -> list[Rescue]:
    """For the first of the ally's waiting hits."""
    waits = helper.rescuing and helper is not ally and ally.prompt == "armor"
    return rescues_from(helper, Blow(ally, ally.waiting[0], massive)) if waits else []
