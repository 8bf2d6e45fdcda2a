"""Setting any part of a move by hand, where the text was misread or says too little."""

from typing import Annotated, Any, TypeVar

from msgspec import Meta, to_builtins
from msgspec.structs import asdict, replace

from combat.rules.commands import Commands, checked
from combat.rules.fields import Key
from combat.rules.library import SavedFoe, save_all
from combat.rules.refusal import Refusal
from combat.rules.thresholds.authoring.feature_editing import held, holder, require_sound, swap
from combat.rules.thresholds.data.effects import Mechanism
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Move, Pool, Reaction, State, Summons
from combat.rules.thresholds.data.terms import Stored
from combat.rules.thresholds.data.until import Until
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.reading.reader import carried_over, reread
from combat.rules.thresholds.scene.places import SavedPlace
from combat.rules.turn import Turn

commands = Commands()
P = TypeVar("P", bound=Stored)
# The fields of one part that are to change. The part's own shape checks them.
Values = dict[str, Any] | None
_LISTS = ("conditions", "clear_conditions")
_QUANTITIES = (
    *("dice", "start", "horde", "count", "allies", "bonus"),
    *("stress", "hp", "lose_hope", "slots", "gain_hope", "fear_dice"),
)


def _typed(part: Stored, name: str, value: Any) -> Any:
    """As people type it: names with commas between, and dice with spaces in."""
    was = getattr(part, name, None)
    if isinstance(was, Until) and isinstance(value, dict):
        return to_builtins(_over(was, value, name))
    if name == "bases" and isinstance(value, str):
        return [[number.strip() for number in pair.split("/")] for pair in value.split(",") if pair.strip()]
    if name in _LISTS and isinstance(value, str):
        return [word.strip() for word in value.split(",") if word.strip()]
    if (
        isinstance(was, str)
        and (name in _QUANTITIES or name.startswith("clear_"))
        and isinstance(value, str | int)
    ):
        return "".join(str(value).lower().split()).lstrip("+0")
    return type(was)() if value in ("", None) and isinstance(was, str | int | tuple) else value


def _over(part: P, values: Values, form: str) -> P:
    if not values:
        return part
    try:
        changed = checked(to_builtins(part) | {k: _typed(part, k, v) for k, v in values.items()}, type(part))
    except Refusal as refusal:
        dice = refusal.field.rpartition(".")[2] in _QUANTITIES and "text of" in str(refusal)
        words = "That must be a number, or dice such as 2d8+3." if dice else str(refusal)
        raise Refusal(words, refusal.field and f"{form}.{refusal.field}") from None
    return type(part).of(**asdict(changed))


def _optional(part: P | None, blank: P, values: Values, form: str) -> P | None:
    """`on` says whether the move has this part at all. If it is left out, to set anything is to have it."""
    values = dict(values or {})
    return _over(part or blank, values, form) if values.pop("on", bool(part or values)) else None


def _summons(was: tuple[Summons, ...], values: Values) -> tuple[Summons, ...]:
    """The first of them is changed. An empty name takes it away."""
    if not values:
        return was
    if values.get("name") == "" or not (was or values.get("name")):
        return was[1:]
    first = _over(was[0] if was else Summons(name="Foe"), values, "summons")
    return first.having(count=first.count or "1"), *was[1:]


def _set(owner: Mover, old: Feature, move: Move) -> None:
    damage = move.damage
    if damage and not (damage.dice or damage.standard):
        raise Refusal("Give the damage its dice, or make it the standard attack's.", "damage.dice")
    if move.countdown and not move.countdown.start:
        raise Refusal("Give the countdown a number to start from.", "countdown.start")
    if not move.state and any(mechanism.in_state for mechanism in move.mechanisms):
        move = move.having(state=State())
    if move.tactics.least > move.tactics.die or bool(move.tactics.least) != bool(move.tactics.die):
        raise Refusal("Give the die its sides, and a number that it can show.", "tactics.least")
    if move.tactics.needs_a_hit:
        move = move.having(trigger="is_hit", automatic=False)
    if move == old.move:
        return
    said = {name: getattr(old, name) for name in ("name", "text", "kind", "voice", "until", "on_prompt")}
    new = carried_over(old, Feature.of(move=move, corrected=True, **said))
    swap(owner, old, new)
    owner.say(f"has {old.name} corrected.{new.summary and f' {new.summary}.'}")
    _tell_library(owner, old, new)


