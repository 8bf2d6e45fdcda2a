"""Putting a hero's things in the library, filing its entries, and taking weapons and cards from it."""

from msgspec.structs import replace as changed

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name
from combat.rules.library import Saved, keep, named
from combat.rules.receipts import listed
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.arms import armed
from combat.rules.thresholds.authoring.collection import (
    CardLevel,
    SavedArmor,
    SavedCard,
    SavedClass,
    SavedWeapon,
)
from combat.rules.thresholds.authoring.equipment import numbered, owned
from combat.rules.thresholds.authoring.feature_editing import gain, holder, swap
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.playing.feature_use import renew_feature
from combat.rules.thresholds.sheets import Hero
from combat.rules.thresholds.sheets.body import Boxes, Stat
from combat.rules.thresholds.sheets.foe import Tier
from combat.rules.turn import Turn

commands = Commands()


@commands.gm
def save_armor(turn: Turn, who: Key, piece: Key, replace: bool = False) -> None:
    """Keep a hero's armor in the library, unmarked. With `replace`, in place of another of that name."""
    armor = owned(turn.seen(who, Hero), piece)
    fresh = changed(armor, marked=0, id="", features=numbered(armor.features, ""))
    old = named(turn, SavedArmor, armor.name)
    keep(turn, SavedArmor(key="", name=armor.name, armor=fresh, tier=old.tier if old else 0), replace)


@commands.gm
def save_class(turn: Turn, name: Name, hp: Boxes, evasion: Stat, stress: Boxes = 6) -> None:
    """Keep a class's starting numbers in the library. One of that name takes them, and keeps its features."""
    old = named(turn, SavedClass, name) or SavedClass.blank(name)
    keep(turn, changed(old, name=name, hp=hp, evasion=evasion, stress=stress), replacing=False)


@commands.gm
def file_entry(
    turn: Turn,
    saved: Key,
    tier: Tier | None = None,
    role: Label | None = None,
    level: CardLevel | None = None,
) -> None:
    """Set the tier, role or level that a place, an armor, a weapon or a card is filed under."""
    entry = turn.find(saved, Saved, "library entry")
    given = {
        name: value
        for name, value in {"tier": tier, "role": role, "level": level}.items()
        if value is not None
    }
    if lacking := [name for name in given if name not in entry.__struct_fields__]:
        raise Refusal(f"The {entry.noun} {entry.name} has no {lacking[0]} to set here.", lacking[0])
    if given:
        keep(turn, changed(entry, **given), replacing=False)


@commands.anyone
def take_weapon(turn: Turn, who: Key, saved: Key) -> None:
    """Give a hero a weapon from the library."""
    hero, weapon = turn.own(who, Hero), turn.find(saved, SavedWeapon, "weapon").weapon
    turn.say(turn.write(hero, armed(hero.sheet, weapon, turn.seq)), f"takes up {weapon.name}.")


def _fill_by_spellcast(turn: Turn, who: str) -> None:
    """A class's pool could not be filled before its hero had that trait."""
    for feature in turn.own(who, Hero).sheet.features:
        if (pool := feature.move.pool) and pool.refill and pool.scale == "spellcast" and not feature.held:
            renew_feature(turn, who, feature.id)


@commands.anyone
def take_card(turn: Turn, who: Key, saved: Key, feature: Label = "") -> None:
    """Give a hero a card's features, or only the one with this id. Of a subclass, they get its foundation.

    With it comes its Spellcast trait, if they have none. A form's features work only in that form.
    """
    hero, card = turn.own(who, Hero), turn.find(saved, SavedCard, "card")
    wanted = [one for one in card.features if one.id == feature] if feature else card.first_features
    if form := next((one for one in wanted if one.move.form), None):
        wanted = [one if one is form else changed(one, within=form.name) for one in wanted]
        # The feature that grants such forms keeps only its text, or a form would be paid for twice.
        if grant := next(
            (own for own in hero.sheet.features if own.name == card.role and own.move.state), None
        ):
            swap(holder(turn, who), grant, grant.having(move=Move(), corrected=True, active=False, tokens=0))
            hero = turn.own(who, Hero)
    held = {(own.name, own.within) for own in hero.sheet.features}
    if not (new := [one for one in wanted if (one.name, one.within) not in held]):
        raise Refusal(f"{card.name} has nothing there that {hero.name} lacks.")
    gained = [one.name for one in new]
    if card.spellcast and not hero.sheet.spellcast:
        hero = turn.update(hero, spellcast=card.spellcast)
        gained.append(f"{card.spellcast.title()} as their Spellcast trait")
    gain(holder(turn, who), new)
    if len(gained) > len(new):
        _fill_by_spellcast(turn, who)
    turn.say(hero, f"gains {listed(gained)}.")
