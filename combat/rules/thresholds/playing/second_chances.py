"""Changing a roll after it is made: its dice rolled again, or a stored die added."""

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key
from combat.rules.refusal import Refusal
from combat.rules.thresholds.harm.hits import require_conscious
from combat.rules.thresholds.playing import endings, misses
from combat.rules.thresholds.playing.duality import Duality, completed
from combat.rules.thresholds.playing.made import play_of
from combat.rules.thresholds.playing.misses import Chance, Miss, Ticked
from combat.rules.thresholds.playing.plays import play_again
from combat.rules.thresholds.scene.companions import keeper
from combat.rules.thresholds.scene.fear import Fear
from combat.rules.thresholds.sheets import Hero
from combat.rules.turn import Turn

commands = Commands()


def _take_back(turn: Turn, miss: Miss) -> None:
    """What the miss gave and moved, as far as that is still there."""
    hero, fear = keeper(turn, turn.seen(miss.who, Hero)), turn.one(Fear)
    turn.write(hero, hero.sheet.hopeful(-miss.hope_gained))
    if miss.fear_gained:
        turn.put(replace(fear, held=max(0, fear.held - miss.fear_gained)))
    for countdown in turn.one(Ticked).before:
        if now := turn.get(countdown.key):
            turn.put(replace(now, left=countdown.left, start=countdown.start))


def _changed(turn: Turn, miss: Miss, chance: Chance) -> Duality:
    hope = 0 if chance.way in ("both", "hope") else miss.hope
    fear = 0 if chance.way in ("both", "fear") else miss.fear
    kept = Duality(hope, fear, [(miss.bonus, ""), (chance.face, chance.feature.name)], miss.extra)
    return completed(turn, turn.seen(miss.who, Hero).sheet, kept, miss.hope_die)


@commands.anyone
def second_chance(turn: Turn, who: Key, prompt: int, feature: Key, way: Key) -> None:
    """Pay for a feature that changes the last action roll, if that did not succeed. `prompt` is its entry.

    `way` is the dice to roll again, "both", "hope" or "fear", or the face of a stored die to add.
    """
    helper, miss = turn.own(who, Hero), turn.one(Miss)
    if not miss.who or miss.seq != prompt:
        raise Refusal("It is too late to change that roll.")
    roller = turn.seen(miss.who, Hero)
    require_conscious(roller)
    offered = misses.chances(helper, miss, turn.options.open_sheets)
    if not (chance := next((one for one in offered if (one.feature.id, one.way) == (feature, way)), None)):
        raise Refusal("That can do nothing for this roll.")
    turn.cause = prompt
    whose = "their" if who == miss.who else f"{roller.name}'s"
    turn.say(helper, f"uses {chance.feature.name} on {whose} roll. {chance.words}.")
    chance.pay(turn, helper)
    _take_back(turn, miss)
    roll = _changed(turn, miss, chance)
    endings.bring_back(turn, miss.who, turn.one(Ticked).ended, hopeful=roll.hopeful)
    play_again(play_of(turn, miss), roll, experienced=miss.experienced)
