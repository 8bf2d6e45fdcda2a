"""The actions that Foundry keeps beside a feature's text, where someone has built any."""

from msgspec import ValidationError, convert

from combat.rules.imports.items import Action
from transfer.reading import cells
from transfer.reading.foundry.nodes import dig, each
from transfer.reading.foundry.rolls import written

MOST_ACTIONS = 8
_PERIODS = {"scene": "scene", "shortRest": "short", "longRest": "long", "session": "session"}
_RANGES = {"melee": "Melee", "veryClose": "Very Close", "close": "Close", "far": "Far", "veryFar": "Very Far"}
_COSTS = {"fear": "fear", "stress": "stress", "hope": "hope", "hitPoints": "hp", "armor": "slots"}
_MARKS = {"stress": "stress", "hope": "lose_hope", "hitPoints": "hp", "armor": "slots", "armorSlot": "slots"}
_SCALES = {"prof": "proficiency", "cast": "spellcast", "tier": "tier"}
_TYPES = {"physical": "physical", "magical": "magic"}


def actions(item: object) -> tuple[Action, ...]:
    """One that does not fit is passed over."""
    return tuple(filter(None, (_action(one, item) for one in each(item, "system.actions")[:MOST_ACTIONS])))


def _action(action: object, item: object) -> Action | None:
    costs = {
        _COSTS[key]: dig(cost, "value")
        for cost in each(action, "cost")
        if (key := cells.line(dig(cost, "key"))) in _COSTS and not dig(cost, "scalable")
    }
    per = _PERIODS.get(cells.line(dig(action, "uses.recovery")))
    uses = cells.line(dig(action, "uses.max"))
    said = {
        "name": cells.line(dig(action, "name"))[:60],
        "costs": costs,
        "uses": uses if per and uses.isdecimal() else None,
        "per": per,
        "range": _RANGES.get(cells.line(dig(action, "range"))),
        **_rolls(action),
        **(_harm(action) if dig(action, "type") in ("attack", "damage") else {}),
        "conditions": _conditions(action, item),
    }
    try:
        return convert({name: value for name, value in said.items() if value}, Action, strict=False)
    except ValidationError:
        return None


def _rolls(action: object) -> dict[str, object]:
    kind, save = dig(action, "roll.type"), dig(action, "save")
    edge = dig(action, "roll.advState")
    return {
        "attack": kind == "attack",
        "edge": edge if kind == "attack" and edge != "neutral" else None,
        "reaction": bool(dig(save, "trait") or dig(save, "difficulty")),
        "trait": dig(save, "trait"),
        "difficulty": dig(save, "difficulty"),
        "on_success": {"half": "half", "full": "all"}.get(cells.line(dig(save, "damageMod"))),
    }


def _harm(action: object) -> dict[str, object]:
    """Older versions list damage and marks together. Damage with no type marks that many HP outright."""
    main = dig(action, "damage.main")
    parts = [*each(action, "damage.parts"), *each(action, "damage.resources")]
    main = main or next(
        (part for part in parts if dig(part, "applyTo") == "hitPoints" and dig(part, "type")), None
    )
    marks = {
        _MARKS[track]: written(dig(part, "value"))
        for part in parts
        if part is not main and (track := cells.line(dig(part, "applyTo"))) in _MARKS
    }
    # Double on a failure is a rule that a move has no part for.
    doubled = dig(action, "save.damageMod") == "doubleOnFail"
    return {
        "damage": None if doubled else written(dig(main, "value")),
        "scale": not dig(main, "value.custom.enabled")
        and _SCALES.get(cells.line(dig(main, "value.multiplier"))),
        "types": [_TYPES[kind] for kind in map(cells.line, each(main, "type")) if kind in _TYPES],
        "direct": dig(main, "direct") or dig(action, "damage.direct"),
        "marks": {track: amount for track, amount in marks.items() if amount},
    }


def _conditions(action: object, item: object) -> list[str]:
    wanted = [dig(effect, "_id") for effect in each(action, "effects")]
    effects = [effect for effect in each(item, "effects") if dig(effect, "_id") in wanted]
    named = [cells.line(status).title() for effect in effects for status in each(effect, "statuses")]
    return [name for name in ("Vulnerable", "Restrained") if name in named]
