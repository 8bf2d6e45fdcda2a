"""Rests: the GM calls one, each hero takes two moves, and the GM finishes it."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label
from combat.rules.receipts import counted
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.thresholds.choices import with_features
from combat.rules.thresholds.features import Feature, RestKind
from combat.rules.thresholds.hits import require_conscious, unable
from combat.rules.thresholds.sheets import MOST, Body, Hero
from combat.rules.thresholds.tracks import Track, cleared, gain_fear
from combat.rules.turn import Turn

commands = Commands()
MOST_SHORT_RESTS = 3
TRACKS: dict[str, Track] = {"wounds": "hp", "stress": "stress", "armor": "slots"}
LIVING = ("conscious", "unconscious", "death_move", "blaze")


class Rest(Record, frozen=True, kw_only=True):
    kind = "rest"
    public = True

    underway: RestKind | Literal[""] = ""
    short_in_a_row: int = 0


@commands.gm
def rest(turn: Turn, kind: RestKind) -> None:
    state = turn.one(Rest)
    if state.underway:
        raise Refusal(f"A {state.underway} rest is already under way.")
    if kind == "short" and state.short_in_a_row >= MOST_SHORT_RESTS:
        raise Refusal("The party has had three short rests, and now needs a long one.")
    turn.put(replace(state, underway=kind, short_in_a_row=state.short_in_a_row + 1 if kind == "short" else 0))
    die = turn.cup.roll(4)
    living = sum(hero.status in LIVING for hero in turn.party(Hero)) if kind == "long" else 0
    held = gain_fear(turn, die + living)
    gain = f"{die} + {living}" if living else die
    turn.say(None, f"A {kind} rest begins. The GM gains {gain} Fear, and holds {held}.", mood="rest")


@commands.gm
def set_short_rests(turn: Turn, taken: Annotated[int, Meta(ge=0, le=MOST_SHORT_RESTS)]) -> None:
    turn.put(replace(turn.one(Rest), short_in_a_row=taken))
    turn.say(None, f"The party is set to {counted(taken, 'short rest')} in a row.")


def _underway(turn: Turn) -> RestKind:
    if kind := turn.one(Rest).underway:
        return kind
    raise Refusal("No rest is under way.")


@commands.anyone
def rest_move(
    turn: Turn, who: Key, move: Literal["wounds", "stress", "armor", "prepare"], on: Label = ""
) -> None:
    kind, hero = _underway(turn), turn.own(who, Hero)
    require_conscious(hero)
    if hero.sheet.rested:
        raise Refusal(f"{hero.name} has taken both moves of this rest.")
    if on not in ("", who) and move in ("stress", "prepare"):
        raise Refusal("That move is for yourself only.")
    turn.rely_on(Rest.kind)
    hero = turn.update(hero, rest_moves=(*hero.sheet.rest_moves, move))
    if move == "prepare":
        _prepare(turn, hero)
        return
    patient: Character[Body] = turn.ally(on or who, Hero)
    if patient.status not in ("conscious", "unconscious"):
        raise unable(patient)
    die = turn.cup.roll(4) if kind == "short" else 0
    sheet, words = cleared(patient.sheet, TRACKS[move], die + hero.sheet.tier if die else MOST)
    turn.write(patient, sheet)
    whose = f" for {patient.name}" * (patient.key != who)
    turn.say(hero, f"rests, and clears {words}{whose}{f' (d4: {die} + tier {hero.sheet.tier})' * bool(die)}.")


def _prepare(turn: Turn, hero: Character[Hero]) -> None:
    others = [c for c in turn.party(Hero) if c.key != hero.key and "prepare" in c.sheet.rest_moves]
    gain = 2 if others else 1
    turn.say(turn.write(hero, hero.sheet.hopeful(gain)), f"prepares, and gains {gain} Hope.")
    if len(others) == 1 and hero.sheet.rest_moves.count("prepare") == 1:
        # Whoever prepared first did so alone until now.
        first = others[0]
        owed = first.sheet.rest_moves.count("prepare")
        turn.say(turn.write(first, first.sheet.hopeful(owed)), f"gains {owed} more Hope, for the company.")


@commands.gm
def finish_rest(turn: Turn) -> None:
    kind = _underway(turn)
    turn.put(replace(turn.one(Rest), underway=""))
    turn.say(None, f"The {kind} rest is over.")
    for hero in turn.party(Hero):
        sheet = with_features(replace(hero.sheet, rest_moves=()), partial(_refreshed, kind))
        turn.write(hero, sheet.long_rested() if kind == "long" and hero.status in LIVING else sheet)


def _refreshed(kind: RestKind, feature: Feature) -> Feature | None:
    """A long rest also does what a short one does."""
    if feature.until in ("short", kind):
        return None
    return replace(feature, active=False, used=0 if feature.per in ("short", kind) else feature.used)
