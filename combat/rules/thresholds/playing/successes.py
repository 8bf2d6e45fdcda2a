"""What an attacker has from a hit. While a feature could still make it miss, that waits with the hit."""

from collections.abc import Collection

from msgspec.structs import replace

from combat.rules.thresholds.data.move import Impact
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.playing import triggers
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.sheets import Hero
from combat.rules.thresholds.sheets.hit import Success
from combat.rules.turn import Turn


def after_attack(mover: Mover, user: Impact, struck: Collection[str]) -> None:
    """Once its hits are dealt."""
    turn = mover.turn
    at_stake = user or any(feature.move.trigger == "hits" for feature in mover.sheet.all_features)
    in_doubt = {
        hero.key: hero
        for hero in (turn.party(Hero) if at_stake else ())
        if any(hit.seq == turn.seq and hit.roll for hit in hero.sheet.waiting)
    }
    success = Success(attack=turn.seq, who=mover.key, user=user)
    if (certain := [key for key in struck if key not in in_doubt]) or not in_doubt:
        _take_effect(turn, success, certain)
        success = success.spent()
    for key in in_doubt:
        hero = turn.seen(key, Hero)
        *earlier, hit = hero.sheet.waiting
        turn.update(hero, waiting=(*earlier, replace(hit, success=success)))


def confirm(turn: Turn, success: Success, target: str) -> None:
    """The hit has landed. The attacker's own gain comes once, however many the attack struck."""
    _take_effect(turn, success, [target])
    for hero in turn.party(Hero):
        if any(hit.success == success for hit in hero.sheet.waiting):
            waiting = (
                replace(hit, success=success.spent()) if hit.success == success else hit
                for hit in hero.sheet.waiting
            )
            turn.update(hero, waiting=tuple(waiting))


def _take_effect(turn: Turn, success: Success, targets: list[str]) -> None:
    impacts.apply(turn, success.who, success.user)
    triggers.fire(turn, success.who, ["hits"], targets, again=success.again)
