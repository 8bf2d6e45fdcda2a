"""The end of a scene, and the start of a session."""

from combat.rules.commands import Commands
from combat.rules.countdowns import Countdown, end_countdown
from combat.rules.thresholds.data.terms import Period
from combat.rules.thresholds.data.until import Event
from combat.rules.thresholds.harm import conditions
from combat.rules.thresholds.playing import duality, endings, misses, states, teams
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.scene.places import Place, leave_place
from combat.rules.thresholds.sheets import Hero
from combat.rules.turn import Turn

commands = Commands()
_ENDED_BY: dict[Period, tuple[Event, ...]] = {
    "scene": ("scene",),
    "short": ("scene", "rest"),
    "long": ("scene", "rest"),
    "session": (),
}


def renew(turn: Turn, period: Period) -> None:
    """For everyone at the table, and for the place."""
    misses.forget(turn)
    teams.disband(turn)
    for key in (*(character.key for character in turn.table.characters), Place.kind):
        states.renew(Mover(turn, key), period)
        endings.end_at(turn, key, _ENDED_BY[period])


def _clear_stage(turn: Turn) -> None:
    gone = [c for c in turn.table.characters if c.foe and not (c.hidden and c.standing)]
    place = turn.one(Place)
    movers = [Mover(turn, key) for key in (Place.kind, *(foe.key for foe in gone))]
    features = [(mover, feature) for mover in movers for feature in mover.sheet.features]
    moves = {mover.countdown_of(one.name) for mover, own in features for one in (own, *own.asides)}
    for countdown in list(turn.table.all(Countdown)):
        if countdown.name in moves or not countdown.left:
            end_countdown(turn, countdown.key)
    for foe in gone:
        turn.drop(foe.key)
    if gone:
        turn.say(None, f"Cleared away: {', '.join(foe.name for foe in gone)}.", told="")
    if place.name:
        leave_place(turn)


@commands.gm
def end_scene(turn: Turn, clear: bool = True) -> None:
    """Renew what lasts a scene, and lift the heroes' standard conditions, unless they wait for healing.

    With `clear`, the place goes too, with every foe but those still in wait, and their countdowns.
    """
    turn.say(None, "The scene ends.", mood="rest")
    if clear:
        _clear_stage(turn)
    duality.pass_to_heroes(turn)
    renew(turn, "scene")
    for hero in turn.party(Hero):
        turn.update(hero, helped=(), leading=None)
        endings.end(turn, hero.key, lambda one: not one.until.outlasts_the_scene)
        sheet = turn.seen(hero.key, Hero).sheet
        for condition in sheet.conditions:
            if condition in conditions.STANDARD and not sheet.ending_of(condition):
                conditions.lift(turn, turn.seen(hero.key, Hero), condition)


@commands.gm
def start_session(turn: Turn) -> None:
    """Renew what is used once a session, and roll the dice that are kept for one."""
    turn.say(None, "A new session begins.", mood="rest")
    renew(turn, "session")
    for hero in turn.party(Hero):
        turn.update(hero, teamed=False)
