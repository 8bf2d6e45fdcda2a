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
from combat.rules.thresholds.harm import impacts, softening
from combat.rules.thresholds.harm.softening import Wound
from combat.rules.thresholds.playing import clocks, paying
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
    "spotlighted": "has the spotlight",
}


class Offer(Struct, frozen=True, kw_only=True):
    # A foe's key, or the place's.
    who: Key
    feature: Label
    name: Name
    why: Label
    # The other party to what happened, who is the likeliest target.
    target: Label = ""
    # The hit that it answers, if its move needs to know.
    wound: Wound | None = None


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


def met_by_hit(severity: int) -> list[Trigger]:
    met: list[Trigger] = ["is_hit", "major", "severe"]
    return met[: max(1, severity)]


def _met_by_marks(marked: int, standing: bool) -> list[Trigger]:
    met: dict[Trigger, bool] = {"marks_hp": marked > 0, "two_hp": marked > 1, "last_hp": not standing}
    return [trigger for trigger in met if met[trigger]]


def withdraw_unmet(mover: Mover, severity: int, marked: int) -> None:
    """A hit has been softened, and no longer sets off all that it did."""
    lost = {*met_by_hit(3), *_met_by_marks(2, False)}
    lost -= {*met_by_hit(severity), *_met_by_marks(marked, bool(mover.sheet.hp_left))}
    gone = {f.id for f in mover.sheet.features if f.move.trigger in lost or f.move.tactics.needs_a_hit}
    withdraw(mover.turn, lambda offer: offer.who == mover.key and offer.feature in gone)


def fire(
    turn: Turn,
    who: str,
    triggers: Collection[Trigger],
    others: Sequence[str] = (),
    *,
    again: bool = False,
    wound: Wound | None = None,
) -> None:
    """`others` are those that it hit, or the one that hit it. `again` only brings more of them in."""
    mover = Mover(turn, who)
    for feature in mover.sheet.all_features:
        move = feature.move
        if move.trigger not in triggers or move.rider or (again and not (move.automatic and move.target)):
            continue
        if not move.automatic:
            _offer(mover, feature, next(iter(others), ""), wound)
        elif feature.active or not move.state:
            mover.say(f"uses {feature.name}.")
            if not turn.actor.gm:
                turn.cup.keep_for()
            for key, impact in (
                (who, Impact() if again else move.user),
                *((other, move.target) for other in others),
            ):
                impacts.apply(turn, key, impacts.fixed(turn, impact, who))


def _offer(mover: Mover, feature: Feature, target: str, wound: Wound | None) -> None:
    turn, move = mover.turn, feature.move
    if move.tactics.needs_a_hit:
        # The offer that an earlier hit made is over.
        take_up(turn, mover.key, feature.id)
    if mover.hero or move.cost.fear > turn.one(Fear).held or paying.obstacle(mover.sheet, feature):
        return
    if move.tactics.needs_a_hit:
        softens = move.tactics.softens
        if wound and (why := softening.prospect(mover.sheet, feature, wound) if softens else _took(wound)):
            _put_on_offer(mover, feature, why, target, wound)
    elif mover.sheet.status == "conscious" or move.trigger == "last_hp" or move.aimed:
        _put_on_offer(mover, feature, WHY[move.trigger], target)


def _took(wound: Wound) -> str:
    return f"was hit for {wound.hit.damage}"


def _put_on_offer(
    mover: Mover, feature: Feature, why: str, target: str = "", wound: Wound | None = None
) -> None:
    turn = mover.turn
    take_up(turn, mover.key, feature.id)
    offer = Offer(who=mover.key, feature=feature.id, name=feature.name, why=why, target=target, wound=wound)
    offers = turn.one(Offers)
    turn.put(replace(offers, open=(*offers.open, offer)[-MOST_OFFERS:]))


def opposition(turn: Turn) -> list[str]:
    return [*(c.key for c in turn.table.characters if c.foe and c.standing), Place.kind]


def follow_countdowns(turn: Turn) -> None:
    """After any command: offer each move that was waiting on a countdown which has now triggered."""
    for line in [line for line in turn.lines if line.mood == "countdown"]:
        for mover in (Mover(turn, who) for who in opposition(turn)):
            for feature in mover.sheet.features:
                its_own = line.text.startswith(f"{mover.countdown_of(feature.name)} triggers")
                if feature.move.countdown.delays and its_own:
                    _put_on_offer(mover, feature, "has counted down")


def fire_at_fear(turn: Turn, hero: str, failed: bool) -> None:
    for who in opposition(turn):
        clocks.tick(Mover(turn, who), "fear_roll")
        fire(turn, who, ["fear_roll", "fear_failure"] if failed else ["fear_roll"], [hero])


def follow_wounds(turn: Turn) -> None:
    """After any command: the triggers of foes that marked HP in it, however they came to."""
    for line in [line for line in turn.lines if line.taken > 0]:
        foe = turn.get(line.about)
        if isinstance(foe, Character) and foe.foe:
            fire(turn, foe.key, _met_by_marks(line.taken, foe.standing), [line.by] if line.by else [])
            clocks.tick(Mover(turn, foe.key), "marks_hp", line.taken)
            if foe.standing:
                clocks.start_at(Mover(turn, foe.key), "at_wound")
    withdraw(turn, lambda offer: all(f.id != offer.feature for f in Mover(turn, offer.who).sheet.features))


@commands.gm
def pass_offer(turn: Turn, who: Key, feature: Key) -> None:
    """Let a reaction that is on offer go by."""
    mover = Mover(turn, who)
    if not take_up(turn, who, feature):
        raise Refusal("That is no longer on offer.")
    mover.say(f"passes on {next(own.name for own in mover.sheet.features if own.id == feature)}.")
