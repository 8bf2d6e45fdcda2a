"""Conditions as they end by themselves: at an event, or by a roll to break free."""

from collections.abc import Callable, Collection

from combat.rules.receipts import listed
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.until import Event
from combat.rules.thresholds.harm import conditions
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.sheets import MOST, Body, Hero
from combat.rules.thresholds.sheets.lasting import Lasting
from combat.rules.turn import Turn


def end(turn: Turn, key: str, over: Callable[[Lasting], bool]) -> None:
    holder = turn.get(key)
    if not isinstance(holder, Character):
        return
    ended = [one for one in holder.sheet.lasting if one.since != turn.seq and over(one)]
    if not ended:
        return
    kept = tuple(one for one in holder.sheet.lasting if one not in ended)
    turn.update(holder, lasting=kept)
    for badge in filter(None, (one.token_badge for one in ended)):
        turn.say(holder, f"is rid of {badge}.", told=f"is rid of {badge}.")
    for name in dict.fromkeys(name for one in ended for name in one.conditions):
        if any(name in one.conditions for one in kept):
            turn.say(holder, f"is still {name}, from another move.", told="")
        elif conditions.holds(holder.sheet, name):
            conditions.lift(turn, turn.find(key, Character, "character"), name)


def end_at(turn: Turn, key: str, events: Collection[Event]) -> None:
    end(turn, key, lambda one: any(event in events for event in one.until.events))


def end_from(turn: Turn, source: str, events: Collection[Event]) -> None:
    """On everyone, for what has happened to their source."""
    for holder in [character for character in turn.table.characters if character.sheet.lasting]:
        end(turn, holder.key, lambda one: one.source == source and any(e in events for e in one.until.events))


def follow_healing(turn: Turn, healed: Character[Body]) -> None:
    before = turn.before.get(healed.key)
    if isinstance(before, Character):
        cleared: dict[Event, bool] = {
            "clears_hp": healed.sheet.hp_marked < before.sheet.hp_marked,
            "clears_stress": healed.sheet.stress_marked < before.sheet.stress_marked,
        }
        end_at(turn, healed.key, [event for event in cleared if cleared[event]])


def follow_harm(turn: Turn, target: Character[Body], hit: int, severity: int) -> None:
    """After damage that was dealt in the entry `hit`, which ends nothing that came with it."""
    end(turn, target.key, lambda one: "harmed" in one.until.events and one.since < hit)
    if target.foe and severity > 1:
        end_from(turn, target.key, ["source_major", "source_severe"] if severity > 2 else ["source_major"])


def follow_roll(turn: Turn, key: str, *, hopeful: bool, hit: bool, freed: int) -> None:
    """After a hero's action roll, which may have broken free from what the entry `freed` gave."""
    met: dict[Event, bool] = {"acts": True, "hope_roll": hopeful, "hits": hit}
    end(turn, key, lambda one: one.yields_to(freed) or any(map(met.get, one.until.events)))


def bring_back(turn: Turn, key: str, ended: Collection[Lasting], *, hopeful: bool) -> None:
    """What a roll ended, before it is played again. Only what the new roll will not end is told."""
    for one in ended:
        holder = turn.seen(key, Hero)
        gone = [name for name in one.conditions if not conditions.holds(holder.sheet, name)]
        if max(len(holder.sheet.lasting) + 1, len(holder.sheet.conditions) + len(gone)) > MOST:
            return
        turn.update(
            holder, conditions=(*holder.sheet.conditions, *gone), lasting=(*holder.sheet.lasting, one)
        )
        if gone and not (hopeful or "acts" in one.until.events):
            turn.say(holder, f"is {listed(gone)} again.")


def difficulty_of_source(turn: Turn, sheet: Body, frees: int) -> int:
    """What a roll to break free must meet, in secret, if no number is stated. 0 if the source is gone."""
    return next((Mover(turn, one.source).difficulty for one in sheet.lasting if one.yields_to(frees)), 0)


def stated_difficulty(turn: Turn, hero: Character[Hero], frees: int, trait: str, given: int) -> int:
    """Of a roll to break free, which is refused if it cannot be made. 0 if that is the source's secret."""
    if not (held := next((one for one in hero.sheet.lasting if one.yields_to(frees)), None)):
        raise Refusal(f"{hero.name} no longer has that to break free from.")
    if trait not in held.until.traits:
        raise Refusal(f"That takes a roll of {' or '.join(map(str.title, held.until.traits))}.", "trait")
    if held.ending.difficulty or difficulty_of_source(turn, hero.sheet, frees):
        return held.ending.difficulty
    if not given:
        raise Refusal("Ask the GM for this roll's Difficulty, and give it under Roll.", "difficulty")
    return given
