"""A Gate from its casting to its close: who enters, the Avatar, the outcome, the answer and the card."""

from typing import Any, Literal

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name, Text
from combat.rules.receipts import counted, listed
from combat.rules.records import Character, Sheet
from combat.rules.refusal import Refusal
from combat.rules.spirit.bonds import bind, names
from combat.rules.spirit.records import Bond, Company, Feet, Gate, Passage, Realm
from combat.rules.spirit.seen import require_seen
from combat.rules.spirit.soul import HEARTS
from combat.rules.spirit.souls import ensoul, lose, require_realm, still_stands
from combat.rules.turn import Turn

commands = Commands()
_RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")


def _passage(turn: Turn, but: str = "") -> Passage:
    table = turn.table
    return Passage(table.all(Bond), (gate for gate in table.all(Gate) if gate.key != but))


def _refuse_if(reason: str, character: Character[Any], field: str) -> None:
    if reason:
        raise Refusal(f"{character.name} {reason}.", field)


def _admit(turn: Turn, passage: Passage, keys: tuple[str, ...], field: str) -> None:
    for key in keys:
        character = turn.seen(key, Sheet)
        _refuse_if(passage.cannot_enter(character), character, field)
        turn.rely_on(key)


def _at(turn: Turn, key: str, *stages: str) -> Gate:
    gate = turn.get(key)
    if not isinstance(gate, Gate) or not (turn.actor.gm or turn.actor.plays(gate.deceased)):
        raise Refusal("That Gate is no longer open.")
    if stages and not still_stands(turn, gate):
        raise Refusal("What this Gate was opened for has changed. Dissolve it.")
    if stages and gate.stage not in stages:
        raise Refusal("That is not the step that this Gate has reached.")
    return gate


def _principals(turn: Turn, gate: Gate) -> tuple[Character[Any] | None, Character[Any], Character[Any]]:
    deceased = turn.seen(gate.deceased, Sheet) if gate.deceased else None
    return deceased, turn.seen(gate.cleric, Sheet), turn.seen(gate.targets[0], Sheet)


def _tell(turn: Turn, gate: Gate, text: str) -> None:
    told = None if turn.options.open_sheets else ""
    turn.say(None, text, told=told, parties=(*gate.parties, gate.cleric))


def _close(turn: Turn, gate: Gate, text: str) -> None:
    turn.drop(gate.key)
    _tell(turn, gate, text)


@commands.gm
def open_gate(
    turn: Turn,
    cleric: Key,
    target: Label = "",
    who: Label = "",
    others: Company = (),
    portal: Label = "",
    width: Feet = 10,
    height: Feet = 10,
    keepsake: Label = "",
) -> None:
    """Cast a Gate for the deceased `who`, or else for a visit. The `target` defaults to the Cleric."""
    require_realm(turn)
    passage, target = _passage(turn), target or cleric
    gate = Gate(
        key=turn.new_key(Gate),
        deceased=who,
        cleric=cleric,
        targets=tuple(dict.fromkeys((target, *others))),
        portal=portal,
        width=width,
        height=height,
        keepsake=keepsake,
        cast_at=turn.made,
    )
    deceased, caster, first = _principals(turn, gate)
    if deceased:
        _refuse_if(passage.cannot_be_pulled(deceased), deceased, "")
        turn.rely_on(who)
    _refuse_if(passage.cannot_cast(caster), caster, "cleric")
    _admit(turn, passage, (target,), "target")
    _admit(turn, passage, others, "others")
    purpose = f"for {deceased.name}" if deceased else "for a visit"
    _tell(turn, turn.put(gate), f"{caster.name} casts a Gate {purpose}, with {first.name} as its Target.")
    if turn.one(Realm).ideal(deceased, caster, first):
        turn.say(None, "The odds are ideal.", told="")


@commands.gm
def step_through(turn: Turn, gate: Key, avatar: Label = "") -> None:
    """The Target enters the Gate, which starts the others' ten-count, and may address an `avatar` at once."""
    found = _at(turn, gate, "casting")
    _admit(turn, _passage(turn, but=gate), found.targets, "")
    turn.put(replace(found, entered_at=turn.made))
    _tell(turn, found, f"Through the Gate: {names(turn, found.targets)}.")
    if avatar:
        _address(turn, _at(turn, gate), avatar)


@commands.gm
def set_company(turn: Turn, gate: Key, others: Company) -> None:
    """Set the further Targets, as they turned out to be when the count ended."""
    found = _at(turn, gate, "casting", "choosing", "audience")
    _admit(turn, _passage(turn, but=gate), tuple(k for k in others if k not in found.targets), "others")
    found = turn.put(replace(found, targets=tuple(dict.fromkeys((found.targets[0], *others)))))
    _tell(turn, found, f"The Gate’s Targets: {names(turn, found.targets)}.")


@commands.gm
def dissolve_gate(turn: Turn, gate: Key, seen: Label = "") -> None:
    """Close a Gate with no outcome. With `seen`, it is refused unless that is still the Gate's stage."""
    found = _at(turn, gate)
    require_seen(seen, found.stage, "the Gate")
    _close(turn, found, "The Gate dissolves.")


