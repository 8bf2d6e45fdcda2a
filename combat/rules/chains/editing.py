"""Making and editing sheets, sources of resistance and vulnerability, and the GM's hand."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.chains.hits import chain_of, require_room
from combat.rules.chains.scale import Effect, Source
from combat.rules.chains.sheets import MOST_LINKS, MOST_SOURCES, MOST_TRUTHS, Body, Links
from combat.rules.chains.skills import Ranks, with_skill
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name, Text
from combat.rules.receipts import counted, listed
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.roster import Copies, enrol, muster
from combat.rules.turn import Turn

commands = Commands()
USUAL_LINKS = 3
# The name of the sources that a sheet is made with.
INBORN = "Nature"
NAMELESS = "Will to fight"
Dangers = Annotated[tuple[Name, ...], Meta(max_length=MOST_SOURCES // 2)]


def _require_new(sheet: Body, name: str, field: str, but: int = 0) -> None:
    if any(truth.name.casefold() == name.casefold() and truth.id != but for truth in sheet.truths):
        raise Refusal(f"There is already a truth called “{name}”.", field)


def _with_truth(sheet: Body, name: str, links: int, field: str) -> Body:
    if len(sheet.truths) >= MOST_TRUTHS:
        raise Refusal(f"A sheet holds at most {MOST_TRUTHS} truths.", field)
    if not 1 <= links <= MOST_LINKS:
        raise Refusal(f"A truth has 1 to {MOST_LINKS} links.", field)
    _require_new(sheet, name, field)
    return sheet.with_truth(name, links)


def _made(truths: Mapping[str, str], links: Mapping[str, int], resist: Dangers, vulnerable: Dangers) -> Body:
    """From the rows of a form: a truth's name and its links stand under the same key."""
    sides: dict[Effect, Dangers] = {"resistant": resist, "vulnerable": vulnerable}
    sources = (
        Source(name=INBORN, against=against.lower(), effect=effect)
        for effect, dangers in sides.items()
        for against in dangers
    )
    sheet = Body(sources=tuple(dict.fromkeys(sources)))
    for row, name in truths.items():
        sheet = _with_truth(sheet, name, links.get(row, USUAL_LINKS), f"truths.{row}") if name else sheet
    if not sheet.truths:
        raise Refusal("Name at least one truth.", "truths.1")
    return sheet


@commands.anyone
def add_character(
    turn: Turn,
    name: Name,
    truths: dict[Key, Label] | None = None,
    links: dict[Key, int] | None = None,
    resist: Dangers = (),
    vulnerable: Dangers = (),
    skills: dict[Key, Label] | None = None,
    ranks: dict[Key, Ranks] | None = None,
) -> None:
    """Add a player character. A truth and its links stand under one key, as do a skill and its ranks."""
    sheet = _made(truths or {}, links or {}, resist, vulnerable)
    for row, skill in (skills or {}).items():
        sheet = with_skill(sheet, skill, (ranks or {}).get(row, 1), f"skills.{row}") if skill else sheet
    enrol(turn, name, sheet)


@commands.gm
def add_foe(
    turn: Turn,
    name: Name,
    truths: dict[Key, Label] | None = None,
    links: dict[Key, int] | None = None,
    resist: Dangers = (),
    vulnerable: Dangers = (),
    count: Copies = 1,
    hidden: bool = False,
    notes: Text = "",
) -> None:
    """One that is wanted in a hurry needs only a name."""
    sheet = _made(truths or {"1": NAMELESS}, links or {}, resist, vulnerable)
    muster(turn, name, sheet, count=count, hidden=hidden, notes=notes)


@commands.anyone
def add_truth(turn: Turn, who: Key, name: Name, links: Links = USUAL_LINKS) -> None:
    """Give a character another truth."""
    character = turn.own(who, Body)
    turn.write(character, _with_truth(character.sheet, name, links, "name"))
    turn.say(character, f"gains the truth “{name}”, of {counted(links, 'link')}.")


