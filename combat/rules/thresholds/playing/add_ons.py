"""What a hero may add to a roll before making it: a feature that rides on an attack, or a die they hold."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules import dice
from combat.rules.fields import Label
from combat.rules.receipts import listed
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Cost, Damage, Move
from combat.rules.thresholds.playing import paying
from combat.rules.thresholds.playing.duality import Terms
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.sheets import Body, Hero, Weapon

# Their keys.
Adding = Annotated[tuple[Label, ...], Meta(max_length=12)]


class AddOn(Struct, frozen=True):
    """One way to use a feature on another move."""

    feature: Feature
    # What it adds, and its cost.
    move: Move
    # Where the feature has several ways, which.
    way: str = ""

    @property
    def key(self) -> str:
        return f"{self.feature.id}/{self.way}" if self.way else self.feature.id

    @property
    def waits(self) -> bool:
        """Whether it is paid for only if the roll succeeds."""
        return self.move.cost.on_success or not (self.move.cost or self.move.counted or self.move.bonus)

    def paid(self, sheet: Body) -> Body:
        now = next((own for own in sheet.all_features if own.id == self.feature.id), None)
        if not now and self.feature.gift:
            raise Refusal(f"{self.feature.name} has none left.")
        return paying.paid(sheet, now or self.feature, self.move.cost, counted=self.move.counted)


def _ways(sheet: Hero, feature: Feature) -> Iterator[AddOn]:
    move = feature.move
    if (pool := move.pool) and pool.die and feature.tokens and not (pool.climbs or move.mechanisms):
        die = f"d{paying.sides(sheet, feature)}"
        move = Move(rider=True, cost=Cost(tokens=1), bonus=die, damage=Damage(dice=die, standard=True))
    if not (move.rider or move.bonus) or move.automatic:
        return
    if move.bonus and move.damage.dice:
        yield AddOn(feature, replace(move, damage=Damage()), "roll")
        yield AddOn(feature, replace(move, bonus="", cost=move.cost.having(on_success=True)), "damage")
    elif move.user.either:
        for track, marked in (("hp", sheet.hp_marked), ("stress", sheet.stress_marked)):
            if marked:
                yield AddOn(feature, replace(move, user=move.user.choosing(track)), track)
    else:
        yield AddOn(feature, move)


def _suits(added: Move, move: Move) -> bool:
    if added.bonus:
        return bool(move.roll)
    harder = added.damage.dice or added.damage.more_proficiency
    return move.roll == "attack" and bool(move.damage or not harder) and not (added.further and move.further)


def offered(sheet: Body, move: Move, weapon: Weapon | None, main: Feature | None = None) -> list[AddOn]:
    """For a move that has been worked out, from the feature `main`. Some may be past their means."""
    if not isinstance(sheet, Hero):
        return []
    features = (feature for feature in sheet.features_with(weapon) if feature != main)
    return [one for feature in features for one in _ways(sheet, feature) if _suits(one.move, move)]


def for_any_roll(sheet: Hero) -> list[AddOn]:
    return offered(sheet, Move(roll="action"), None)


def held_dice(sheet: Hero) -> list[AddOn]:
    """Those that suit a reaction roll too."""
    return [one for one in for_any_roll(sheet) if one.move.cost.tokens]


def chosen(on_offer: Iterable[AddOn], keys: Iterable[str]) -> tuple[AddOn, ...]:
    by_key = {one.key: one for one in on_offer}
    try:
        return tuple(by_key[key] for key in dict.fromkeys(keys))
    except KeyError:
        raise Refusal("One of those can no longer be added to this roll.", "adding") from None


def _pay(mover: Mover, added: Sequence[AddOn]) -> None:
    for one in added:
        mover.write(one.paid(mover.sheet))
    prices = [str(one.move.cost) for one in added if one.move.cost and not one.move.cost.tokens]
    if added:
        pays = f" Pays {listed(prices)}." if prices else ""
        mover.say(f"adds {listed([one.feature.name for one in added])}.{pays}")


def before_the_roll(mover: Mover, added: Sequence[AddOn], owed: Sequence[AddOn] = ()) -> Terms:
    """Pay for those that cannot wait, and refuse unless the rest, and what is `owed`, could be paid too."""
    _pay(mover, now := [one for one in added if not one.waits])
    sheet = mover.sheet
    for one in (*owed, *(one for one in added if one.waits)):
        sheet = one.paid(sheet)
    return [(mover.turn.cup.total(dice.parse(one.move.bonus or 0))[0], one.feature.name) for one in now]


def on_success(mover: Mover, added: Sequence[AddOn]) -> None:
    _pay(mover, [one for one in added if one.waits])
