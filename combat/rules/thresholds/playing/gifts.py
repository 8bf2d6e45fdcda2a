"""What one hero hands to another: a die or a token from a pool, or a ward."""

from typing import Any

from msgspec.structs import replace

from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import MOST_DICE, MOST_TOKENS, Feature
from combat.rules.thresholds.data.move import Move, Pool
from combat.rules.thresholds.playing import paying
from combat.rules.thresholds.sheets import Body, Hero
from combat.rules.turn import Turn


def _receive(turn: Turn, ally: Character[Hero], feature: Feature, move: Move, **fields: Any) -> None:
    """The giver has paid, so the ally's copy is only what the feature does for its holder."""
    mechanisms = tuple(replace(mechanism, serves="self") for mechanism in feature.move.mechanisms)
    move = move.having(mechanisms=mechanisms)
    gift = Feature(
        name=feature.name, move=move, gift=True, id=f"{ally.sheet.fresh_number(turn.seq)}g", **fields
    )
    turn.update(ally, features=(*ally.sheet.features, gift))


def _earlier(ally: Character[Hero], feature: Feature) -> Feature | None:
    return next((own for own in ally.sheet.features if own.gift and own.name == feature.name), None)


def share(
    turn: Turn,
    giver: Character[Body],
    ally: Character[Hero],
    feature: Feature,
    *,
    tokens: int = 0,
    dice: tuple[int, ...] = (),
) -> None:
    pool, sides = feature.move.pool or Pool(), paying.sides(giver.sheet, feature)
    if earlier := _earlier(ally, feature):
        if earlier.tokens + tokens > MOST_TOKENS or len(earlier.dice + dice) > MOST_DICE:
            raise Refusal(f"{ally.name} can hold no more of {feature.name}.")
        held = paying.changed(ally.sheet, earlier, tokens=earlier.tokens + tokens, dice=earlier.dice + dice)
        turn.write(ally, held)
    else:
        kept = Pool.of(die=sides, rolled=pool.rolled, clears=pool.clears or pool.refill)
        _receive(turn, ally, feature, Move(pool=kept), tokens=tokens, dice=dice)
    what = f"a {dice[0]}" if dice else f"a d{sides}" if sides else "a token"
    turn.say(ally, f"has {what} from {giver.name}'s {feature.name}.")


def lend(turn: Turn, giver: Character[Hero], ally: Character[Hero], feature: Feature) -> None:
    """A state is paid for and put on the ally. Anything else is theirs, and not the giver's, until a rest."""
    move = feature.move
    if _earlier(ally, feature):
        raise Refusal(f"{ally.name} has {feature.name} already.")
    turn.write(giver, paying.paid(giver.sheet, feature, counted=bool(move.uses)))
    if move.state:
        _receive(turn, ally, feature, Move(state=move.state), active=True)
    else:
        _receive(turn, ally, feature, Move.of(uses=move.uses, per=move.per), until="short")
    pays = f" Pays {move.cost}." if move.cost else ""
    turn.say(giver, f"gives {feature.name} to {ally.name}.{pays}")
