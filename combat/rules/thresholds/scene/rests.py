"""Rests: the GM calls one, each hero takes their moves, and the GM finishes it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.countdowns import Countdown, advance
from combat.rules.fields import UNSPOKEN, Key, Label, tally
from combat.rules.receipts import counted
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.terms import RestKind
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.harm.hits import require_conscious, unable
from combat.rules.thresholds.playing import misses
from combat.rules.thresholds.scene.companions import companions, heroes
from combat.rules.thresholds.scene.fear import gain_fear
from combat.rules.thresholds.scene.scenes import renew
from combat.rules.thresholds.sheets import MOST, Foe, Hero
from combat.rules.turn import Turn

commands = Commands()
MOST_SHORT_RESTS = 3
RestMove = Literal["wounds", "stress", "armor", "prepare", "project"]
TRACKS: dict[str, impacts.Track] = {"wounds": "hp", "stress": "stress", "armor": "slots"}
LIVING = ("conscious", "unconscious", "death_move", "blaze")


class Rest(Record, frozen=True, kw_only=True):
    kind = "rest"
    public = True

    underway: RestKind | Literal[""] = ""
    short_in_a_row: Annotated[int, tally(most=MOST_SHORT_RESTS), Meta(title="short rests in a row")] = 0
    # A long rest lets the GM advance one long-term countdown, and they have not yet.
    may_advance: Annotated[bool, UNSPOKEN] = False
    # The entry that began the latest rest.
    began: Annotated[int, UNSPOKEN] = 0

    @property
    def occupant(self) -> int:
        return self.began


@commands.gm
def rest(turn: Turn, kind: RestKind) -> None:
    """Begin a rest, and gain its Fear."""
    state = turn.one(Rest)
    if state.underway:
        raise Refusal(f"A {state.underway} rest is already under way.")
    if kind == "short" and state.short_in_a_row >= MOST_SHORT_RESTS:
        raise Refusal("The party has had three short rests, and now needs a long one.")
    misses.forget(turn)
    in_a_row = state.short_in_a_row + 1 if kind == "short" else 0
    turn.put(
        replace(state, underway=kind, short_in_a_row=in_a_row, may_advance=kind == "long", began=turn.seq)
    )
    die = turn.cup.roll(4)
    living = sum(hero.status in LIVING for hero in heroes(turn)) if kind == "long" else 0
    sums = f"d4: {die} + {counted(living, 'hero', 'heroes')}." if living else f"d4: {die}."
    turn.say(None, f"A {kind} rest begins. {gain_fear(turn, die + living)} {sums}", mood="rest")
    for companion in companions(turn):
        if kind == "long" and companion.status == "out":
            impacts.clear(turn, companion, "stress", 1)


@commands.gm
def rest_countdown(turn: Turn, countdown: Key) -> None:
    """Advance the one long-term countdown that a long rest allows."""
    state, found = turn.one(Rest), turn.find(countdown, Countdown, "countdown")
    if not (state.underway and state.may_advance):
        raise Refusal("Only a long rest advances a countdown, and only one.")
    if found.pace != "long_term" or not found.left:
        raise Refusal(f"{found.name} is not a long-term countdown that is running.")
    turn.put(replace(state, may_advance=False))
    advance(turn, found)


@commands.gm
def set_short_rests(turn: Turn, taken: Annotated[int, Meta(ge=0, le=MOST_SHORT_RESTS)]) -> None:
    """Correct how many short rests the party has taken in a row."""
    turn.put(replace(turn.one(Rest), short_in_a_row=taken))
    turn.say(None, f"The party is set to {counted(taken, 'short rest')} in a row.")


def _underway(turn: Turn) -> RestKind:
    if kind := turn.one(Rest).underway:
        return kind
    raise Refusal("No rest is under way.")


@commands.anyone
def rest_move(turn: Turn, who: Key, move: RestMove, on: Label = "") -> None:
    """Take one of a rest's moves. Wounds and armor may be tended `on` an ally."""
    kind, hero = _underway(turn), turn.own(who, Hero)
    require_conscious(hero)
    if hero.sheet.companion_of:
        raise Refusal(f"{hero.name} takes no moves: it clears Stress when its hero does.")
    if hero.sheet.rested:
        raise Refusal(f"{hero.name} has taken all their moves of this rest.")
    if on not in ("", who) and move not in ("wounds", "armor"):
        raise Refusal("That move is for yourself only.")
    if move == "project" and kind == "short":
        raise Refusal("A project needs a long rest.")
    turn.rely_on(Rest.kind)
    hero = turn.update(hero, rest_moves=(*hero.sheet.rest_moves, move))
    if move == "prepare":
        _prepare(turn, hero)
    elif move == "project":
        _report(turn, who, "works on a project.")
    else:
        _tend(turn, hero, turn.ally(on or who, Hero), TRACKS[move], kind)


def _report(turn: Turn, who: str, result: str) -> None:
    hero = turn.seen(who, Hero)
    turn.update(hero, rest_results=(*hero.sheet.rest_results, result[0].upper() + result[1:]))
    turn.say(hero, result)


def _tend(
    turn: Turn, hero: Character[Hero], patient: Character[Hero], track: impacts.Track, kind: RestKind
) -> None:
    if patient.status not in impacts.HEALABLE:
        raise unable(patient)
    die = turn.cup.roll(4) if kind == "short" else 0
    amount = die + hero.sheet.tier if die else MOST
    sheet, words = impacts.cleared(patient.sheet, track, amount)
    turn.write(patient, sheet)
    whose = "" if patient.key == hero.key else f" for {patient.name}"
    sums = f" d4: {die} + tier {hero.sheet.tier}." if die else ""
    _report(turn, hero.key, f"clears {words}{whose}.{sums}")
    for companion in companions(turn, of=hero.key) if track == "stress" else ():
        if companion.standing and companion.sheet.stress_marked:
            impacts.clear(turn, companion, "stress", amount)


def _prepare(turn: Turn, hero: Character[Hero]) -> None:
    others = [c for c in heroes(turn) if c.key != hero.key and "prepare" in c.sheet.rest_moves]
    _report(turn, hero.key, f"prepares, and {impacts.shift_hope(turn, hero, 2 if others else 1)}.")
    if len(others) == 1 and hero.sheet.rest_moves.count("prepare") == 1:
        # Whoever prepared first did so alone until now.
        first = others[0]
        owed = first.sheet.rest_moves.count("prepare")
        turn.say(first, f"now prepares in company, and {impacts.shift_hope(turn, first, owed)}.")


@commands.gm
def finish_rest(turn: Turn) -> None:
    """End the rest: uses come back, what lasted until it is over, and a long one wakes the unconscious."""
    kind = _underway(turn)
    turn.put(replace(turn.one(Rest), underway=""))
    turn.say(None, f"The {kind} rest is over.")
    renew(turn, kind)
    for hero in turn.party(Hero):
        sheet = replace(hero.sheet, rest_moves=(), rest_results=(), helped=())
        turn.write(hero, sheet.long_rested() if kind == "long" and hero.status in LIVING else sheet)


def finish_if_overtaken(turn: Turn) -> None:
    """A foe has come on, and the GM has not finished a rest in which everyone has taken their moves."""
    if not turn.one(Rest).underway:
        return
    arrived = any(not (foe.hidden or turn.before.get(foe.key)) for foe in turn.changed_characters(Foe))
    if arrived and all(hero.sheet.rested for hero in heroes(turn) if hero.standing):
        finish_rest(turn)
