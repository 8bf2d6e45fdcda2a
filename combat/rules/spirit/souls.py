"""Souls: True Death, the window in which a Gate may open, the game day and the gods."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name
from combat.rules.receipts import counted, listed
from combat.rules.records import Character, Options, Sheet
from combat.rules.refusal import Refusal
from combat.rules.spirit.records import Bond, Gate, Realm
from combat.rules.turn import Turn

commands = Commands()
Tally = Annotated[int, Meta(ge=0, le=99)]
Days = Annotated[int, Meta(ge=1, le=9999)]


def ensoul(turn: Turn, character: Character[Any], **fields: Any) -> Character[Any]:
    return turn.put(replace(character, soul=replace(character.soul, **fields)))


def lose(turn: Turn, character: Character[Any], why: str) -> None:
    turn.say(ensoul(turn, character, last_day=None, lost=True), f"is Permanently Dead: {why}.", mood="death")


def with_a_soul(turn: Turn, who: str) -> Character[Sheet]:
    character = turn.seen(who, Sheet)
    if character.foe:
        raise Refusal(f"{character.name} is a foe, and only the party has dealings with the Spirit Realm.")
    return character


def require_realm(turn: Turn) -> None:
    if not turn.options.spirit_realm:
        raise Refusal("The Spirit Realm is switched off. It is among the house rules.")


def follow_the_dead(turn: Turn) -> None:
    """After every command: souls follow their sheets, and Gates and windows close behind them."""
    switched = Options.kind in turn.changes
    for character in turn.party(Sheet) if switched else turn.changed_characters(Sheet):
        if not character.foe:
            _follow(turn, character)
    for gate in turn.before.all(Gate):
        if isinstance(standing := turn.get(gate.key), Gate):
            _keep_or_dissolve(turn, standing)
    if any(key == Realm.kind or key.startswith(Gate.kind) for key in turn.changes):
        _close_windows(turn)


def _follow(turn: Turn, character: Character[Sheet]) -> None:
    soul, realm_on = character.soul, turn.options.spirit_realm
    away = soul.lost or soul.last_day is not None
    if not character.sheet.departed:
        if away:
            ensoul(turn, character, last_day=None, lost=False)
    elif realm_on and not away:
        _enter_true_death(turn, character)
    elif not realm_on and soul.last_day is not None:
        ensoul(turn, character, last_day=None, deaths=max(0, soul.deaths - 1))


def _enter_true_death(turn: Turn, character: Character[Sheet]) -> None:
    days = character.sheet.gate_days
    last_day = turn.one(Realm).day + days
    turn.rely_on(Realm.kind)
    ensoul(turn, character, last_day=last_day, deaths=character.soul.deaths + 1)
    # One death is one entry in the recap.
    mourned = any(line.about == character.key and line.mood == "death" for line in turn.lines)
    before = turn.before.get(character.key)
    mourned = mourned or (isinstance(before, Character) and before.sheet.departed)
    words = f"enters True Death. A Gate must open within {counted(days, 'game day')}, by day {last_day}."
    turn.say(character, words, mood="" if mourned else "death")


def still_stands(turn: Turn, gate: Gate) -> bool:
    deceased = turn.get(gate.deceased)
    awaited = not gate.deceased or (isinstance(deceased, Character) and deceased.soul.in_true_death)
    return turn.options.spirit_realm and awaited and all(map(turn.get, (gate.cleric, *gate.targets[:1])))


def _keep_or_dissolve(turn: Turn, gate: Gate) -> None:
    if still_stands(turn, gate):
        turn.put(replace(gate, targets=tuple(filter(turn.get, gate.targets))))
    else:
        turn.drop(gate.key)
        turn.say(None, "A Gate fades: what it was opened for has changed.", told="", parties=gate.parties)


def _close_windows(turn: Turn) -> None:
    day, awaited = turn.one(Realm).day, {gate.deceased for gate in turn.table.all(Gate)}
    for character in turn.party(Sheet):
        last_day = character.soul.last_day
        if last_day is not None and day > last_day and character.key not in awaited:
            lose(turn, character, f"nobody Pulled them by day {last_day}")


@commands.gm
def advance_days(turn: Turn, days: Days = 1, seen: int | None = None) -> None:
    """Let game days pass. With `seen`, it is refused unless that is still the day."""
    day = turn.one(Realm).day
    if seen not in (None, day):
        raise Refusal(f"No day has passed: it is already day {day}.")
    _dawn(turn, day + days)


@commands.gm
def set_day(turn: Turn, day: Days) -> None:
    """Correct the calendar. Every window keeps the days that it has left."""
    shift = day - turn.one(Realm).day
    for character in turn.party(Sheet):
        if character.soul.last_day is not None:
            ensoul(turn, character, last_day=character.soul.last_day + shift)
    _dawn(turn, day)


def _dawn(turn: Turn, day: int) -> None:
    turn.put(replace(turn.one(Realm), day=day))
    turn.say(None, f"It is game day {day}.")


@commands.gm
def rename_god(turn: Turn, god: Name, name: Name) -> None:
    """Rename a god: for their followers, at open Gates and on their Bonds."""

    def renamed(old: str) -> str:
        return name if old.casefold() == god.casefold() else old

    realm = turn.one(Realm)
    dead, undead = renamed(realm.god_of_the_dead), renamed(realm.god_of_the_undead)
    if dead.casefold() == undead.casefold():
        raise Refusal("The gods of the dead and of the undead need different names.", "name")
    turn.put(replace(realm, god_of_the_dead=dead, god_of_the_undead=undead))
    for character in turn.party(Sheet):
        ensoul(turn, character, deity=renamed(character.soul.deity))
    for gate in turn.before.all(Gate):
        turn.put(replace(gate, avatar=renamed(gate.avatar)))
    for bond in turn.before.all(Bond):
        turn.put(bond if bond.holder_key else replace(bond, holder=renamed(bond.holder)))
    turn.say(None, f"{god} is now called {name}.")


@commands.anyone
def set_soul(
    turn: Turn,
    who: Key,
    deity: Label | None = None,
    undead: bool | None = None,
    marks: Tally | None = None,
    deaths: Tally | None = None,
) -> None:
    """Set a character's deity or whether they are undead. The GM may also set soul marks and True Deaths."""
    character = with_a_soul(turn, turn.own(who, Sheet).key)
    if not turn.actor.gm and (marks, deaths) != (None, None):
        raise Refusal("Only the GM changes soul marks and True Deaths.")
    given = {"deity": deity, "undead": undead, "marks": marks, "deaths": deaths}
    changed = {name: v for name, v in given.items() if v is not None and v != getattr(character.soul, name)}
    words = {
        "deity": f"follows {deity or 'no god'}",
        "undead": "is undead" if undead else "is not undead",
        "marks": f"bears {counted(marks or 0, 'soul mark')}",
        "deaths": f"has had {counted(deaths or 0, 'True Death')}",
    }
    if changed:
        turn.say(ensoul(turn, character, **changed), f"now {listed([words[name] for name in changed])}.")


@commands.gm
def set_window(turn: Turn, who: Key, days_left: Annotated[int, Meta(ge=0, le=9999)] | None = None) -> None:
    """By hand: give one of the departed so many days more, or with none make their death permanent."""
    require_realm(turn)
    character = with_a_soul(turn, who)
    if not character.sheet.departed:
        raise Refusal(f"{character.name} is not in True Death.")
    if days_left is None:
        return lose(turn, character, "the GM has ruled it")
    last_day = turn.one(Realm).day + days_left
    turn.rely_on(Realm.kind)
    ensoul(turn, character, last_day=last_day, lost=False)
    return turn.say(character, f"is set to True Death, and may be Pulled until day {last_day}.")
