"""A move with the numbers that its file states outright laid over what its text was read to say."""

from collections.abc import Sequence

from msgspec import ValidationError, convert, to_builtins

from combat.rules.imports.items import Action
from combat.rules.thresholds.data.move import Cost, Damage, Impact, Move, Reaction


def the_texts(move: Move, actions: Sequence[Action]) -> Action | None:
    """The action that the text was read as. Of several, any may be one option among others."""
    if len(actions) < 2:
        return next(iter(actions), None)
    aimed = [action for action in actions if action.aimed and move.aimed]
    return next((action for action in aimed if action.damage == move.damage.dice), next(iter(aimed), None))


def overlaid(move: Move, action: Action | None) -> Move:
    """The text still gives the trigger, and whatever the action has no place for."""
    # A defence pays its own way.
    if not action or move.mechanisms or move.automatic:
        return move
    try:
        return _laid(move, action)
    except ValidationError:
        return move


def _laid(move: Move, action: Action) -> Move:
    stated = move.having(
        cost=Cost.of(**action.costs, on_success=move.cost.on_success) if action.costs else move.cost,
        uses=action.uses or move.uses,
        per=action.per if action.uses else move.per,
        range=move.range or action.range,
        roll="attack" if action.attack and not move.rider else move.roll,
        edge=action.edge or move.edge,
        damage=_damage(move.damage, action),
        reaction=_reaction(move.reaction, action),
    )
    stated = _with_marks(stated, action)
    convert(to_builtins(stated), Move)
    return stated


def _damage(read: Damage, action: Action) -> Damage:
    # An action repeats the standard attack's dice, which the sheet already holds.
    if not action.damage or read.standard:
        return read
    scale = action.scale or read.scale
    dice = action.damage.removeprefix("1") if scale and action.damage.startswith("1d") else action.damage
    return read.having(
        dice=dice, types=action.types or read.types, direct=action.direct or read.direct, scale=scale
    )


def _reaction(read: Reaction | None, action: Action) -> Reaction | None:
    if not action.reaction:
        return read
    reaction = read or Reaction()
    return reaction.having(
        trait=action.trait or reaction.trait,
        difficulty=action.difficulty or reaction.difficulty,
        damage=action.on_success or reaction.damage,
    )


def _with_marks(move: Move, action: Action) -> Move:
    """Only the text says on which outcome they fall, so they are used where it gave none."""
    reaction = move.reaction
    if move.target or move.user or (reaction and (reaction.failure or reaction.success)):
        return move
    marks = dict(action.marks)
    if move.damage and marks.get("slots") == "1":
        move = move.having(damage=move.damage.having(forced_slot=bool(marks.pop("slots"))))
    impact = Impact.of(**marks, conditions=action.conditions)
    return move.having(reaction=reaction.having(failure=impact)) if reaction else move.having(target=impact)
