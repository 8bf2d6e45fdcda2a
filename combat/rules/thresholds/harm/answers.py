"""The answers to a waiting hit."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import dice
from combat.rules.amounts import rolled
from combat.rules.commands import Commands
from combat.rules.fields import Key, Roll
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.effects import DICE
from combat.rules.thresholds.harm.choices import (
    Choices,
    after_paying,
    best_roll,
    changed_by,
    choices,
    rescues,
    tag,
)
from combat.rules.thresholds.harm.damage import Blow
from combat.rules.thresholds.harm.hits import deal, land_first, massive, require_conscious
from combat.rules.thresholds.playing import states
from combat.rules.thresholds.sheets import Body, Foe, Hero, Hit
from combat.rules.thresholds.sheets.hit import MOST_DAMAGE
from combat.rules.thresholds.sheets.working import Working
from combat.rules.turn import Turn

commands = Commands()


def _prompted(turn: Turn, hero: Character[Hero], prompt: int) -> Choices:
    if not hero.sheet.waiting or hero.sheet.waiting[0].seq != prompt:
        raise Refusal(f"That hit on {hero.name} is no longer waiting: it was answered or undone.")
    if hero.sheet.waiting[0].ask:
        raise Refusal(f"{hero.name} makes the reaction roll first.")
    turn.cause = prompt
    return choices(hero.sheet, massive(turn))


def _amend(turn: Turn, hero: Character[Hero], sheet: Hero, first: Hit) -> None:
    turn.write(hero, replace(sheet, waiting=(first, *sheet.waiting[1:])))


@commands.anyone
def answer(
    turn: Turn, who: Key, prompt: int, slots: Annotated[int, Meta(ge=0, le=12)], back: bool = True
) -> None:
    """Take the waiting hit, marking this many Armor Slots. `back` lets damage return to the attacker."""
    hero = turn.own(who, Hero)
    options = _prompted(turn, hero, prompt)
    if slots >= len(options.outcomes):
        raise Refusal(f"{hero.name} cannot spend that many Armor Slots on this hit.")
    kept = False
    if count := options.blow.keeping_dice(slots):
        faces = [turn.cup.roll(6) for _ in range(count)]
        kept, which = 6 in faces, "the last" if options.blow.features("last_slot_free") else "the"
        turn.say(
            hero,
            f"rolls {', '.join(map(str, faces))} for {which} slot, which is {'kept' if kept else 'marked'}.",
        )
    land_first(turn, hero, options.blow.outcome(slots, kept=kept), back=back)


@commands.anyone
def answer_with(turn: Turn, who: Key, prompt: int, feature: Key) -> None:
    """Pay for a feature. The hit goes on waiting if there is still something to choose."""
    hero = turn.own(who, Hero)
    options = _prompted(turn, hero, prompt)
    chosen = next((offer.used for offer in options.offers if offer.feature.id == feature), None)
    if not chosen:
        raise Refusal("That feature cannot be used against this hit.")
    hit = _meet(turn, hero, chosen, options.blow)
    hero = turn.seen(who, Hero)
    _amend(turn, hero, hero.sheet, hit)


@commands.anyone
def rescue(turn: Turn, who: Key, ally: Key, prompt: int, feature: Key) -> None:
    """Pay for a feature that meets an ally's waiting hit: take it instead, or make it less."""
    helper, victim = turn.own(who, Hero), turn.seen(ally, Hero)
    if not (turn.options.open_sheets or turn.actor.plays(ally)):
        raise Refusal("Sheets are closed at this table, so ask the GM.")
    blow = _prompted(turn, victim, prompt).blow
    offered = rescues(helper.sheet, victim.sheet, blow.massive)
    if not (chosen := next((offer.used for offer in offered if offer.feature.id == feature), None)):
        raise Refusal(f"That can do nothing for {victim.name} against this hit.")
    hit = _meet(turn, helper, chosen, blow, victim.name)
    if chosen.mechanism.effect == "take_hit":
        _shift(turn, victim, who, replace(hit.afresh(), using=(tag(chosen.feature),)))
    else:
        _amend(turn, victim, victim.sheet, hit)


def _shift(turn: Turn, victim: Character[Hero], taker: str, hit: Hit) -> None:
    turn.update(victim, waiting=victim.sheet.waiting[1:])
    deal(turn, turn.seen(taker, Body), replace(hit, seq=turn.seq, shielded=True))


