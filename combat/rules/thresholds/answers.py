"""The answers to a waiting hit."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.amounts import rolled
from combat.rules.commands import Commands
from combat.rules.fields import Key, Roll
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.choices import Choices, choices, using
from combat.rules.thresholds.hits import deal, land_first, massive, require_conscious
from combat.rules.thresholds.sheets import Body, Hero, Hit
from combat.rules.turn import Turn

commands = Commands()


def _prompted(turn: Turn, hero: Character[Hero], prompt: int) -> Choices:
    if not hero.sheet.waiting or hero.sheet.waiting[0].seq != prompt:
        raise Refusal(f"That hit on {hero.name} is no longer waiting: it was answered or undone.")
    turn.cause = prompt
    return choices(hero.sheet, massive(turn))


def _amend(turn: Turn, hero: Character[Hero], sheet: Hero, first: Hit) -> None:
    turn.write(hero, replace(sheet, waiting=(first, *sheet.waiting[1:])))


@commands.anyone
def answer(turn: Turn, who: Key, prompt: int, slots: Annotated[int, Meta(ge=0, le=12)]) -> None:
    hero = turn.own(who, Hero)
    options = _prompted(turn, hero, prompt)
    if slots >= len(options.outcomes):
        raise Refusal(f"{hero.name} cannot spend that many Armor Slots on this hit.")
    kept = False
    if options.blow.may_keep_slot(slots):
        die = turn.cup.roll(6)
        kept = die == 6
        turn.say(hero, f"rolls {die} for the last slot, which is {'kept' if kept else 'marked'}.")
    land_first(turn, hero, options.blow.outcome(slots, kept=kept))


@commands.anyone
def answer_with(turn: Turn, who: Key, prompt: int, feature: Key) -> None:
    """Pay for a feature. The hit goes on waiting if there is still something to choose."""
    hero = turn.own(who, Hero)
    options = _prompted(turn, hero, prompt)
    chosen = next((offer.feature for offer in options.offers if offer.feature.id == feature), None)
    if not chosen:
        raise Refusal("That feature cannot be used against this hit.")
    die = turn.cup.roll(chosen.amount) if chosen.effect == "subtract_die" else 0
    blow = using(options.blow, chosen, die)
    _amend(turn, hero, blow.sheet, blow.hit)
    price, roll = f" for {chosen.price}" * bool(chosen.price), f", and rolls {die}" * bool(die)
    turn.say(hero, f"uses {chosen.name}{price}{roll}.")


@commands.anyone
def soften(turn: Turn, who: Key, prompt: int, amount: Roll) -> None:
    hero = turn.own(who, Hero)
    first = _prompted(turn, hero, prompt).blow.hit
    less = rolled(turn, amount)
    _amend(turn, hero, hero.sheet, replace(first, less=first.less + less))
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
    hero, asker = turn.own(who, Hero), turn.seen(ally, Hero)
    first = _prompted(turn, asker, prompt).blow.hit
    if first.offered_to != who:
        raise Refusal(f"{asker.name} is not asking {hero.name} to take this hit.")
    turn.update(hero, asked_by=tuple(key for key in hero.sheet.asked_by if key != ally))
    turn.say(hero, f"{'takes' if willing else 'does not take'} the hit for {asker.name}.")
    if willing:
        turn.update(asker, waiting=asker.sheet.waiting[1:])
        deal(turn, turn.seen(who, Body), replace(first.afresh(), seq=turn.seq))
    else:
        _amend(turn, asker, asker.sheet, replace(first, offered_to=""))
