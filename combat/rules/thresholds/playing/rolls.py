"""The commands that make a move: a feature, an attack, or a bare roll."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import dice
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Modifier, Roll, Targets
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.arms import carried
from combat.rules.thresholds.data.features import Feature, playable_as
from combat.rules.thresholds.data.move import Damage, Difficulty, Move
from combat.rules.thresholds.data.tactics import Share
from combat.rules.thresholds.data.terms import Conditions, Few, Trait, Types
from combat.rules.thresholds.data.traits import Chosen
from combat.rules.thresholds.harm.hits import require_able, require_conscious
from combat.rules.thresholds.playing import add_ons, endings, loading, paying
from combat.rules.thresholds.playing.add_ons import Adding
from combat.rules.thresholds.playing.duality import Edge, spend_hope
from combat.rules.thresholds.playing.further_parts import FurtherParts
from combat.rules.thresholds.playing.kept import HopeDie
from combat.rules.thresholds.playing.loading import STANDARD, Changes, Minions, Rolling
from combat.rules.thresholds.playing.made import Play
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.playing.plays import play
from combat.rules.thresholds.scene import places
from combat.rules.thresholds.sheets import Body, Foe, Hero, Weapon
from combat.rules.thresholds.sheets.hero import Help
from combat.rules.turn import Turn

commands = Commands()
AnyTrait = Trait | Literal["", "spellcast"]
AnyTargets = Annotated[tuple[Key, ...], Meta(max_length=500)]


def _mover(turn: Turn, who: str) -> Mover:
    if who == places.Place.kind:
        places.in_play(turn)
    elif who:
        turn.own(who, Body)
    elif not turn.actor.gm:
        raise Refusal("Say who makes the move.", "who")
    return Mover(turn, who)


def _feature(mover: Mover, feature: str) -> Feature | None:
    found = playable_as(mover.sheet.all_features, feature) if feature else None
    if feature and not found:
        raise Refusal(f"{mover.name or 'Nobody'} no longer has that feature.")
    if found and found.move.automatic:
        raise Refusal(f"{found.name} works by itself.")
    # A foe's reaction to the blow that defeats it is its last.
    if (character := mover.character) and not (character.foe and found and found.move.trigger):
        require_able(character)
    return found


def _weapon(mover: Mover, weapon: str) -> Weapon | None:
    if not (hero := mover.hero) or not weapon:
        return None
    if hero.sheet.shape:
        return hero.sheet.arms[0]
    return hero.sheet.unarmed if weapon == hero.sheet.unarmed.id else carried(hero, weapon)


@commands.anyone
def use(
    turn: Turn,
    who: Label = "",
    feature: Label = "",
    targets: AnyTargets = (),
    weapon: Label = "",
    experiences: Chosen = (),
    modifier: Modifier = 0,
    extra: Roll = 0,
    count: Minions | None = None,
    clear: Literal["", "hp", "stress"] = "",
    bonus: Roll | None = None,
    fear: Few | None = None,
    stress: Few | None = None,
    hope: Few | None = None,
    roll: Rolling | None = None,
    trait: AnyTrait | None = None,
    difficulty: Difficulty | None = None,
    edge: Edge | None = None,
    half: bool | None = None,
    amount: Roll | None = None,
    types: Types | None = None,
    direct: bool | None = None,
    forced_slot: bool | None = None,
    target_stress: Roll | None = None,
    target_hp: Roll | None = None,
    target_hope: Roll | None = None,
    conditions: Conditions | None = None,
    target_slots: Roll | None = None,
    target_fear: Roll | None = None,
    failed_stress: Roll | None = None,
    failed_hp: Roll | None = None,
    passed_stress: Roll | None = None,
    passed_hope: Roll | None = None,
    gain_fear: Roll | None = None,
    own_hp: Roll | None = None,
    own_stress: Roll | None = None,
    summons: Roll | None = None,
    countdown: Roll | None = None,
    allies: Roll | None = None,
    share: Share | None = None,
    adding: Adding = (),
    times: Annotated[int, Meta(ge=1, le=12)] = 1,
    first: Label = "",
    hope_die: HopeDie = 12,
) -> None:
    """Play a move: pay, roll, ask and deal. `who` is a character, "place", or for the GM nobody.

    With no `feature` it is a character's standard attack. `extra` adds damage, `count` is the Minions that
    join in, and `clear` chooses where a move clears HP or Stress. From `bonus` to `share`, each argument
    replaces that part of the move as it was read, and from `target_slots` on they are the GM's alone.
    `adding` names a hero's features that ride on the roll, `times` is how often a cost of "any number" is
    paid, and `first` is the main target of several. `hope_die` is that die's sides.
    """
    given = locals()
    changes = Changes(**{name: given[name] for name in Changes.__struct_fields__})
    further = FurtherParts(**{name: given[name] for name in FurtherParts.__struct_fields__})
    if further != FurtherParts() and not turn.actor.gm:
        raise Refusal("Only the GM changes that part of a move.")
    mover = _mover(turn, who)
    sheet, own = mover.sheet, _feature(mover, feature)
    read = own.move if own else STANDARD if mover.character else Move()
    held = loading.wielded(sheet, read, _weapon(mover, weapon))
    read = loading.paid_over(read, times)
    read = replace(read, cost=paying.price(sheet, read)) if read.form else read
    move = loading.worked_out(sheet, read, held)
    if riding := add_ons.chosen(add_ons.offered(sheet, move, held, own) if adding else (), adding):
        move = loading.worked_out(sheet, read, held, [one.move for one in riding])
    if mover.hero and {move.edge, edge} == {"advantage", "disadvantage"}:
        changes = replace(changes, edge="")
    move = further.over(changes.over(move))
    if dice.parse(extra, "extra") != dice.parse(0):
        types = move.damage.types or loading.types_by_default(move)
        damage = replace(move.damage, dice=dice.added(move.damage.dice, extra), types=types)
        move = replace(move, damage=damage)
    move = replace(
        move, **{part: getattr(move, part).choosing(clear) for part in ("target", "user", "missed")}
    )
    if read is STANDARD and move.roll == "attack" and not (move.damage or move.target) and amount is None:
        raise Refusal(f"{mover.name} has no attack yet. Edit the foe to give it one.")
    if not move.playable:
        unread = f"Scathe finds nothing to play in {own.name}: go by its text." if own else ""
        raise Refusal(unread or "Give the move something to do: damage, a roll or an effect.")
    added = dice.added(loading.bonus_of(sheet, held) if bonus is None else bonus, modifier)
    play(
        Play(
            mover=mover,
            move=move,
            targets=tuple(sorted(targets, key=lambda key: key != first)),
            add_ons=riding,
            feature=own,
            weapon=held.name if held else "",
            bonus=added or "0",
            experiences=experiences,
            count=count or loading.minions_of(sheet, move),
            hope_die=hope_die,
        )
    )


@commands.gm
def strike(turn: Turn, by: Key, targets: Targets, edge: Edge = "", experiences: Chosen = ()) -> None:
    """A foe's standard attack. Each of its Experiences costs 1 Fear."""
    use(turn, turn.seen(by, Foe).key, targets=targets, edge=edge or None, experiences=experiences)


