"""A hero's roll of the duality dice, and what an action roll sets off."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import countdowns
from combat.rules.receipts import listed
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.arms import experience
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.playing import misses, triggers
from combat.rules.thresholds.playing.spotlight import pass_turn
from combat.rules.thresholds.scene.companions import keeper
from combat.rules.thresholds.scene.fear import gain_fear
from combat.rules.thresholds.sheets import Body, Hero
from combat.rules.turn import Turn

Edge = Literal["", "advantage", "disadvantage"]
# What is added to a roll, each with the word for it.
Terms = list[tuple[int, str]]


def net_edge(edge: Edge, target: Body | None = None) -> int:
    """1, 0 or -1. Advantage and disadvantage cancel one for one, and neither stacks."""
    net = (edge == "advantage") - (edge == "disadvantage")
    if target:
        net += target.vulnerable - ("Hidden" in target.conditions)
    return max(-1, min(1, net))


def written(terms: Terms) -> str:
    return "".join(f" {'−' if n < 0 else '+'} {abs(n)} {word}".rstrip() for n, word in terms if n)


def experience_terms(character: Character[Body], names: Iterable[str]) -> Terms:
    return [(own.bonus, own.name) for own in dict.fromkeys(experience(character, name) for name in names)]


def _payer(turn: Turn, member: Character[Hero], amount: int, what: str) -> Character[Hero]:
    payer = keeper(turn, member)
    if amount > payer.sheet.hope:
        price = f"{what[:1].upper()}{what[1:]} costs {amount} Hope"
        raise Refusal(f"{price}, and {payer.name} holds only {payer.sheet.hope}.")
    return payer


def spend_hope(turn: Turn, member: Character[Hero], amount: int, what: str) -> None:
    payer = _payer(turn, member, amount, what)
    turn.say(payer, f"{impacts.shift_hope(turn, payer, -amount, 'spends')}. For {what}.")


def pay_experiences(turn: Turn, hero: Character[Hero], names: Iterable[str]) -> Terms:
    """Their price is told in the roll's sums, so that the roll is what a receipt opens with."""
    if terms := experience_terms(hero, names):
        payer = _payer(turn, hero, len(terms), " and ".join(name for _, name in terms))
        turn.write(payer, payer.sheet.hopeful(-len(terms)))
    return [(bonus, f"{name} (1 Hope)") for bonus, name in terms]


class Duality(Struct, frozen=True):
    hope: int
    fear: int
    terms: Terms
    # The d6 of advantage or disadvantage, rolled once for all the targets that call for it.
    extra: int = 0
    # In a tag team: whether it is being played for whoever rolled it, or for their partner.
    team: Literal["", "lead", "partner"] = ""
    # What the Hope Die showed, if that was low enough to roll again.
    first_hope: int = 0

    @property
    def critical(self) -> bool:
        return self.hope == self.fear

    @property
    def hopeful(self) -> bool:
        return self.hope >= self.fear

    def total(self, net: int) -> int:
        return self.hope + self.fear + sum(number for number, _ in self.terms) + net * self.extra

    def meets(self, difficulty: int, net: int) -> bool:
        return self.critical or self.total(net) >= difficulty

    def sums(self, net: int) -> str:
        edge = (net * self.extra, "advantage" if net > 0 else "disadvantage")
        again = f" (a {self.first_hope} rolled again)" if self.first_hope else ""
        return f"Hope {self.hope}{again} + Fear {self.fear}{written([*self.terms, edge])}"


def completed(turn: Turn, sheet: Body, roll: Duality, hope_die: int) -> Duality:
    """With each of its two dice that is 0 rolled."""
    # Whoever types real dice has already rolled a low one again.
    ours = not (roll.hope or turn.cup.typed)
    roll = replace(roll, hope=roll.hope or turn.cup.roll(hope_die), fear=roll.fear or turn.cup.roll(12))
    if ours and not roll.critical and any(roll.hope <= own.move.hope_rerolls for own in sheet.all_features):
        return replace(roll, hope=turn.cup.roll(hope_die), first_hope=roll.hope)
    return roll


def throw(turn: Turn, sheet: Body, terms: Terms, nets: Iterable[int], hope_die: int = 12) -> Duality:
    roll = completed(turn, sheet, Duality(0, 0, terms), hope_die)
    return replace(roll, extra=turn.cup.roll(6)) if any(nets) else roll


def throw_action(turn: Turn, who: str, terms: Terms, nets: Iterable[int], hope_die: int = 12) -> Duality:
    """With what a group adds, and the best of any Help. In a Blaze of Glory there is nothing to roll."""
    hero = turn.seen(who, Hero)
    if leading := hero.sheet.leading:
        if late := [one.name for one in turn.party(Hero) if one.sheet.aiding(who)]:
            raise Refusal(f"The group action still waits for {listed(late)} to roll.")
        terms = [*terms, (leading.bonus, "from the group")]
        hero = turn.update(hero, leading=None)
    if helped := hero.sheet.helped:
        best = max(helped, key=lambda offered: offered.die)
        terms = [*terms, (best.die, f"from {best.name}")]
        turn.update(hero, helped=())
    if hero.status == "blaze":
        return Duality(12, 12, terms)
    return throw(turn, hero.sheet, terms, nets, hope_die)


def gains(turn: Turn, who: str, roll: Duality) -> str:
    """Give an action roll's Hope, Fear and cleared Stress, and say what they came to."""
    if not roll.hopeful:
        return gain_fear(turn, 1)
    hero = keeper(turn, turn.seen(who, Hero))
    eased = roll.critical and hero.sheet.stress_marked
    hero = turn.write(hero, hero.sheet.healed(stress=1)) if eased else hero
    return f"{hero.name} {impacts.shift_hope(turn, hero, 1)}.{' 1 Stress is cleared.' if eased else ''}"


def pass_to_heroes(turn: Turn) -> None:
    """The GM's turn is over, and so is the moment for any reaction still on offer."""
    pass_turn(turn)
    misses.forget(turn)
    triggers.withdraw(turn, lambda _: True)


def end_action(turn: Turn, who: str, roll: Duality, success: bool | None) -> None:
    # Damage dice that were typed for a miss must not turn up in a countdown.
    turn.cup.keep_for()
    turn.secret = True
    countdowns.follow_roll(turn, success, roll.hopeful, roll.critical)
    if not roll.hopeful:
        triggers.fire_at_fear(turn, who, failed=success is False)
        triggers.fire(turn, who, ["fear_failure"] if success is False else [])
