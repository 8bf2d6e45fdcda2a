"""A stat block's buttons: for each move, its few words and what it loads into the GM's keypad."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Impact, Move
from combat.rules.thresholds.playing.further_parts import FurtherParts
from combat.rules.thresholds.playing.loading import STANDARD, loaded
from combat.rules.thresholds.sheets import Foe
from combat.rules.thresholds.wording.move_words import tactics_words

# A longer one would take a whole row of the stat block.
LONGEST_BRIEF = 50


class Tile(Struct, frozen=True):
    # Empty for the standard attack.
    feature: str
    name: str
    cost: str
    brief: str
    # It cannot be sent without targets.
    aimed: bool
    # Its state is on, so a tap ends it.
    active: bool
    # On offer it is played with one tap, since there is nothing to aim or to change.
    at_once: bool
    parts: dict[str, Any]
    experiences: list[tuple[str, int]]


def _signed(bonus: str) -> str:
    return bonus.replace("-", "−") if bonus[0] in "+-−" else f"+{bonus}"


def _harm(impact: Impact) -> list[str]:
    amounts = {"{} Stress": impact.stress, "{} HP": impact.hp, "−{} Hope": impact.lose_hope}
    amounts["+{} Fear"] = impact.fear_gained
    return [words.format(amount) for words, amount in amounts.items() if amount] + [*impact.conditions]


def _brief(move: Move, parts: dict[str, Any]) -> str:
    reaction = move.reaction
    damage = f"{parts['count']} × {parts['amount']}" if move.damage.each else parts["amount"]
    damage = "Severe" if move.damage.severe else damage
    softening = [str(one.having(against="")) for one in move.mechanisms if move.tactics.softens]
    words = [
        _signed(parts["bonus"]) if parts["roll"] == "attack" else "",
        reaction and f"{reaction.trait.title() or 'Reaction'} {reaction.difficulty or ''}".strip(),
        parts["amount"] and (f"{damage}, half" if parts["half"] else damage),
        *_harm(move.target),
        *(_harm(reaction.failure) if reaction else ()),
        *(f"Summons {one.name}" for one in move.summons),
        move.countdown.start and f"Countdown {move.countdown.start}",
        *(words[:1].upper() + words[1:] for words in (*tactics_words(move.tactics), *softening)),
        move.user.fear_gained and f"+{move.user.fear_gained} Fear",
        move.user.clear_hp and f"Clears {move.user.clear_hp.replace('99', 'all')} HP",
        move.user.clear_stress and f"Clears {move.user.clear_stress} Stress",
    ]
    return " · ".join(str(word) for word in words if word)


def tile(sheet: Foe, feature: Feature | None = None) -> Tile:
    parts = loaded(sheet, feature)
    move = feature.move if feature else STANDARD
    left = f"{feature.uses_left} left" if feature and move.uses else ""
    left = f"{feature.held} left" if feature and move.pool else left
    cost = " · ".join(filter(None, [str(move.cost), left]))
    state = feature.summary if feature and move.state else ""
    brief = _brief(move, parts) or (state if 0 < len(state) <= LONGEST_BRIEF else "See its text")
    aimed = move.aimed and not move.countdown.delays
    shown = parts if move.damage.each else parts | {"count": 0}
    key, name = (feature.id, feature.name) if feature else ("", sheet.attack or "Attack")
    experiences = [(one.name, one.bonus) for one in sheet.experiences if parts["roll"] == "attack"]
    at_once = not move.aimed and (move.tactics.playable or bool(move.cost.tokens))
    # The keypad is empty before a move is loaded, and most moves have few of its parts.
    shown = {
        part: value for part, value in shown.items() if value or part not in FurtherParts.__struct_fields__
    }
    return Tile(key, name, cost, brief, aimed, bool(feature and feature.active), at_once, shown, experiences)


@lru_cache(maxsize=512)
def _tiles(sheet: Foe) -> tuple[Tile, ...]:
    playable = [tile(sheet, feature) for feature in sheet.features if feature.move.playable]
    return (tile(sheet), *playable) if sheet.damage else tuple(playable)


def tiles(sheet: Foe) -> tuple[Tile, ...]:
    """No mark of Stress changes them, and few wounds do, so they are seldom worked out again."""
    return _tiles(replace(sheet.unhurt, stress_marked=0))


def aside_tiles(sheet: Foe, feature: Feature) -> list[Tile]:
    return [tile(sheet, aside) for aside in feature.asides]
