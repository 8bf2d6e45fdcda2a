"""Bonds: how they are made, how a god reminds the Bound of them, and how they end."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Count, Key, Label, Targets
from combat.rules.receipts import Mood, counted, listed
from combat.rules.records import Character, Sheet
from combat.rules.refusal import Refusal
from combat.rules.spirit.records import Bond, Event, Realm
from combat.rules.spirit.seen import require_seen
from combat.rules.spirit.souls import ensoul, with_a_soul
from combat.rules.turn import Turn
from combat.rules.vitality import Vitality

commands = Commands()
Terms = Annotated[str, Meta(min_length=1, max_length=2000)]
# Beyond these, the log alone tells of a Bond's past.
EVENTS_KEPT = 400


def names(turn: Turn, keys: tuple[str, ...]) -> str:
    found = [c.name for c in map(turn.get, keys) if isinstance(c, Character)]
    return listed(found) or "nobody still at the table"


def _chronicle(turn: Turn, bond: Bond, text: str, noted_on: str = "") -> Bond:
    history = (*bond.history, Event(turn.one(Realm).day, text, noted_on))
    return turn.put(replace(bond, history=history[-EVENTS_KEPT:]))


def _announce(turn: Turn, bond: Bond, text: str) -> Bond:
    """In its history, and in the log of its parties alone."""
    turn.say(None, text, told="", parties=bond.parties)
    return _chronicle(turn, bond, text)


def bind(turn: Turn, bound: tuple[str, ...], terms: str, **fields: Any) -> None:
    bond = Bond(key=turn.new_key(Bond), bound=bound, terms=terms, **fields)
    _chronicle(turn, bond, f"Made by a {'Pull' if bond.origin == 'pull' else 'pact'}: {names(turn, bound)}.")
    told = f"is Bound to {bond.holder}."
    for key in bound:
        character = with_a_soul(turn, key)
        if key == bound[0]:
            text = f"is Bound to {bond.holder}: {terms}"
            turn.say(character, text, told=told, parties=bond.parties, mood="bond")
        else:
            turn.say(character, told, mood="bond")


def _standing(turn: Turn, key: str, seen: str = "") -> Bond:
    """To anyone but its parties, a Bond and no Bond are the same."""
    bond = turn.get(key)
    if not isinstance(bond, Bond) or not (turn.actor.gm or any(map(turn.actor.plays, bond.parties))):
        raise Refusal("That Bond is no longer here.")
    if bond.ended:
        raise Refusal("That Bond has already ended.")
    require_seen(seen, bond.wording, "the terms")
    return bond


def _one_of(turn: Turn, bond: Bond, who: str) -> Character[Sheet]:
    character = turn.seen(who, Sheet)
    if who not in bond.bound:
        raise Refusal(f"{character.name} is not held by that Bond.")
    return character


@commands.gm
def make_pact(turn: Turn, bound: Targets, terms: Terms, holder: Label = "", god: Label = "") -> None:
    """Record a pact, held by the character `holder`, or else by a `god` or anyone whom the GM speaks for."""
    if bool(holder) == bool(god):
        raise Refusal("A pact has one holder: pick a character or name a god.", "god")
    if holder in bound:
        raise Refusal("Nobody holds their own Bond.", "holder")
    name = with_a_soul(turn, holder).name if holder else god
    bind(turn, tuple(dict.fromkeys(bound)), terms, origin="pact", holder=name, holder_key=holder)


@commands.gm
def reword_bond(turn: Turn, bond: Key, terms: Terms) -> None:
    """Change a Bond's terms."""
    _announce(turn, replace(_standing(turn, bond), terms=terms), "The terms of a Bond are reworded.")


@commands.gm
def complete_bond(turn: Turn, bond: Key, seen: Label = "") -> None:
    """Free all the Bound, as the terms are met. A screen sends `seen`, in case those have been reworded."""
    found = _standing(turn, bond, seen)
    _free(turn, found, found.bound, "completed")