def _tell_library(owner: Mover, old: Feature, new: Feature) -> None:
    """The next of its kind to be put on the table is right too."""
    turn = owner.turn
    if owner.hero:
        return

    def mended(features: tuple[Feature, ...]) -> tuple[Feature, ...]:
        alike = (old.name, old.text)
        return tuple(
            replace(f, move=new.move, corrected=new.corrected) if (f.name, f.text) == alike else f
            for f in features
        )

    for foe in list(turn.table.all(SavedFoe)):
        if owner.name.startswith(foe.name):
            save_all(turn, [replace(foe, sheet=replace(foe.sheet, features=mended(foe.sheet.features)))])
    for place in list(turn.table.all(SavedPlace)):
        if place.name == owner.name:
            turn.put(replace(place, features=mended(place.features)))


@commands.anyone
def correct_move(
    turn: Turn,
    who: Key,
    id: Key,
    move: Values = None,
    cost: Values = None,
    damage: Values = None,
    target: Values = None,
    user: Values = None,
    reaction: Values = None,
    failure: Values = None,
    success: Values = None,
    summons: Values = None,
    countdown: Values = None,
    state: Values = None,
    pool: Values = None,
    tactics: Values = None,
) -> None:
    """Set any part of a feature's move, as in `cost={"fear": 2}`. No later import undoes it."""
    owner = holder(turn, who)
    old = held(owner, id)
    was = _over(old.move, move, "move")
    require_sound(owner, was)
    if owner.hero and _over(was.tactics, tactics, "tactics"):
        raise Refusal("Only a foe or a place has tactics.", "tactics")
    asked = _optional(
        was.reaction or (Reaction() if failure or success else None), Reaction(), reaction, "reaction"
    )
    if asked:
        asked = asked.having(
            failure=_over(asked.failure, failure, "failure"), success=_over(asked.success, success, "success")
        )
    parts = {
        "cost": _over(was.cost, cost, "cost"),
        "damage": _over(was.damage, damage, "damage"),
        "target": _over(was.target, target, "target"),
        "user": _over(was.user, user, "user"),
        "countdown": _over(was.countdown, countdown, "countdown"),
        "tactics": _over(was.tactics, tactics, "tactics"),
        "summons": _summons(was.summons, summons),
        "state": _optional(was.state, State(), state, "state"),
        "pool": _optional(was.pool, Pool(), pool, "pool"),
    }
    # To empty the dice is to take the whole part away.
    for name, values, field in (("damage", damage, "dice"), ("countdown", countdown, "start")):
        if (
            values
            and field in values
            and not getattr(parts[name], field)
            and not getattr(parts[name], "standard", False)
        ):
            parts[name] = getattr(Move(), name)
    _set(owner, old, was.having(reaction=asked, **parts))


@commands.anyone
def correct_mechanism(
    turn: Turn,
    who: Key,
    id: Key,
    index: Annotated[int, Meta(ge=0, le=7)] = 7,
    mechanism: Values = None,
    cost: Values = None,
    drop: bool = False,
) -> None:
    """Change or `drop` the mechanism at `index` of a feature. Past its last, add one."""
    owner = holder(turn, who)
    old = held(owner, id)
    own = old.move.mechanisms
    new = _over(own[index] if index < len(own) else Mechanism(effect="remind"), mechanism, "mechanism")
    new = new.having(cost=_over(new.cost, cost, "cost"))
    if not drop:
        if new.effect == "remind":
            raise Refusal("Say what it does.", "mechanism.effect")
        if new.counted and not old.move.uses:
            raise Refusal("Give the move a number of uses first.", "mechanism.counted")
        require_sound(owner, Move(mechanisms=(new,)), "mechanism")
    _set(owner, old, old.move.having(mechanisms=(*own[:index], *(() if drop else (new,)), *own[index + 1 :])))


@commands.anyone
def read_again(turn: Turn, who: Key, id: Key) -> None:
    """Drop every correction to a feature, and read its move from its text."""
    owner = holder(turn, who)
    old = held(owner, id)
    new = reread(old, foe=not owner.hero)
    swap(owner, old, new)
    owner.say(f"has {old.name} read from its text.{new.summary and f' {new.summary}.'}")
    _tell_library(owner, old, new)
