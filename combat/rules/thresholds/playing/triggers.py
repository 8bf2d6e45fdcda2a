"""Reactions whose moment has come: the free ones happen, and the others are offered to the GM."""

from collections.abc import Callable, Collection, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import UNSPOKEN, Key, Label, Name
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Impact, Trigger
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.playing import paying
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.scene.fear import Fear
from combat.rules.thresholds.scene.places import Place
from combat.rules.turn import Turn

commands = Commands()
MOST_OFFERS = 30
WHY: dict[Trigger, str] = {
    "hits": "hit",
    "wounds": "drew blood",
    "is_hit": "was hit",
    "is_missed": "was missed",
    "major": "took a Major hit or worse",
    "severe": "took a Severe hit",
    "marks_hp": "marked HP",
    "two_hp": "marked 2 HP or more",
    "last_hp": "marked its last HP",
    "fear_roll": "saw a roll with Fear",
    "fear_failure": "saw a failure with Fear",
}


class Offer(Struct, frozen=True, kw_only=True):
    # A foe's key, or the place's.
    who: Key
    feature: Label
    name: Name
    why: Label
    # The other party to what happened, who is the likeliest target.
    target: Label = ""


class Offers(Record, frozen=True, kw_only=True):
    kind = "offers"
    advisory = True

    open: Annotated[tuple[Offer, ...], Meta(max_length=MOST_OFFERS), UNSPOKEN] = ()


def withdraw(turn: Turn, gone: Callable[[Offer], bool]) -> bool:
    offers = turn.one(Offers)
    kept = tuple(offer for offer in offers.open if not gone(offer))
    if kept != offers.open:
        turn.put(replace(offers, open=kept))
    return kept != offers.open


def take_up(turn: Turn, who: str, feature: str) -> bool:
    """Whether it was on offer."""
    return withdraw(turn, lambda offer: (offer.who, offer.feature) == (who, feature))


def fire(
    turn: Turn, who: str, triggers: Collection[Trigger], others: Sequence[str] = (), *, again: bool = False
) -> None:
    """`others` are those that it hit, or the one that hit it. `again` only brings more of them in."""
    mover = Mover(turn, who)
    for feature in mover.sheet.all_features:
        move = feature.move
        if move.trigger not in triggers or move.rider or (again and not (move.automatic and move.target)):
            continue
        if not move.automatic:
            _offer(mover, feature, next(iter(others), ""))
        elif feature.active or not move.state:
            mover.say(f"uses {feature.name}.")
            if not turn.actor.gm:
                turn.cup.keep_for()
            for key, impact in (
                (who, Impact() if again else move.user),
                *((other, move.target) for other in others),
            ):
                impacts.apply(turn, key, impacts.fixed(turn, impact))


def _offer(mover: Mover, feature: Feature, target: str) -> None:
    turn, move = mover.turn, feature.move
    if mover.hero or move.cost.fear > turn.one(Fear).held or paying.obstacle(mover.sheet, feature):
        return
    if mover.sheet.status != "conscious" and move.trigger != "last_hp" and not move.aimed:
        return
    _put_on_offer(mover, feature, WHY[move.trigger], target)


def _put_on_offer(mover: Mover, feature: Feature, why: str, target: str = "") -> None:
    turn = mover.turn
    take_up(turn, mover.key, feature.id)
    offer = Offer(who=mover.key, feature=feature.id, name=feature.name, why=why, target=target)
    offers = turn.one(Offers)
    turn.put(replace(offers, open=(*offers.open, offer)[-MOST_OFFERS:]))


def _opposition(turn: Turn) -> list[str]:
    return [*(c.key for c in turn.table.characters if c.foe and c.standing), Place.kind]


def follow_countdowns(turn: Turn) -> None:
    """After any command: offer each move that was waiting on a countdown which has now triggered."""
    for line in [line for line in turn.lines if line.mood == "countdown"]:
        for mover in (Mover(turn, who) for who in _opposition(turn)):
            for feature in mover.sheet.features:
                its_own = line.text.startswith(f"{mover.countdown_of(feature.name)} triggers")
                if feature.move.countdown.delays and its_own:
                    _put_on_offer(mover, feature, "has counted down")


def fire_at_fear(turn: Turn, hero: str, failed: bool) -> None:
    for who in _opposition(turn):
        fire(turn, who, ["fear_roll", "fear_failure"] if failed else ["fear_roll"], [hero])


def follow_wounds(turn: Turn) -> None:
    """After any command: the triggers of foes that marked HP in it, however they came to."""
    for line in [line for line in turn.lines if line.taken > 0]:
        foe = turn.get(line.about)
        if isinstance(foe, Character) and foe.foe:
            met: dict[Trigger, bool] = {
                "marks_hp": True,
                "two_hp": line.taken > 1,
                "last_hp": not foe.standing,
            }
            fire(turn, foe.key, [trigger for trigger in met if met[trigger]], [line.by] if line.by else [])
    withdraw(turn, lambda offer: all(f.id != offer.feature for f in Mover(turn, offer.who).sheet.features))


@commands.gm
def pass_offer(turn: Turn, who: Key, feature: Key) -> None:
    """Let a reaction that is on offer go by."""
    mover = Mover(turn, who)
    if not take_up(turn, who, feature):
        raise Refusal("That is no longer on offer.")
    mover.say(f"passes on {next(own.name for own in mover.sheet.features if own.id == feature)}.")