def _meet(turn: Turn, owner: Character[Hero], used: Working, blow: Blow[Hero], ally: str = "") -> Hit:
    """Pay for a mechanism and roll its dice. Gives the hit as that leaves it."""
    feature, mechanism = used
    rolled, words = _roll(turn, used, blow)
    hit = changed_by(blow.hit, owner.sheet, used, rolled, feature.name if ally else "")
    spent = mechanism.counted == "always" or (
        mechanism.counted == "on_highest" and rolled == mechanism.amount
    )
    if mechanism.counted == "on_low":
        risk = turn.cup.roll(6)
        spent, words = risk <= 3, f"{words}, and rolls {risk}"
    owner = turn.write(owner, after_paying(owner.sheet, used, rolled, counted=spent))
    whom, price = ally and f" on {ally}", f" for {mechanism.cost}" if mechanism.cost else ""
    if mechanism.effect == "take_hit":
        turn.say(owner, f"takes the hit for {ally}. {feature.name}{price}.")
    else:
        gone = " It is used up." if spent and mechanism.counted != "always" else ""
        turn.say(owner, f"uses {feature.name}{whom}{price}{words}.{gone}")
    if feature.move.pool and feature.move.pool.climbs == "hit":
        states.climb(turn, owner, feature)
    return hit


def _roll(turn: Turn, used: Working, blow: Blow[Hero]) -> tuple[int, str]:
    """What a mechanism's dice come to, and the words for that. With no dice, it simply works."""
    mechanism = used.mechanism
    if mechanism.effect == "subtract_stored":
        face = best_roll(used, blow)
        return face, f", and spends a {face}"
    if mechanism.effect == "reroll":
        turn.secret = True
        attacker, natural = turn.get(blow.hit.by), turn.cup.roll(20)
        bonus = (
            attacker.sheet.bonus if isinstance(attacker, Character) and isinstance(attacker.sheet, Foe) else 0
        )
        total = natural + turn.cup.total(dice.parse(bonus))[0]
        missed = natural < 20 and total < blow.sheet.evasion + blow.hit.dodged
        return missed, f", and the attack {'misses' if missed else 'still hits'}"
    if mechanism.on_six or mechanism.effect == "step_down_dice":
        faces = [turn.cup.roll(6) for _ in range(1 if mechanism.on_six else blow.stepped)]
        return faces.count(6), f", and rolls {', '.join(map(str, faces))}"
    if mechanism.effect in DICE:
        total = mechanism.thrown(turn.cup.roll)
        return total, f", and rolls {total}"
    return 1, ""


@commands.anyone
def soften(turn: Turn, who: Key, prompt: int, amount: Roll) -> None:
    """Take a number, or dice, off the damage of the waiting hit."""
    hero = turn.own(who, Hero)
    first = _prompted(turn, hero, prompt).blow.hit
    less = rolled(turn, amount)
    _amend(turn, hero, hero.sheet, replace(first, less=min(MOST_DAMAGE, first.less + less)))
    turn.say(hero, f"takes {less} off the damage.")


@commands.anyone
def hand_over(turn: Turn, who: Key, prompt: int, to: Key) -> None:
    """Ask an ally to take the hit. It stays the owner's to answer until they agree."""
    hero, ally = turn.own(who, Hero), turn.ally(to, Hero)
    first = _prompted(turn, hero, prompt).blow.hit
    require_conscious(ally)
    if to == who:
        raise Refusal("Choose someone else to take it.")
    _amend(turn, hero, hero.sheet, replace(first, offered_to=to))
    turn.update(ally, asked_by=tuple(dict.fromkeys((*ally.sheet.asked_by, who))))
    turn.say(hero, f"asks {ally.name} to take the hit.")


@commands.anyone
def take_over(turn: Turn, who: Key, ally: Key, prompt: int, willing: bool = True) -> None:
    """Agree to take the hit that an ally has asked you to, or decline."""
    hero, asker = turn.own(who, Hero), turn.seen(ally, Hero)
    first = _prompted(turn, asker, prompt).blow.hit
    if first.offered_to != who:
        raise Refusal(f"{asker.name} is not asking {hero.name} to take this hit.")
    turn.update(hero, asked_by=tuple(key for key in hero.sheet.asked_by if key != ally))
    turn.say(hero, f"{'takes' if willing else 'does not take'} the hit for {asker.name}.")
    if willing:
        _shift(turn, asker, who, first.afresh())
    else:
        _amend(turn, asker, asker.sheet, replace(first, offered_to=""))
