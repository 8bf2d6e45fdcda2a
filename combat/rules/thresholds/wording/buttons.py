"""What the buttons on a hero's sheet say, and which of them there is room for."""

from zlib import crc32

from msgspec import Struct
from msgspec.msgpack import encode

from combat.rules.thresholds.data.features import Feature, playable_as
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.data.terms import SEVERITIES, TRAITS
from combat.rules.thresholds.playing import add_ons, loading, paying
from combat.rules.thresholds.playing.add_ons import AddOn
from combat.rules.thresholds.playing.attempts import own_terms
from combat.rules.thresholds.playing.paying import obstacle
from combat.rules.thresholds.sheets import Hero, Weapon

# As many as fit across a phone. The rest are on the Features tab.
IN_A_ROW = 3
# The characters that fit across a small phone.
LINE_OF_MARKS = 50
MOST_TIMES = 12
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


class Chip(Struct, frozen=True):
    """An add-on to tick."""

    key: str
    name: str
    note: str
    price: str
    # It needs several targets.
    spreads: bool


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
    chips: list[Chip] = []
    # Where any number may be paid, each that can be.
    times: range = range(0)
    # What may follow, if its roll succeeds.
    asides: tuple[Feature, ...] = ()

    @property
    def price(self) -> str:
        """What `times` counts."""
        return str(self.move.cost).removeprefix("1 ").replace("token", "Tokens")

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
    leading = [f"Group {hero.leading.bonus:+}".replace("-", "−")] if hero.leading else []
    helped = [f"Help +{max(offered.die for offered in hero.helped)}"] if hero.helped else []
    wound = getattr(hero, "highest_wound", "none")
    return [
        *(feature.badge for feature in hero.states),
        *hero.shown_conditions,
        *(one.token_badge for one in hero.lasting if one.tokens),
        *helped,
        *leading,
        *(f"Resists {kind}" for kind in hero.resist),
        *(f"Immune to {kind}" for kind in hero.immune),
        *([] if wound == "none" else [f"Highest wound: {wound.title()}"]),
    ]


def own_marks(hero: Hero) -> list[str]:
    """With what each condition waits for, if one line holds it. A roll to break free has its buttons."""
    waits = {one.conditions[-1]: f" {one.until}" for one in hero.lasting if not one.until.traits}
    plain = marks(hero)
    spelt_out = [mark + waits.get(mark, "") for mark in plain]
    return spelt_out if len("    ".join(spelt_out)) <= LINE_OF_MARKS else plain


def numbers(
    hero: Hero, move: Move = loading.STANDARD, weapon: Weapon | None = None, *, typed: bool = True
) -> str:
    """The roll and the damage of a move, as in "+2 · 2d8+3 physical"."""
    held = loading.wielded(hero, move, weapon)
    move = loading.worked_out(hero, move, held)
    bonus = sum(number for number, _ in own_terms(hero, move)) + int(loading.bonus_of(hero, held))
    roll = f"{bonus:+}" if move.roll else ""
    damage = f"{move.damage.dice} {' and '.join(move.damage.types) if typed else ''}".strip()
    return " · ".join(filter(None, [roll.replace("-", "−"), damage]))


def _holding(hero: Hero, feature: Feature) -> str:
    if feature not in hero.pools:
        return ""
    if feature.active:
        return f"On · {feature.held}"
    return " · ".join(map(str, feature.dice)) or f"{feature.tokens or 'None'} held"


def button(hero: Hero, feature: Feature) -> Button:
    move, holding, why_not = feature.move, _holding(hero, feature), obstacle(hero, feature)
    left = f"{feature.uses_left} left" if move.counted else ""
    cost = paying.price(hero, move)
    price = holding if cost.tokens else f"{cost}{' or more' if cost.repeats else ''}"
    note = " · ".join(filter(None, [price, left])) or numbers(hero, move, typed=False) or "Free"
    asks = bool(move.aimed or move.roll or move.user.either)
    # Tokens that only pay for the move are spent by aiming it.
    return Button(feature, note, why_not, asks, "" if move.cost.tokens and not why_not else holding)


