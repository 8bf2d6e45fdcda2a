"""All that can happen to one creature, damage aside. Each line says what really changed."""

from typing import Literal

from msgspec.structs import replace

from combat.rules import dice
from combat.rules.amounts import rolled
from combat.rules.receipts import counted, listed
from combat.rules.records import Character
from combat.rules.thresholds.data.move import Impact
from combat.rules.thresholds.harm import conditions
from combat.rules.thresholds.scene.fear import gain_fear
from combat.rules.thresholds.sheets import MOST, Body, Hero
from combat.rules.turn import Turn

Track = Literal["hp", "stress", "slots"]
HEALABLE = ("conscious", "unconscious", "defeated")
_AMOUNTS = ("stress", "hp", "lose_hope", "slots", "clear_stress", "clear_hp", "clear_slots", "gain_hope")


def marks_between(before: Body, after: Body) -> str:
    """What has been marked, as in "2 HP and 1 Stress"."""
    marks = {"HP": after.hp_marked - before.hp_marked, "Stress": after.stress_marked - before.stress_marked}
    return listed([f"{number} {track}" for track, number in marks.items() if number > 0])


def _mark(turn: Turn, character: Character[Body], after: Body, why: str = "") -> None:
    before = character.sheet
    marked, taken = marks_between(before, after), before.health[0] - after.health[0]
    # Players learn no more of a foe's Stress than its conditions show.
    told = "is hurt." if character.foe and taken else None
    turn.say(turn.write(character, after), f"marks {marked or 'nothing'}.{why}", told=told, taken=taken)


def mark_stress(turn: Turn, character: Character[Body], amount: int) -> None:
    sheet = character.sheet
    room = sheet.stress - sheet.stress_marked
    why = f" Of {amount} Stress there is room for {room}." if amount > room else ""
    _mark(turn, character, sheet.stressed(amount), why)


def mark_hp(turn: Turn, character: Character[Body], amount: int) -> None:
    _mark(turn, character, character.sheet.wounded(amount))


def mark_slots(turn: Turn, hero: Character[Hero], amount: int) -> None:
    """For want of a slot, an HP."""
    slots = min(amount, hero.sheet.slots_free)
    if slots or not amount:
        hero = turn.write(hero, hero.sheet.slots_changed(slots))
        turn.say(hero, f"marks {counted(slots, 'Armor Slot')}.")
    if slots < amount:
        _mark(turn, hero, hero.sheet.wounded(1), " There is no Armor Slot left to mark.")


def cleared(sheet: Body, track: Track, amount: int) -> tuple[Body, str]:
    """The sheet with up to `amount` cleared, and what that came to in words."""
    if track == "hp":
        return sheet.healed(hp=amount), f"{min(amount, sheet.hp_marked)} HP"
    if track == "stress":
        return sheet.healed(stress=amount), f"{min(amount, sheet.stress_marked)} Stress"
    if not isinstance(sheet, Hero):
        return sheet, "no Armor Slot"
    return sheet.slots_changed(-amount), counted(min(amount, sheet.slots_marked), "Armor Slot")


def clear(turn: Turn, character: Character[Body], track: Track, amount: int) -> None:
    sheet, words = cleared(character.sheet, track, amount)
    turn.say(turn.write(character, sheet), f"{'repairs' if track == 'slots' else 'clears'} {words}.")


def shift_hope(turn: Turn, hero: Character[Hero], change: int, losing: str = "loses") -> str:
    """Change it by as much as fits. Gives what that came to, in words that follow a name."""
    held = turn.write(hero, hero.sheet.hopeful(change)).sheet.hope
    if held == hero.sheet.hope:
        return f"{'already' if change > 0 else 'still'} holds {held} Hope"
    return f"{'gains' if change > 0 else losing} {abs(held - hero.sheet.hope)} Hope, and holds {held}"


def dice_of(impact: Impact) -> list[int]:
    """The dice that `fixed` rolls, in order."""
    return [die for name in (*_AMOUNTS, "fear_dice") for die in dice.parse(getattr(impact, name) or 0).dice]


def fixed(turn: Turn, impact: Impact, source: str = "") -> Impact:
    """With its dice rolled, once for everyone that it happens to. `source` is whoever makes the move."""
    impact = replace(impact, source=source) if impact.until else impact
    amounts = {name: rolled(turn, amount) for name in _AMOUNTS if (amount := getattr(impact, name))}
    if impact.fear_dice:
        impact = replace(impact, fear=min(MOST, impact.fear + rolled(turn, impact.fear_dice)), fear_dice="")
    return replace(impact, **{name: str(min(99, number) or "") for name, number in amounts.items()})


def apply(turn: Turn, key: str, impact: Impact) -> None:
    """A `fixed` impact. Only those who stand are harmed, and only the living healed."""

    if impact and isinstance(turn.get(key), Character):
        _apply(turn, key, impact)
    if impact.fear:
        turn.say(None, gain_fear(turn, impact.fear))


def _apply(turn: Turn, key: str, impact: Impact) -> None:
    def now() -> Character[Body]:
        return turn.find(key, Character, "character")

    hero = isinstance(now().sheet, Hero)
    if now().standing:
        for amount, mark in ((impact.stress, mark_stress), (impact.hp, mark_hp)):
            if amount:
                mark(turn, now(), int(amount))
        if hero and impact.slots:
            mark_slots(turn, turn.seen(key, Hero), int(impact.slots))
        if impact.conditions:
            conditions.give(turn, key, impact)
    if now().status in HEALABLE:
        for track, number in _healing(now().sheet, impact).items():
            clear(turn, now(), track, number)
        for condition in impact.clear_conditions:
            conditions.lift(turn, now(), condition)
        if hero and (change := int(impact.gain_hope or 0) - int(impact.lose_hope or 0)):
            turn.say(now(), f"{shift_hope(turn, turn.seen(key, Hero), change)}.")


def _healing(sheet: Body, impact: Impact) -> dict[Track, int]:
    """Of "HP or Stress" with no choice made, HP comes first."""
    asked: dict[Track, str] = {
        "hp": impact.clear_hp,
        "stress": impact.clear_stress,
        "slots": impact.clear_slots,
    }
    if impact.either and impact.clear_hp and impact.clear_stress:
        del asked["stress" if sheet.hp_marked else "hp"]
    return {track: int(amount) for track, amount in asked.items() if amount}