@commands.gm
def address(turn: Turn, gate: Key, avatar: Name) -> None:
    """Choose the god whose Avatar the Target addresses."""
    _address(turn, _at(turn, gate, "choosing", "audience"), avatar)


def _address(turn: Turn, found: Gate, avatar: str) -> None:
    deceased, cleric, target = _principals(turn, found)
    gods = {god.casefold(): god for god in turn.one(Realm).avatars(deceased, cleric, target)}
    if not (god := gods.get(avatar.casefold())):
        raise Refusal(f"{avatar} does not answer at this Gate. Only {listed([*gods.values()])} may be asked.")
    _tell(turn, turn.put(replace(found, avatar=god)), f"{target.name} addresses the Avatar of {god}.")


@commands.gm
def gate_outcome(
    turn: Turn,
    gate: Key,
    outcome: Literal["fight_won", "failed", "terms"],
    terms: Text = "",
    slain: Company = (),
) -> None:
    """Record how the audience with the Avatar ended, and whom it killed."""
    found = _at(turn, gate, "audience")
    if outcome == "terms" and not terms:
        raise Refusal("Write down the terms that were agreed.", "terms")
    for key in dict.fromkeys(slain):
        _slay(turn, found, turn.seen(key, Sheet))
    survivors = tuple(key for key in found.targets if not turn.seen(key, Sheet).sheet.departed)
    if outcome == "failed":
        _close(turn, found, f"Nothing is won from the Avatar of {found.avatar}. The Gate closes.")
    elif outcome == "fight_won":
        _close(turn, found, f"The Avatar of {found.avatar} is beaten. The Gate closes.")
        if found.deceased:
            _return(turn, turn.seen(found.deceased, Sheet), "with no mark and no Bond")
    elif not survivors:
        raise Refusal("No Target is left alive to agree to terms.", "slain")
    elif found.deceased:
        found = turn.put(replace(found, terms=terms, targets=survivors))
        told = f"is offered terms by {found.avatar}."
        text = f"is offered terms by {found.avatar}: {terms}"
        turn.say(turn.seen(found.deceased, Sheet), text, told=told, parties=found.parties)
    else:
        _close(turn, found, "The visit ends in a pact. The Gate closes.")
        bind(turn, survivors, terms, origin="pact", holder=found.avatar)


def _slay(turn: Turn, gate: Gate, character: Character[Sheet]) -> None:
    if character.key not in gate.targets:
        raise Refusal(f"{character.name} did not enter this Gate.", "slain")
    turn.write(character, character.sheet.banished())
    turn.say(character, f"is killed by the Avatar of {gate.avatar}.", mood="death")


def _return(turn: Turn, deceased: Character[Sheet], how: str) -> None:
    turn.write(deceased, deceased.sheet.restored())
    turn.say(deceased, f"returns from the Spirit Realm, whole, {how}.", mood="return")


def _offered(turn: Turn, key: str, stage: str, seen: str) -> tuple[Gate, Character[Sheet]]:
    gate = _at(turn, key, stage)
    deceased = turn.own(gate.deceased, Sheet)
    require_seen(seen, turn.one(Realm).offer(gate, deceased.soul), "the offer")
    return gate, deceased


@commands.anyone
def answer_terms(turn: Turn, gate: Key, accept: bool, seen: Label = "") -> None:
    """The deceased accepts or refuses. A screen sends `seen`, and is asked again if the offer has changed."""
    found, deceased = _offered(turn, gate, "answer", seen)
    if not accept:
        then = "the window has passed" if turn.one(Realm).too_late(deceased.soul) else "another may be tried"
        _close(turn, found, f"{deceased.name} refuses the terms. The Gate closes, and {then}.")
    elif deceased.soul.black_cards:
        turn.put(replace(found, accepted=True))
        turn.say(deceased, f"accepts, and must draw: {deceased.soul.odds}.", parties=found.parties)
    else:
        _pull(turn, found, deceased)


@commands.anyone
def draw_card(turn: Turn, gate: Key, card: Literal["", "red", "black"] = "", seen: Label = "") -> None:
    """Draw for a soul. `card` is the colour of a real one: without it, the app draws."""
    found, deceased = _offered(turn, gate, "card", seen)
    drawn = f"a {card} card"
    if not card:
        place = turn.cup.roll(HEARTS + deceased.soul.black_cards)
        card = "red" if place <= HEARTS else "black"
        drawn = f"the {_RANKS[place - 1]} of hearts" if card == "red" else "a black card"
    odds = f" ({deceased.soul.odds})" if deceased.soul.odds else ""
    told = None if turn.options.open_sheets else f"draws {drawn}."
    turn.say(deceased, f"draws {drawn}{odds}.", told=told, parties=found.parties, mood="card")
    if card == "red":
        _pull(turn, found, deceased)
    else:
        lose(turn, deceased, "the soul was too weak to return")
        _close(turn, found, "The Gate closes, and nobody is Bound.")


def _pull(turn: Turn, gate: Gate, deceased: Character[Sheet]) -> None:
    turn.drop(gate.key)
    deceased = ensoul(turn, deceased, marks=deceased.soul.marks + 1)
    _return(turn, deceased, f"bearing {counted(deceased.soul.marks, 'soul mark')}")
    bind(turn, (deceased.key, *gate.targets), gate.terms, origin="pull", holder=gate.avatar)
