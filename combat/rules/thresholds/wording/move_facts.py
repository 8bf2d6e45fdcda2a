"""A move for programs: its commonest parts as plain keys, and the rest as they are stored."""

from typing import Any

from msgspec import to_builtins

from combat.rules.thresholds.data.move import Move


def facts(move: Move) -> dict[str, Any]:
    """`fear` and `stress` are costs. After an attack, a reaction roll is under `reaction`."""
    rest: dict[str, Any] = to_builtins(move)
    cost, damage, reaction = (rest.pop(part, {}) for part in ("cost", "damage", "reaction"))
    asked = move.reaction and (reaction.pop("trait", "") or "reaction")
    own = move.trait if move.roll == "action" else move.roll
    spared = reaction.pop("damage", "")
    plain = {
        **{"paid_on_success" if name == "on_success" else name: amount for name, amount in cost.items()},
        "roll": own or rest.get("roll") or asked,
        "difficulty": move.difficulty or reaction.pop("difficulty", 0),
        "extra_damage" if move.damage.standard else "damage": damage.pop("dice", ""),
        "half": spared == "half",
        "reaction": move.roll and asked,
        "reaction_difficulty": reaction.pop("difficulty", 0),
    }
    for said in ("roll", "difficulty"):
        rest.pop(said, None)
    return {name: value for name, value in (plain | damage | reaction | rest).items() if value or value == {}}