@commands.anyone
def swing(
    turn: Turn,
    who: Key,
    targets: Targets,
    weapon: Label = "",
    experiences: Chosen = (),
    edge: Edge = "",
    modifier: Modifier = 0,
    extra: Roll = 0,
) -> None:
    """A hero's attack with a weapon, or with the first in hand. `extra` is more damage, such as 1d6."""
    use(turn, turn.own(who, Hero).key, "", targets, weapon, experiences, modifier, extra, edge=edge or None)


@commands.gm
def attack(
    turn: Turn,
    targets: Targets,
    amount: Roll,
    bonus: Roll = 0,
    types: Types = ("physical",),
    edge: Edge = "",
    direct: bool = False,
    forced_slot: bool = False,
    by: Label = "",
) -> None:
    """One d20 against every target, then one damage roll for all that it hit."""
    mover = Mover(turn, turn.attacker(by, Body))
    damage = Damage(dice=str(amount), types=types, direct=direct, forced_slot=forced_slot)
    move = Move(roll="attack", edge=edge, damage=damage)
    play(Play(mover=mover, move=move, targets=targets, bonus=str(bonus), d20=True))


@commands.anyone
def roll(
    turn: Turn,
    who: Key,
    modifier: Modifier = 0,
    difficulty: Annotated[int, Meta(ge=1, le=99)] | None = None,
    edge: Edge = "",
    reaction: bool = False,
    against: Label = "",
    damage: Roll | None = None,
    types: Types = ("physical",),
    trait: AnyTrait = "",
    experiences: Chosen = (),
    adding: Adding = (),
    hope_die: HopeDie = 12,
    frees: Annotated[int, Meta(ge=0)] = 0,
) -> None:
    """A duality roll. With `against`, a foe's Difficulty is met in secret, and `damage` follows a success.

    `adding` names features that add to the roll. A success `frees` them from one of the sheet's `lasting`,
    which is named by its `since`.
    """
    require_able(hero := turn.own(who, Hero))
    if frees and (reaction or against):
        raise Refusal("Breaking free is an action roll of its own.")
    if frees:
        difficulty = endings.stated_difficulty(turn, hero, frees, trait, difficulty or 0)
    elif hero.sheet.leading and not (reaction or difficulty):
        difficulty = hero.sheet.leading.difficulty
    if against:
        require_conscious(turn.seen(against, Foe))
    if damage is not None:
        dice.amount(damage, "damage")
        if not against:
            raise Refusal("Choose a foe to deal that damage to.", "against")
    move = Move(
        roll="action" if damage is None else "attack",
        trait=trait,
        difficulty=0 if against else difficulty or 0,
        edge=edge,
        frees=frees,
        damage=Damage() if damage is None else Damage(dice=str(damage), types=types),
    )
    targets = (against,) if against else ()
    made = Play(mover=Mover(turn, who), move=move, targets=targets, bonus=str(modifier), action=not reaction)
    riding = add_ons.chosen(add_ons.for_any_roll(hero.sheet), adding)
    play(replace(made, experiences=experiences, add_ons=riding, hope_die=hope_die))


