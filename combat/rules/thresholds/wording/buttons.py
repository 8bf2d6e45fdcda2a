"""What the buttons on a hero's sheet say, and which of them there is room for."""

from zlib import crc32

from msgspec import Struct
from msgspec.msgpack import encode

from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.data.terms import SEVERITIES, TRAITS
from combat.rules.thresholds.playing import loading
from combat.rules.thresholds.playing.attempts import own_terms
from combat.rules.thresholds.playing.paying import obstacle
from combat.rules.thresholds.sheets import Hero, Weapon

# As many as fit across a phone. The rest are on the Features tab.
IN_A_ROW = 3
TRAIT_NAMES = [(trait, trait.title()) for trait in TRAITS]
WEAPON_TRAITS = [*TRAIT_NAMES, ("spellcast", "Spellcast")]


class Button(Struct, frozen=True):
    feature: Feature
    # Its price, or what is left of it.
    note: str
    # Why it cannot be used now.
    obstacle: str
    # Something must be chosen before it is played.
    asks: bool
    # Its dice or its count, if it keeps any.
    holding: str


class Aim(Struct, frozen=True):
    """A weapon or a feature, about to be played."""

    name: str
    note: str
    # Those of `use` that say which it is.
    arguments: dict[str, str]
    # With the weapon's or the sheet's numbers in it.
    move: Move
    # The id and name of each weapon that a feature could be made with.
    weapons: list[tuple[str, str]] = []

    @property
    def harmless(self) -> bool:
        """Whether it might be meant for an ally, as a condition such as Hidden might."""
        move, to = self.move, self.move.target
        harms = to.stress or to.hp or to.lose_hope or to.slots
        return not (harms or move.damage or move.reaction or move.roll == "attack")

    @property
    def for_allies(self) -> bool:
        return self.harmless and not self.move.target.conditions

    @property
    def chooses_track(self) -> bool:
        return self.move.target.either or self.move.user.either

    @property
    def needs_difficulty(self) -> bool:
        at_foes = self.move.aimed and not self.for_allies
        return self.move.roll == "action" and not (self.move.difficulty or at_foes)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def ladder(thresholds: tuple[int, ...]) -> tuple[tuple[int, str], ...]:
    """Each threshold, with the severity that starts there."""
    return tuple(zip(thresholds, map(str.title, SEVERITIES[4 - len(thresholds) : 4]), strict=True))


def marks(hero: Hero) -> list[str]:
    """What is true of them for now, which everyone who sees them sees."""
    helped = [f"Help +{max(offered.die for offered in hero.helped)}"] if hero.helped else []
    wound = getattr(hero, "highest_wound", "none")
    return [
        *(feature.badge for feature in hero.states),
        *hero.shown_conditions,
        *helped,
        *(f"Resists {kind}" for kind in hero.resist),
        *(f"Immune to {kind}" for kind in hero.immune),
        *([] if wound == "none" else [f"Highest wound: {wound.title()}"]),
    ]


def numbers(hero: Hero, move: Move = loading.STANDARD, weapon: Weapon | None = None) -> str:
    """The roll and the damage of a move, as in "+2 · 2d8+3 physical"."""
    held = loading.wielded(hero, move, weapon)
    move = loading.worked_out(hero, move, held)
    bonus = sum(number for number, _ in own_terms(hero, move)) + int(loading.bonus_of(hero, held))
    roll = f"{bonus:+}" if move.roll else ""
    damage = f"{move.damage.dice} {' and '.join(move.damage.types)}" if move.damage else ""
    return " · ".join(filter(None, [roll.replace("-", "−"), damage]))


def _holding(hero: Hero, feature: Feature) -> str:
    if feature not in hero.pools:
        return ""
    if feature.active:
        return f"On · {feature.held}"
    return " · ".join(map(str, feature.dice)) or f"{feature.tokens or 'None'} held"


def button(hero: Hero, feature: Feature) -> Button:
    move = feature.move
    left = f"{feature.uses_left} left" if move.counted else ""
    note = " · ".join(filter(None, [str(move.cost), left])) or numbers(hero, move) or "Free"
    asks = bool(move.aimed or move.roll or move.user.either)
    return Button(feature, note, obstacle(hero, feature), asks, _holding(hero, feature))


def aim(hero: Hero, weapon_id: str, feature_id: str) -> Aim | None:
    """With neither named, it is the first weapon in hand."""
    if not feature_id:
        weapon = next((own for own in hero.arms if weapon_id in ("", own.id)), None)
        if not weapon:
            return None
        note = " · ".join(filter(None, [numbers(hero, weapon=weapon), weapon.range]))
        return Aim(
            weapon.name, note, {"weapon": weapon.id}, loading.worked_out(hero, loading.STANDARD, weapon)
        )
    feature = next((own for own in hero.all_features if own.id == feature_id), None)
    if not feature:
        return None
    move, held = feature.move, loading.wielded(hero, feature.move)
    note = " · ".join(filter(None, [str(move.cost), numbers(hero, move), move.range]))
    weapons = [(own.id, own.name) for own in hero.arms if held]
    return Aim(feature.name, note, {"feature": feature.id}, loading.worked_out(hero, move, held), weapons)


def _fights(move: Move) -> bool:
    return bool(move.state or move.pool or (move.roll and move.damage))


def nearest(hero: Hero) -> list[Button]:
    """The features on the sheet: those that are on, hold something or come with a form, then attacks."""
    pools = hero.pools
    usable = [own for own in hero.all_features if own.active or own.move.playable or own in pools]
    kept = sorted(
        usable, key=lambda own: (not own.active, not own.held, not own.within, not _fights(own.move))
    )[:IN_A_ROW]
    # In the sheet's own order, so that none moves when it is switched on.
    return [button(hero, feature) for feature in usable if feature in kept]


def stamp(hero: Hero) -> int:
    """Changes whenever the Features tab would, which most hits leave alone."""
    features = hero.all_features
    obstacles = [obstacle(hero, feature) for feature in features]
    return crc32(encode((features, obstacles, hero.arms, hero.traits, hero.spellcast, hero.proficiency)))
