"""Marking and clearing tracks without a hit: Stress, healing, repair, Hope, Fear and conditions."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.amounts import rolled
from combat.rules.commands import Commands
from combat.rules.fields import Key, Name, Roll, Targets
from combat.rules.receipts import counted
from combat.rules.refusal import Refusal
from combat.rules.thresholds.harm import conditions, impacts
from combat.rules.thresholds.harm.hits import require_conscious, unable
from combat.rules.thresholds.scene.fear import gain_fear, spend_fear
from combat.rules.thresholds.sheets import MOST, Body, Hero
from combat.rules.turn import Turn

commands = Commands()
Change = Annotated[int, Meta(ge=-MOST, le=MOST)]


@commands.anyone
def stress(turn: Turn, targets: Targets, amount: Roll = 1, voluntary: bool = False) -> None:
    """Mark Stress. What does not fit costs 1 HP, or is refused if it is `voluntary`."""
    number = rolled(turn, amount)
    for key in dict.fromkeys(targets):
        character = turn.own(key, Body)
        require_conscious(character)
        room = character.sheet.stress - character.sheet.stress_marked
        if voluntary and number > room:
            raise Refusal(f"{character.name} cannot pay {number} Stress: there is room for {room}.")
        impacts.mark_stress(turn, character, number)


@commands.anyone
def mark(turn: Turn, targets: Targets, track: Literal["hp", "slots"], amount: Roll = 1) -> None:
    """Mark Hit Points or Armor Slots outright, with no thresholds and no prompt."""
    number = rolled(turn, amount)
    for key in dict.fromkeys(targets):
        character = turn.own(key, Body)
        require_conscious(character)
        if track == "hp":
            impacts.mark_hp(turn, character, number)
            continue
        hero = turn.own(key, Hero)
        if number > hero.sheet.slots_free:
            raise Refusal(f"{hero.name} has {counted(hero.sheet.slots_free, 'free Armor Slot')}.")
        impacts.mark_slots(turn, hero, number)


@commands.anyone
def clear(turn: Turn, targets: Targets, track: impacts.Track = "hp", amount: Roll = 1) -> None:
    """Clear Hit Points, Stress or Armor Slots."""
    number = rolled(turn, amount)
    for key in dict.fromkeys(targets):
        character = turn.ally(key, Body)
        if character.status not in impacts.HEALABLE:
            raise unable(character)
        if track == "slots" and character.foe:
            raise Refusal("Foes have no Armor Slots.")
        impacts.clear(turn, character, track, number)


@commands.anyone
def hope(turn: Turn, who: Key, change: Change) -> None:
    """Gain Hope, or with a negative number spend it."""
    hero = turn.own(who, Hero)
    if hero.sheet.hope + change < 0:
        raise Refusal(f"{hero.name} holds only {hero.sheet.hope} Hope.")
    turn.say(hero, f"{impacts.shift_hope(turn, hero, change, 'spends')}.")


@commands.gm
def fear(turn: Turn, change: Change) -> None:
    """Gain Fear, or with a negative number spend it."""
    if change < 0:
        turn.say(None, f"The GM spends {-change} Fear, and holds {spend_fear(turn, -change)}.")
    else:
        turn.say(None, gain_fear(turn, change))


@commands.anyone
def condition(turn: Turn, who: Key, name: Name, on: bool = True) -> None:
    """Put a condition on, or take it off. A player may do so for their own, and for a foe in sight."""
    character = turn.target(who, Body)
    if on and len(character.sheet.conditions) >= MOST and not conditions.holds(character.sheet, name):
        raise Refusal(f"A sheet holds at most {MOST} conditions.", "name")
    (conditions.inflict if on else conditions.lift)(turn, character, name)
