"""A move made ready to play: its damage worked out for one user, and any part changed by hand."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from combat.rules import dice
from combat.rules.fields import Roll
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Damage, Difficulty, Impact, Move, Reaction
from combat.rules.thresholds.data.terms import Conditions, Few, Trait, Types
from combat.rules.thresholds.playing.duality import Edge
from combat.rules.thresholds.playing.further_parts import FurtherParts
from combat.rules.thresholds.sheets import Body, Foe, Hero, Weapon

Rolling = Literal["none", "attack", "action", "reaction"]
Minions = Annotated[int, Meta(ge=1, le=99)]
STANDARD = Move(roll="attack", damage=Damage(standard=True))


def _standard(sheet: Body, weapon: Weapon | None, more_proficiency: int) -> Damage:
    if isinstance(sheet, Foe):
        return Damage(dice=sheet.damage_now, types=sheet.types, direct=sheet.direct)
    if isinstance(sheet, Hero) and weapon:
        own = sheet.boosted(weapon.damage_at(sheet.proficiency_now + more_proficiency), weapon.types, weapon)
        others = (other for other in sheet.arms if other.id != weapon.id and weapon.range == "Melee")
        paired = sum(feature.move.damage.paired for other in others for feature in other.features)
        return Damage(dice=dice.added(own, paired), types=weapon.types)
    return Damage()


def scaled(sheet: Body, damage: Damage, more_proficiency: int = 0) -> str:
    times = sheet.amount_of(damage.scale) + (more_proficiency if damage.scale == "proficiency" else 0)
    return dice.multiplied(damage.dice, times) if damage.scale else damage.dice


def _riders(sheet: Body, weapon: Weapon | None) -> list[Move]:
    """What changes every attack of theirs. A weapon's own features change only its own."""
    features = sheet.features_with(weapon) if isinstance(sheet, Hero) else sheet.all_features
    riders = [f.move for f in features if f.move.rider and (f.active or not f.move.state)]
    moves = [
        move for move in riders if move.automatic and move.tactics.needs in ("", *sheet.shown_conditions)
    ]
    return moves + [Move(damage=Damage(on_ones=one.damage.on_ones)) for one in riders if one.damage.on_ones]


def _joined(first: Impact, second: Impact) -> Impact:
    return replace(second, **{name: value for name, value in asdict(first).items() if value})


def _ridden(sheet: Body, move: Move, rider: Move, standard: bool) -> Move:
    damage, more = move.damage, rider.damage
    if damage:
        damage = replace(
            damage,
            dice=dice.added(damage.dice, scaled(sheet, more) if standard and more.standard else ""),
            types=more.types or damage.types,
            severe=damage.severe or more.severe,
            direct=damage.direct or more.direct,
            forced_slot=damage.forced_slot or more.forced_slot,
            spare_die=damage.spare_die or more.spare_die,
            bursts=damage.bursts or more.bursts,
            on_ones=damage.on_ones or more.on_ones,
            rerolls=max(damage.rerolls, more.rerolls),
            with_fear=damage.with_fear or more.with_fear,
        )
    target, user = _joined(move.target, rider.target), _joined(move.user, rider.user)
    edge, further = move.edge or rider.edge, move.further or rider.further
    return replace(move, damage=damage, edge=edge, further=further, target=target, user=user)


def types_by_default(move: Move) -> Types:
    return ("magic" if move.trait == "spellcast" else "physical",)


def wielded(sheet: Body, move: Move, weapon: Weapon | None = None) -> Weapon | None:
    """The weapon that a hero makes this move with, if it takes one."""
    armed = move.armed or move.rider or move.damage.standard or (move.roll == "attack" and not move.trait)
    return (weapon or sheet.arms[0]) if armed and isinstance(sheet, Hero) else None


def worked_out(sheet: Body, move: Move, weapon: Weapon | None, chosen: Sequence[Move] = ()) -> Move:
    """With its damage as plain dice, the weapon's trait, and its riders: the automatic and the `chosen`."""
    if move.rider:
        move = replace(move, roll="attack", damage=move.damage or STANDARD.damage)
    if damage := move.damage:
        more = sum(one.damage.more_proficiency for one in (move, *chosen))
        usual = _standard(sheet, weapon, more)
        base = usual if damage.standard else Damage()
        types = damage.types or usual.types or types_by_default(move)
        rolled = dice.added(base.dice, scaled(sheet, damage, more))
        if isinstance(sheet, Hero) and not damage.standard:
            rolled = sheet.boosted(rolled, types, weapon)
        damage = replace(
            damage,
            dice=rolled,
            types=types,
            direct=damage.direct or base.direct,
            standard=False,
            scale="",
        )
    standard = move.damage.standard
    trait = sheet.attack_trait(weapon) if weapon and isinstance(sheet, Hero) else ""
    move = replace(move, damage=damage, trait=move.trait or trait)
    form = sheet.shape.move.form if isinstance(sheet, Hero) and sheet.shape else None
    if form and form.advantage and move.roll == "attack":
        move = replace(move, edge=move.edge or "advantage")
    for rider in _riders(sheet, weapon) if move.roll == "attack" else ():
        move = _ridden(sheet, move, rider, standard)
    for rider in chosen:
        move = _ridden(sheet, move, rider, True)
    if isinstance(sheet, Hero) and move.damage:
        # Damage that is just Severe would tell a player a foe's threshold.
        move = replace(move, damage=replace(move.damage, dice=dice.tidied(move.damage.dice), severe=False))
    return move