def _adds(hero: Hero, move: Move) -> str:
    damage, user = move.damage, move.user
    more = loading.scaled(hero, damage)
    said = {
        f"+{move.bonus} to roll": move.bonus,
        f"+{more} damage": more,
        f"+{damage.more_proficiency} Proficiency": damage.more_proficiency,
        move.edge.title(): move.edge,
        "More targets": move.further,
        f"Clear {user.clear_hp} HP": user.clear_hp,
        f"Clear {user.clear_stress} Stress": user.clear_stress,
    }
    return " · ".join(words for words in said if words and said[words])


def _price(one: AddOn) -> str:
    return f"{one.feature.tokens} held" if one.move.cost.tokens else str(one.move.cost)


def _chips(hero: Hero, offered: list[AddOn]) -> list[Chip]:
    return [
        Chip(one.key, one.feature.name, _adds(hero, one.move), _price(one), bool(one.move.further))
        for one in offered
        if not obstacle(hero, one.feature, one.move.cost, counted=one.move.counted)
    ]


def roll_chips(hero: Hero) -> list[Chip]:
    return _chips(hero, add_ons.for_any_roll(hero))


def reaction_chips(hero: Hero) -> list[Chip]:
    return _chips(hero, add_ons.held_dice(hero))


def _times(hero: Hero, feature: Feature) -> range:
    cost = feature.move.cost
    counts = range(1, MOST_TIMES + 1) if cost.repeats else ()
    return range(1, 1 + sum(not obstacle(hero, feature, cost.times(count)) for count in counts))


def aim(hero: Hero, weapon_id: str, feature_id: str) -> Aim | None:
    """With neither named, it is the first weapon in hand."""
    if not feature_id:
        weapon = next((own for own in hero.arms if weapon_id in ("", own.id)), None)
        if not weapon:
            return None
        note = " · ".join(filter(None, [numbers(hero, weapon=weapon), weapon.range]))
        move = loading.worked_out(hero, loading.STANDARD, weapon)
        chips = _chips(hero, add_ons.offered(hero, move, weapon))
        return Aim(weapon.name, note, {"weapon": weapon.id}, move, chips=chips)
    feature = playable_as(hero.all_features, feature_id)
    if not feature:
        return None
    move, held = feature.move, loading.wielded(hero, feature.move)
    price, each = ("", " each") if move.cost.repeats else (str(move.cost), "")
    note = " · ".join(filter(None, [price, numbers(hero, move) + each, move.range]))
    weapons = [(own.id, own.name) for own in hero.arms if held]
    move = loading.worked_out(hero, move, held)
    chips = _chips(hero, add_ons.offered(hero, move, held, feature))
    arguments, times = {"feature": feature.id}, _times(hero, feature)
    return Aim(feature.name, note, arguments, move, weapons, chips, times, feature.asides)


def _rank(feature: Feature) -> tuple[bool, ...]:
    move = feature.move
    fights = move.state or move.pool or (move.roll and move.damage)
    return tuple(
        not one for one in (feature.active, feature.held, feature.within, fights, move.aimed, move.user)
    )


def _by_place(hero: Hero, alone: bool, *, on_the_sheet: bool) -> list[Button]:
    pools = hero.pools
    usable = [
        own
        for own in hero.all_features
        if own.active or own in pools or (own.move.playable and not own.move.rider)
    ]
    kept = sorted(usable, key=_rank)[: IN_A_ROW * (2 if alone else 1)]
    # In the sheet's own order, so that none moves when it is switched on.
    return [button(hero, feature) for feature in usable if (feature in kept) == on_the_sheet]


def nearest(hero: Hero, alone: bool = True) -> list[Button]:
    """The features on the sheet: those that are on, hold something or come with a form, then attacks.

    A rider is not among them, as it is ticked where an attack is aimed. A sheet that is `alone` on its
    screen has room for a second row.
    """
    return _by_place(hero, alone, on_the_sheet=True)


def further(hero: Hero, alone: bool = True) -> list[Button]:
    """Those that the sheet has no room for. They head the Features tab, so that none needs a scroll."""
    return _by_place(hero, alone, on_the_sheet=False)


def stamp(hero: Hero) -> int:
    """Changes whenever the Features tab would, which most hits leave alone."""
    features = hero.all_features
    obstacles = [obstacle(hero, feature) for feature in features]
    return crc32(encode((features, obstacles, hero.arms, hero.traits, hero.spellcast, hero.proficiency)))
