"""States as they begin and end at the table, and the die that one may count up."""

from collections.abc import Collection

from msgspec.structs import replace

from combat.rules.records import Character
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Ending
from combat.rules.thresholds.data.terms import Period
from combat.rules.thresholds.harm import conditions
from combat.rules.thresholds.playing import gifts, paying
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.sheets import Body, Hero
from combat.rules.turn import Turn


def _holder(turn: Turn, key: str) -> Character[Body] | None:
    found = turn.get(key)
    return found if isinstance(found, Character) else None


def holding(feature: Feature) -> str:
    return ", ".join(map(str, feature.dice)) or str(feature.tokens)


def begin(turn: Turn, key: str, feature: Feature) -> None:
    """What a move that has been paid for leaves with its user: its state on, and its pool full."""
    move = feature.move
    if not (holder := _holder(turn, key)):
        return
    if move.pool and not move.pool.refill and (fields := paying.filled(holder.sheet, feature, turn.cup)):
        holder = turn.write(holder, paying.changed(holder.sheet, feature, **fields))
        feature = replace(feature, **fields)
        if move.pool.shared and not holder.foe:
            for ally in turn.party(Hero):
                if ally.key != key and not ally.sheet.companion_of and ally.standing:
                    gifts.share(turn, holder, ally, feature, tokens=feature.tokens, dice=feature.dice)
        elif not move.state:
            turn.say(holder, f"holds {holding(feature)} on {feature.name}.")
    if (move.form or move.evolves) and isinstance(holder.sheet, Hero) and holder.sheet.shape:
        holder = end(turn, holder, holder.sheet.shape)
    if move.state:
        holder = turn.write(holder, paying.switched(holder.sheet, feature, on=True))
        turn.say(holder, f"has {feature.badge} on.")
        for condition in filter(holder.sheet.wards_off, holder.sheet.conditions):
            conditions.lift(turn, turn.find(key, Character, "character"), condition)


def end(turn: Turn, holder: Character[Body], feature: Feature) -> Character[Body]:
    holder = turn.write(holder, paying.switched(holder.sheet, feature, on=False))
    turn.say(holder, f"ends {feature.name}.")
    for other in holder.sheet.states if feature.move.form else ():
        holder = end(turn, holder, other) if other.move.evolves else holder
    return holder


def end_on(turn: Turn, key: str, events: Collection[Ending]) -> None:
    if holder := _holder(turn, key):
        for feature in holder.sheet.states:
            if feature.move.state and any(event in events for event in feature.move.state.ends_on):
                holder = end(turn, holder, feature)


def climb(turn: Turn, holder: Character[Body], feature: Feature) -> None:
    """Its die goes up by one, and past its highest face the state ends."""
    if feature.tokens >= paying.sides(holder.sheet, feature):
        end(turn, holder, feature)
    else:
        holder = turn.write(holder, paying.changed(holder.sheet, feature, tokens=feature.tokens + 1))
        turn.say(holder, f"has {feature.name} at {feature.tokens + 1}.")


def drew_blood(turn: Turn, key: str) -> None:
    """Once for a roll of damage, however many it wounded."""
    before = turn.before.get(key)
    if (holder := _holder(turn, key)) and isinstance(before, Character):
        for feature in holder.sheet.states:
            if feature.move.pool and feature.move.pool.climbs == "wounds" and feature in before.sheet.states:
                climb(turn, turn.find(key, Character, "character"), feature)


def renew(owner: Mover, period: Period) -> None:
    """Says which states have ended, and what has been rolled."""
    before = owner.sheet
    if (sheet := paying.renewed(before, period, owner.turn.cup)) is before:
        return
    owner.write(sheet)
    after = {feature.id: feature for feature in sheet.all_features}
    for was in before.all_features:
        now = after.get(was.id)
        if was.active and not (now and now.active):
            owner.say(f"ends {was.name}.")
        if now and now.held and (now.tokens, now.dice) != (was.tokens, was.dice):
            owner.say(f"holds {holding(now)} on {now.name}.")