@commands.anyone
def help_ally(turn: Turn, who: Key, ally: Key) -> None:
    """Spend 1 Hope to roll a d6 for an ally's next action roll. Of several, only the highest counts."""
    helper = turn.own(who, Hero)
    require_conscious(helper)
    if ally == who:
        raise Refusal("Choose someone else to help.")
    helped = turn.ally(ally, Hero)
    require_conscious(helped)
    if any(offered.name == helper.name for offered in helped.sheet.helped):
        raise Refusal(f"{helper.name} is already helping {helped.name}.")
    die = turn.cup.roll(6)
    turn.say(helper, f"helps {helped.name}: +{die} to their next action roll.")
    spend_hope(turn, helper, 1, "Help")
    helped = turn.ally(ally, Hero)
    turn.update(helped, helped=(*helped.sheet.helped, Help(helper.name, die)))


@commands.anyone
def roll_dice(turn: Turn, amount: Roll, secret: bool = False) -> None:
    """Roll dice for no target. The GM's may be `secret`."""
    expression = dice.parse(amount, "amount")
    if not expression.dice:
        raise Refusal("Give dice to roll, such as 2d8+3.", "amount")
    total, written = turn.cup.total(expression)
    told = "" if secret and turn.actor.gm else None
    turn.say(None, f"{amount} comes to {total}. {written}.", told=told, mood="roll")