@commands.gm
def add_injury(turn: Turn, who: Key, name: Name, links: Links = 1) -> None:
    """Give a character an injury, with every link still to mend."""
    character = turn.seen(who, Body)
    require_room(character)
    turn.write(character, character.sheet.with_injury(name, links))
    turn.say(character, f"suffers the injury “{name}”, of {counted(links, 'link')}.")


@commands.anyone
def edit_chain(
    turn: Turn, who: Key, chain: int, name: Name | None = None, links: Links | None = None
) -> None:
    """Rename a truth or an injury, or change its length."""
    character = turn.own(who, Body)
    old = chain_of(character, chain)
    name, links = name or old.name, links or old.links
    if old in character.sheet.truths:
        _require_new(character.sheet, name, "name", but=old.id)
        # A longer chain is no recovery.
        strain = links if old.broken else min(old.strain, links)
    elif links == old.links or turn.actor.gm:
        strain = max(0, links - old.free)
    else:
        raise Refusal("Only the GM changes the length of an injury.", "links")
    turn.write(character, character.sheet.with_chain(replace(old, name=name, links=links, strain=strain)))
    was = f", in place of “{old.name}”" if name != old.name else ""
    turn.say(character, f"now has “{name}”, of {counted(links, 'link')}{was}.")


@commands.anyone
def remove_chain(turn: Turn, who: Key, chain: int) -> None:
    """Take a truth or an injury off a sheet."""
    character = turn.own(who, Body)
    gone = chain_of(character, chain)
    if character.sheet.truths == (gone,):
        raise Refusal("A sheet needs at least one truth. Add another first.")
    if gone in character.sheet.injuries and not turn.actor.gm:
        raise Refusal("An injury is recovered link by link. Only the GM can strike it out.")
    turn.say(turn.write(character, character.sheet.without(gone)), f"no longer has “{gone.name}”.")


def _set_sources(
    turn: Turn, character: Character[Body], sources: list[Source], deed: str, against: str
) -> None:
    step = turn.update(character, sources=tuple(sources)).sheet.step(against)
    turn.say(character, f"{deed}, and is now {step.towards(against)} {against}.")


def _others(sheet: Body, name: str, against: str) -> list[Source]:
    return [s for s in sheet.sources if (s.name.casefold(), s.against) != (name.casefold(), against)]


@commands.anyone
def add_source(turn: Turn, who: Key, name: Name, against: Name, effect: Effect = "resistant") -> None:
    """The same source against the same thing counts once, so it takes the place of the old one."""
    character, against = turn.own(who, Body), against.lower()
    others = _others(character.sheet, name, against)
    if len(others) >= MOST_SOURCES:
        raise Refusal(f"A sheet holds at most {MOST_SOURCES} sources.", "name")
    source = Source(name=name, against=against, effect=effect)
    _set_sources(turn, character, [*others, source], f"gains “{name}”", against)


@commands.anyone
def remove_source(turn: Turn, who: Key, name: Name, against: Name, effect: Effect | None = None) -> None:
    """Take one source off a sheet. `effect` tells it from another of that name against the same thing."""
    character, against = turn.own(who, Body), against.lower()
    sources, others = character.sheet.sources, _others(character.sheet, name, against)
    gone = next(
        (source for source in sources if source not in others and effect in (None, source.effect)), None
    )
    if not gone:
        raise Refusal(f"{character.name} has no such source.")
    _set_sources(
        turn, character, [source for source in sources if source is not gone], f"loses “{name}”", against
    )


@commands.gm
def set_by_hand(turn: Turn, who: Key, strain: dict[Key, int] | None = None) -> None:
    """`strain` gives the marked links of truths and injuries, by their ids."""
    character = turn.seen(who, Body)
    sheet, words = character.sheet, []
    for key, marked in (strain or {}).items():
        chain = chain_of(character, int(key) if key.isdecimal() else 0)
        if not 0 <= marked <= chain.links:
            raise Refusal(f"“{chain.name}” takes a strain of 0 to {chain.links}.", f"strain.{key}")
        sheet = sheet.with_chain(replace(chain, strain=marked))
        words.append(f"{marked} on “{chain.name}”")
    if not words:
        raise Refusal("Change a number first.")
    turn.say(turn.write(character, sheet), f"is set by hand to a strain of {listed(words)}.")