def _free(turn: Turn, bond: Bond, freed: tuple[str, ...], how: Literal["completed", "released"]) -> None:
    def rest(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(key for key in keys if key not in freed)

    still = rest(bond.bound)
    bond = replace(bond, bound=still, asking=rest(bond.asking), excused=rest(bond.excused))
    bond = replace(bond, freed=(*bond.freed, *freed), ended="" if still else how)
    why = "its terms are met" if how == "completed" else "both sides have released it"
    _chronicle(turn, bond, f"Freed, as {why}: {names(turn, freed)}.")
    for character in map(turn.get, freed):
        if isinstance(character, Character):
            turn.say(character, f"is free of the Bond to {bond.holder}: {why}.", mood="bond")


@commands.anyone
def release(turn: Turn, bond: Key, who: Key, said: bool = True, seen: Label = "") -> None:
    """One of the Bound says the words, or takes them back."""
    found = _standing(turn, bond, seen)
    character = _one_of(turn, found, turn.own(who, Sheet).key)
    if (who in found.asking) != said:
        asking = (*found.asking, who) if said else tuple(key for key in found.asking if key != who)
        words = f"{character.name} {'releases' if said else 'no longer releases'} {found.holder}."
        _release_if_agreed(turn, _announce(turn, replace(found, asking=asking), words))


@commands.anyone
def release_as_holder(turn: Turn, bond: Key, only: Label = "", said: bool = True, seen: Label = "") -> None:
    """The holder says the words to all the Bound or to `only` one, or takes back all that they said."""
    found = _standing(turn, bond, seen)
    if not turn.actor.plays(found.holder_key):
        raise Refusal(f"You do not speak for {found.holder}.")
    if not said:
        spoken, words = replace(found, holder_agrees=False, excused=()), "no longer releases the Bond"
    elif only:
        spoken = replace(found, excused=tuple(dict.fromkeys((*found.excused, only))))
        words = f"releases only {_one_of(turn, found, only).name}"
    else:
        spoken, words = replace(found, holder_agrees=True), "releases the Bond"
    if spoken != found:
        _release_if_agreed(turn, _announce(turn, spoken, f"{found.holder} {words}."))


def _release_if_agreed(turn: Turn, bond: Bond) -> None:
    if bond.holder_agrees and bond.asking:
        _free(turn, bond, bond.bound if bond.origin == "pull" else bond.asking, "released")
    elif alone := tuple(key for key in bond.asking if key in bond.excused):
        _free(turn, bond, alone, "released")


@commands.gm
def remind(
    turn: Turn,
    bond: Key,
    who: Key,
    loss: Literal["hp", "skill", "mark", "death"],
    hp: Count = 1,
    skill: Label = "",
) -> None:
    """The holder reminds one of the Bound: with lost HP, a lost skill, a soul mark or death."""
    found = _standing(turn, bond)
    character = _one_of(turn, found, who)
    sheet = character.sheet
    if character.soul.lost or (loss in ("hp", "death") and sheet.vitality is Vitality.DEAD):
        raise Refusal(f"{character.name} is beyond that reminder ({character.state}).")
    mood: Mood
    taken, mood = 0, "bond"
    if loss == "hp":
        # The dead count as having 0 left, which is more than the dying had.
        taken = max(0, sheet.health[0] - turn.write(character, sheet.punished(hp)).sheet.health[0])
        words = sheet.punishment(hp)
    elif loss == "skill":
        if not skill:
            raise Refusal("Name the skill that is lost.", "skill")
        words = f"loses a skill: {skill}"
    elif loss == "mark":
        marks = ensoul(turn, character, marks=character.soul.marks + 1).soul.marks
        words = f"now bears {counted(marks, 'soul mark')}"
    else:
        turn.write(character, sheet.killed())
        words, mood = "dies", "death"
    turn.say(character, f"is reminded by {found.holder}, and {words}.", mood=mood, taken=taken)
    _chronicle(turn, found, f"A reminder: {character.name} {words}.", noted_on=who if loss == "skill" else "")
