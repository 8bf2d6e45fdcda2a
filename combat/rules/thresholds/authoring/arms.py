"""A hero's weapons, and anyone's Experiences."""

from itertools import count
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from combat.rules import dice
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name, Text
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.equipment import numbered
from combat.rules.thresholds.data.terms import Types
from combat.rules.thresholds.data.traits import Bonus, Experience
from combat.rules.thresholds.reading.reader import read_feature
from combat.rules.thresholds.sheets import Body, Hero, Weapon
from combat.rules.thresholds.sheets.gear import MOST_PROFICIENCY, WeaponTrait
from combat.rules.turn import Turn

commands = Commands()


class WeaponValues(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A weapon as a form gives it. What is left out stays as it was."""

    name: Name | None = None
    trait: WeaponTrait | None = None
    damage: Annotated[str, Meta(min_length=1, max_length=40)] | None = None
    types: Types | None = None
    range: Label | None = None
    bonus: Bonus | None = None
    text: Text | None = None
    stowed: bool | None = None

    def over(self, weapon: Weapon) -> Weapon:
        was = weapon.text
        weapon = replace(weapon, **{name: value for name, value in asdict(self).items() if value is not None})
        dice.parse(weapon.damage, "weapon.damage")
        dice.parse(weapon.damage_at(MOST_PROFICIENCY), "weapon.damage")
        if self.text not in (None, was):
            # "Reliable: +1 to attack rolls" has a name, and plain words take the weapon's.
            name, colon, text = weapon.text.partition(": ")
            named = colon and len(name) <= 30
            read = read_feature(name if named else weapon.name, text if named else weapon.text, foe=False)
            weapon = replace(weapon, features=numbered((read,) if read.move else (), f"{weapon.id}f"))
        return weapon


def armed(sheet: Hero, weapon: Weapon, seq: int = 0) -> Hero:
    """One that is taken up in play has an id from its entry, lest undo mistake it for a dropped one."""
    taken = {own.id for own in sheet.weapons}
    free = (f"w{number}" for number in count(1) if f"w{number}" not in taken)
    fresh = f"{sheet.fresh_number(seq)}w" if seq else next(free)
    weapon = replace(weapon, id=fresh, features=numbered(weapon.features, f"{fresh}f"))
    return replace(sheet, weapons=(*sheet.weapons, weapon))


def carried(hero: Character[Hero], weapon: str) -> Weapon:
    for own in hero.sheet.weapons:
        if own.id == weapon:
            return own
    raise Refusal(f"{hero.name} no longer has that weapon.")


def _described(sheet: Hero, weapon: Weapon) -> str:
    damage = f"{sheet.weapon_damage(weapon)} {' and '.join(weapon.types)}"
    return f"{weapon.trait.title()} {sheet.attack_bonus(weapon):+}, {damage}."


@commands.anyone
def add_weapon(turn: Turn, who: Key, weapon: WeaponValues) -> None:
    """Give a hero a weapon. A damage of "d8+3" rolls as many d8 as their Proficiency."""
    hero = turn.own(who, Hero)
    new = weapon.over(Weapon(name="Weapon"))
    hero = turn.write(hero, armed(hero.sheet, new, turn.seq))
    turn.say(hero, f"takes up {new.name}. {_described(hero.sheet, new)}")


@commands.anyone
def edit_weapon(turn: Turn, who: Key, id: Key, weapon: WeaponValues) -> None:
    """Change a weapon. One that is stowed has no button, and its features do nothing."""
    hero = turn.own(who, Hero)
    old = carried(hero, id)
    if (new := weapon.over(old)) == old:
        return
    hero = turn.update(hero, weapons=tuple(new if own is old else own for own in hero.sheet.weapons))
    verb = "alters" if new.stowed == old.stowed else "stows" if new.stowed else "draws"
    turn.say(hero, f"{verb} {new.name}. {_described(hero.sheet, new)}")


@commands.anyone
def drop_weapon(turn: Turn, who: Key, id: Key) -> None:
    """Take a weapon off a hero's sheet."""
    hero = turn.own(who, Hero)
    gone = carried(hero, id)
    turn.update(hero, weapons=tuple(own for own in hero.sheet.weapons if own is not gone))
    turn.say(hero, f"parts with {gone.name}.")


def experience(character: Character[Body], name: str) -> Experience:
    if found := character.sheet.experience(name):
        return found
    raise Refusal(f"{character.name} has no Experience called {name}.")


@commands.anyone
def set_experience(turn: Turn, who: Key, name: Name, bonus: Bonus = 2) -> None:
    """Give a hero or a foe an Experience, or change the bonus of one that they have."""
    character = turn.own(who, Body)
    old, new, held = (
        character.sheet.experience(name),
        Experience(name=name, bonus=bonus),
        character.sheet.experiences,
    )
    if new != old:
        turn.update(
            character, experiences=tuple(new if e is old else e for e in held) if old else (*held, new)
        )
        turn.say(character, f"has the Experience {name} {bonus:+}.")


@commands.anyone
def drop_experience(turn: Turn, who: Key, name: Name) -> None:
    """Take an Experience off a sheet."""
    character = turn.own(who, Body)
    gone = experience(character, name)
    turn.update(character, experiences=tuple(e for e in character.sheet.experiences if e is not gone))
    turn.say(character, f"loses the Experience {gone.name}.")
