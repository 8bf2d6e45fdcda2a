"""Marking and clearing tracks without a hit: Stress, healing, repair, Hope, Fear and conditions."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.amounts import rolled
from combat.rules.commands import Commands
from combat.rules.fields import Key, Name, Roll, Targets
from combat.rules.receipts import counted
from combat.rules.records import Record
from combat.rules.refusal import Refusal
from combat.rules.thresholds.hits import require_conscious, unable
from combat.rules.thresholds.sheets import MOST, Body, Hero
from combat.rules.turn import Turn

commands = Commands()
Track = Literal["hp", "stress", "slots"]
Change = Annotated[int, Meta(ge=-MOST, le=MOST)]
CONDITIONS = ("Vulnerable", "Hidden", "Restrained")


class Fear(Record, frozen=True, kw_only=True):
    kind = "fear"
    public = True

    held: int = 0


def gain_fear(turn: Turn, amount: int) -> int:
    fear = turn.one(Fear)
    return turn.put(replace(fear, held=min(MOST, fear.held + amount))).held


def cleared(sheet: Body, track: Track, amount: int) -> tuple[Body, str]:
    """The sheet with up to `amount` cleared, and what that came to in words."""
    if track == "hp":
        return sheet.healed(hp=amount), f"{min(amount, sheet.hp_marked)} HP"
    if track == "stress":
        return sheet.healed(stress=amount), f"{min(amount, sheet.stress_marked)} Stress"
    if not isinstance(sheet, Hero):
        raise Refusal("Foes have no Armor Slots.")
    return sheet.slots_changed(-amount), counted(min(amount, sheet.slots_marked), "Armor Slot")


@commands.anyone
def stress(turn: Turn, targets: Targets, amount: Roll = 1, voluntary: bool = False) -> None:
    number = rolled(turn, amount)
    for key in dict.fromkeys(targets):
        character = turn.own(key, Body)
        require_conscious(character)
        sheet = character.sheet
        room = sheet.stress - sheet.stress_marked
        if voluntary and number > room:
            raise Refusal(f"{character.name} cannot pay {number} Stress: there is room for {room}.")
        overflow = f" There is room for {room}, and the rest is 1 HP." if number > room else ""
        turn.write(character, sheet.stressed(number))
        turn.say(character, f"marks {number} Stress.{overflow}", taken=int(number > room))


@commands.anyone
def mark(turn: Turn, targets: Targets, track: Literal["hp", "slots"], amount: Roll = 1) -> None:
    number = rolled(turn, amount)
    for key in dict.fromkeys(targets):
        character = turn.own(key, Body)
        require_conscious(character)
        if track == "hp":
            turn.write(character, character.sheet.wounded(number))
            turn.say(character, f"marks {number} HP.", taken=min(number, character.sheet.hp_left))
            continue
        hero = turn.own(key, Hero)
        if number > hero.sheet.slots_free:
            raise Refusal(f"{hero.name} has {counted(hero.sheet.slots_free, 'free Armor Slot')}.")
        turn.write(hero, hero.sheet.slots_changed(number))
        turn.say(hero, f"marks {counted(number, 'Armor Slot')}.")


@commands.anyone
def clear(turn: Turn, targets: Targets, track: Track = "hp", amount: Roll = 1) -> None:
    number = rolled(turn, amount)
    for key in dict.fromkeys(targets):
        character = turn.ally(key, Body)
        if character.status not in ("conscious", "unconscious", "defeated"):
            raise unable(character)
        sheet, words = cleared(character.sheet, track, number)
        turn.say(turn.write(character, sheet), f"{'repairs' if track == 'slots' else 'clears'} {words}.")


@commands.anyone
def hope(turn: Turn, who: Key, change: Change) -> None:
    hero = turn.own(who, Hero)
    if hero.sheet.hope + change < 0:
        raise Refusal(f"{hero.name} holds only {hero.sheet.hope} Hope.")
    hero = turn.write(hero, hero.sheet.hopeful(change))
    turn.say(hero, f"{'spends' if change < 0 else 'gains'} {abs(change)} Hope, and holds {hero.sheet.hope}.")


@commands.gm
def fear(turn: Turn, change: Change) -> None:
    if turn.one(Fear).held + change < 0:
        raise Refusal(f"The GM holds only {turn.one(Fear).held} Fear.")
    held = gain_fear(turn, change)
    turn.say(None, f"The GM {'spends' if change < 0 else 'gains'} {abs(change)} Fear, and holds {held}.")


@commands.anyone
def condition(turn: Turn, who: Key, name: Name, on: bool = True) -> None:
    character = turn.own(who, Body)
    name = name.title() if name.title() in CONDITIONS else name
    others = tuple(held for held in character.sheet.conditions if held.casefold() != name.casefold())
    if on and len(others) >= MOST:
        raise Refusal(f"A sheet holds at most {MOST} conditions.", "name")
    character = turn.update(character, conditions=(*others, name) if on else others)
    still = name == "Vulnerable" and character.sheet.overwhelmed
    off = "is still Vulnerable, from full Stress." if still else f"is no longer {name}."
    turn.say(character, f"is {name}." if on else off)
