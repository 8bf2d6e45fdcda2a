"""Using a feature with no roll and no target: its state, its tokens and its stored dice."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Modifier
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import MOST_DICE, MOST_TOKENS, Feature
from combat.rules.thresholds.data.move import Pool
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.harm.hits import require_conscious
from combat.rules.thresholds.playing import gifts, paying, states
from combat.rules.thresholds.scene.fear import spend_fear
from combat.rules.thresholds.sheets import Body, Hero
from combat.rules.turn import Turn

commands = Commands()
Index = Annotated[int, Meta(ge=0, lt=MOST_DICE)]


def _own(turn: Turn, who: str, feature_id: str) -> tuple[Character[Body], Feature]:
    holder = turn.own(who, Body)
    for feature in holder.sheet.all_features:
        if feature.id == feature_id:
            return holder, feature
    raise Refusal(f"{holder.name} no longer has that feature.")


def _pool(feature: Feature) -> Pool:
    if not feature.move.pool:
        raise Refusal(f"{feature.name} keeps no tokens or dice.")
    return feature.move.pool


@commands.anyone
def use_feature(turn: Turn, who: Key, id: Key) -> None:
    """Pay for a feature that needs no roll and no target, and switch its state on. If it is on, end it."""
    holder, feature = _own(turn, who, id)
    move = feature.move
    if feature.active:
        states.end(turn, holder, feature)
        return
    if not move.playable:
        offered = any(mechanism.optional for mechanism in move.mechanisms)
        raise Refusal(f"{feature.name} {'is offered on a hit' if offered else 'works by itself'}.")
    if move.roll or move.aimed or move.summons or move.countdown:
        raise Refusal(f"{feature.name} is a move, so play it as one.")
    require_conscious(holder)
    if move.cost.fear and not turn.actor.gm:
        raise Refusal("Only the GM spends Fear.")
    spend_fear(turn, move.cost.fear, feature.name)
    holder = turn.write(holder, paying.paid(holder.sheet, feature))
    turn.say(holder, f"uses {feature.name}{f' for {move.cost}' if move.cost else ''}.")
    impacts.apply(turn, who, impacts.fixed(turn, move.user))
    states.begin(turn, who, feature)


@commands.anyone
def end_state(turn: Turn, who: Key, id: Key) -> None:
    """Switch a feature's state off."""
    holder, feature = _own(turn, who, id)
    if not feature.active:
        raise Refusal(f"{feature.name} is not on.")
    states.end(turn, holder, feature)


@commands.anyone
def change_count(turn: Turn, who: Key, id: Key, change: Modifier) -> None:
    """Add tokens or dice to a feature, or take them off."""
    holder, feature = _own(turn, who, id)
    pool, sides = _pool(feature), paying.sides(holder.sheet, feature)
    if pool.climbs and not feature.active:
        raise Refusal(f"{feature.name} is not on.")
    if pool.climbs and feature.tokens + change > sides:
        states.end(turn, holder, feature)
        return
    rolled = pool.rolled and sides
    count = max(bool(pool.climbs), min(MOST_DICE if rolled else MOST_TOKENS, feature.held + change))
    if count == feature.held:
        raise Refusal(f"{feature.name} can hold no {'more' if change > 0 else 'fewer'}.")
    if rolled:
        more = (turn.cup.roll(sides) for _ in range(count - feature.held))
        feature = replace(feature, dice=(*feature.dice, *more)[:count])
    else:
        feature = replace(feature, tokens=count)
    holder = turn.write(
        holder, paying.changed(holder.sheet, feature, tokens=feature.tokens, dice=feature.dice)
    )
    turn.say(holder, f"holds {states.holding(feature)} on {feature.name}.")


def _take_one(turn: Turn, holder: Character[Body], feature: Feature, index: int) -> tuple[int, ...]:
    """Out of its pool. Gives the face, if it is a stored die."""
    if _pool(feature).climbs:
        raise Refusal(f"The die of {feature.name} counts up, and is not spent.")
    if not feature.held or (feature.dice and index >= len(feature.dice)):
        raise Refusal(f"{feature.name} has none left." if not feature.held else "That die is already spent.")
    left = feature.dice[:index] + feature.dice[index + 1 :]
    turn.write(holder, paying.changed(holder.sheet, feature, dice=left, tokens=max(0, feature.tokens - 1)))
    return feature.dice[index : index + 1]


@commands.anyone
def spend_from(
    turn: Turn, who: Key, id: Key, index: Index = 0, on: Literal["", "hope", "stress"] = ""
) -> None:
    """Spend a token, or the stored die at `index`. A die may go `on` Hope, or to clear Stress."""
    holder, feature = _own(turn, who, id)
    sides = paying.sides(holder.sheet, feature)
    stored = _take_one(turn, holder, feature, index)
    value = stored[0] if stored else turn.cup.roll(sides) if sides else 1
    what = f"a {value}" if sides else "a token"
    turn.say(holder, f"spends {what} from {feature.name}. {feature.held - 1} left.")
    if on == "hope":
        turn.say(holder, f"{impacts.shift_hope(turn, turn.seen(who, Hero), value)}.")
    elif on == "stress":
        impacts.clear(turn, turn.seen(who, Body), "stress", value)


@commands.anyone
def give_feature(turn: Turn, who: Key, id: Key, to: Key, index: Index = 0) -> None:
    """Hand an ally a token or the stored die at `index`, or put a feature's ward on them."""
    holder, feature = _own(turn, who, id)
    giver, ally = turn.own(who, Hero), turn.ally(to, Hero)
    require_conscious(giver)
    if to == who:
        raise Refusal("Choose someone else to give it to.")
    if feature.move.lent:
        gifts.lend(turn, giver, ally, feature)
        return
    dice = _take_one(turn, holder, feature, index)
    gifts.share(turn, holder, ally, feature, tokens=0 if dice else 1, dice=dice)


@commands.anyone
def renew_feature(turn: Turn, who: Key, id: Key) -> None:
    """Give one feature its uses back, and fill a pool that fills by itself, at its price if it has one."""
    holder, feature = _own(turn, who, id)
    pool = feature.move.pool or Pool()
    fields = paying.filled(holder.sheet, feature, turn.cup) if pool.refill else {}
    if not (fields or feature.used) or (pool.price and fields == {"tokens": feature.tokens}):
        raise Refusal(f"{feature.name} has nothing to get back.")
    if pool.price:
        holder = turn.write(holder, paying.paid(holder.sheet, feature, pool.price, counted=False))
        turn.say(holder, f"pays {pool.price}.")
    holder = turn.write(holder, paying.changed(holder.sheet, feature, used=0, **fields))
    held = f"holds {states.holding(replace(feature, **fields))} on {feature.name}."
    turn.say(holder, held if fields else f"has {feature.name} back.")