def paid_over(move: Move, times: int) -> Move:
    """Where any number may be paid: the cost and the damage that many times."""
    if not move.cost.repeats:
        return move
    damage = replace(move.damage, dice=dice.tidied(move.damage.dice, times))
    return replace(move, cost=move.cost.times(times), damage=damage)


def _rolling(move: Move) -> Rolling:
    return move.roll or ("reaction" if move.reaction else "none")


def _main_impact(move: Move) -> Impact:
    """What its targets suffer: on a failure if it is a reaction roll, or else when it succeeds."""
    return move.reaction.failure if move.reaction and not move.roll else move.target


class Changes(Struct, frozen=True, kw_only=True):
    """The parts of a move as the keypad has them. None leaves one as it was read."""

    fear: Few | None = None
    stress: Few | None = None
    hope: Few | None = None
    roll: Rolling | None = None
    trait: Trait | Literal["", "spellcast"] | None = None
    difficulty: Difficulty | None = None
    edge: Edge | None = None
    half: bool | None = None
    amount: Roll | None = None
    types: Types | None = None
    direct: bool | None = None
    forced_slot: bool | None = None
    target_stress: Roll | None = None
    target_hp: Roll | None = None
    target_hope: Roll | None = None
    conditions: Conditions | None = None

    def _given(self, **names: str) -> dict[str, Any]:
        """For each field of a part, the change that is made to it, if one is."""
        values = {field: getattr(self, name) for field, name in names.items()}
        return {field: value for field, value in values.items() if value is not None}

    def _quantities(self, **names: str) -> dict[str, str]:
        given = self._given(**names)
        return {
            field: str(given[field]) if dice.amount(given[field], names[field]) else "" for field in given
        }

    def over(self, move: Move) -> Move:
        impact = replace(
            _main_impact(move),
            **self._quantities(stress="target_stress", hp="target_hp", lose_hope="target_hope"),
            **self._given(conditions="conditions"),
        )
        damage = replace(
            move.damage,
            **self._quantities(dice="amount"),
            **self._given(types="types", direct="direct", forced_slot="forced_slot"),
        )
        damage = damage if damage.dice == move.damage.dice else replace(damage, severe=False)
        move = replace(
            self._rolled(move, impact),
            cost=replace(move.cost, **self._given(fear="fear", stress="stress", hope="hope")),
            damage=damage if damage.dice else Damage(),
            **self._given(edge="edge"),
        )
        if not (reaction := move.reaction):
            return replace(move, **self._given(trait="trait", difficulty="difficulty"))
        if self.half is not None and self.half != (reaction.damage == "half"):
            reaction = replace(reaction, damage="half" if self.half else "none")
        if self.trait == "spellcast" or move.trait:
            move = replace(move, **self._given(trait="trait"))
        else:
            reaction = replace(reaction, **self._given(trait="trait"))
        return replace(move, reaction=replace(reaction, **self._given(difficulty="difficulty")))

    def _rolled(self, move: Move, impact: Impact) -> Move:
        was, roll = _rolling(move), self.roll or _rolling(move)
        if roll == "reaction":
            reaction = replace(move.reaction or Reaction(), failure=impact)
            return replace(move, roll="", reaction=reaction, target=move.target if was == roll else Impact())
        kept = move.reaction if was == roll else None
        return replace(move, roll="" if roll == "none" else roll, reaction=kept, target=impact)


def bonus_of(sheet: Body, weapon: Weapon | None) -> str:
    if isinstance(sheet, Foe):
        return sheet.bonus
    if not (weapon and isinstance(sheet, Hero)):
        return "0"
    # A Spellcast Roll already has what is added to every attack.
    counted = sheet.bonus_with("attack", None) if sheet.attack_trait(weapon) == "spellcast" else 0
    return str(weapon.bonus + sheet.bonus_with("attack", weapon) - counted)


def minions_of(sheet: Body, move: Move) -> int:
    """How many join in, unless the GM says otherwise."""
    return max(1, sheet.headcount) if move.damage.each else 1


def loaded(sheet: Body, feature: Feature | None = None) -> dict[str, Any]:
    """The arguments of `use` that play a feature, or the standard attack, just as it was read."""
    read = feature.move if feature else STANDARD
    weapon = wielded(sheet, read)
    move = worked_out(sheet, read, weapon)
    reaction, damage, impact = move.reaction, move.damage, _main_impact(move)
    parts = Changes(
        fear=move.cost.fear,
        stress=move.cost.stress,
        hope=move.cost.hope,
        roll=_rolling(move),
        trait=move.trait or (reaction.trait if reaction else ""),
        difficulty=(reaction or move).difficulty,
        edge=move.edge,
        half=bool(reaction and reaction.damage == "half"),
        amount=damage.dice or 0,
        types=damage.types or ("physical",),
        direct=damage.direct,
        forced_slot=damage.forced_slot,
        target_stress=impact.stress or 0,
        target_hp=impact.hp or 0,
        target_hope=impact.lose_hope or 0,
        conditions=impact.conditions,
    )
    further = asdict(FurtherParts.of(move))
    return asdict(parts) | further | {"bonus": bonus_of(sheet, weapon), "count": minions_of(sheet, move)}
