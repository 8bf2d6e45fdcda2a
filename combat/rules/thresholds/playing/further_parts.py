"""The rarer parts of a move as the keypad has them: what its user gains, calls and starts."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import dice
from combat.rules.fields import Roll
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.move import Clock, Impact, Move
from combat.rules.thresholds.data.tactics import Share

# For each part that is an amount of an impact: whose impact, and which amount.
_IMPACTS = {
    "target_slots": ("target", "slots"),
    "target_fear": ("target", "fear_dice"),
    "failed_stress": ("failure", "stress"),
    "failed_hp": ("failure", "hp"),
    "passed_stress": ("success", "stress"),
    "passed_hope": ("success", "lose_hope"),
    "gain_fear": ("user", "fear_dice"),
    "own_hp": ("user", "clear_hp"),
    "own_stress": ("user", "clear_stress"),
}


def _holder(move: Move, whose: str) -> str:
    """With no attack before it, a reaction roll's failure is what the keypad calls the target's."""
    if move.reaction and not move.roll:
        return {"target": "failure", "failure": ""}.get(whose, whose)
    return whose if move.reaction or whose in ("target", "user") else ""


def _impact(move: Move, holder: str) -> Impact:
    impact: Impact = getattr(move if holder in ("target", "user") else move.reaction, holder, Impact())
    return impact.having(fear=0, fear_dice=impact.fear_gained)


def _with(move: Move, name: str, amount: str) -> Move:
    whose, field = _IMPACTS[name]
    if not (holder := _holder(move, whose)):
        if amount:
            raise Refusal("This move has no such roll, so that cannot follow from it.", name)
        return move
    changed: dict[str, Any] = {holder: _impact(move, holder).having(**{field: amount})}
    if move.reaction and holder not in ("target", "user"):
        changed = {"reaction": move.reaction.having(**changed)}
    return replace(move, **changed)


class FurtherParts(Struct, frozen=True, kw_only=True):
    """None leaves one as it was read."""

    target_slots: Roll | None = None
    target_fear: Roll | None = None
    failed_stress: Roll | None = None
    failed_hp: Roll | None = None
    passed_stress: Roll | None = None
    passed_hope: Roll | None = None
    gain_fear: Roll | None = None
    own_hp: Roll | None = None
    own_stress: Roll | None = None
    summons: Roll | None = None
    countdown: Roll | None = None
    allies: Roll | None = None
    share: Share | None = None

    @classmethod
    def of(cls, move: Move) -> "FurtherParts":
        amounts = {
            name: getattr(_impact(move, _holder(move, whose)), field) or 0
            for name, (whose, field) in _IMPACTS.items()
        }
        return cls(
            **amounts,
            summons=move.summons[0].count if move.summons else 0,
            countdown=move.countdown.start or 0,
            allies=move.tactics.allies or 0,
            share=move.tactics.share,
        )

    def _amount(self, name: str) -> str | None:
        given = getattr(self, name)
        return None if given is None else str(given) if dice.amount(given, name) else ""

    def over(self, move: Move) -> Move:
        for name in _IMPACTS:
            move = move if (amount := self._amount(name)) is None else _with(move, name, amount)
        if (count := self._amount("summons")) and not move.summons:
            raise Refusal("This move names no foe to summon. Use Add foe.", "summons")
        if count is not None:
            first = (summons.having(count=count) for summons in move.summons[:1] if count)
            move = replace(move, summons=(*first, *move.summons[1:]))
        if (start := self._amount("countdown")) is not None:
            move = replace(move, countdown=move.countdown.having(start=start) if start else Clock())
        given = {"allies": self._amount("allies"), "share": self.share}
        tactics = move.tactics.having(**{name: value for name, value in given.items() if value is not None})
        return replace(move, tactics=tactics)
