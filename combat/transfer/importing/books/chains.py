"""Items as the heroes and foes of Chains."""

from typing import Any

from msgspec.structs import replace

from combat.rules.chains.editing import INBORN
from combat.rules.chains.sheets import Body
from combat.rules.library import SavedFoe
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.transfer.importing.bench import Bench, BookMapping
from combat.transfer.reading import Item, Kind


def _made(bench: Bench, command: str, item: Item) -> Character[Body]:
    if not item.truths:
        raise Refusal("It has no truths. Write them as Oath 4; Blade 3 under Truths, or match their column.")
    rows = {str(row): truth for row, truth in enumerate(item.truths, 1)}
    truths, links = {row: t.name for row, t in rows.items()}, {row: t.links for row, t in rows.items()}
    return bench.do(command, name=item.name, truths=truths, links=links)


def _with_sources(bench: Bench, character: Character[Body], item: Item) -> Character[Body]:
    """Those that a character has from gear or a spell stay. The file speaks only of their nature."""
    sides = {"resistant": item.resist, "immune": item.immune, "vulnerable": item.vulnerable}
    if any(sides.values()):
        kept = tuple(source for source in character.sheet.sources if source.name != INBORN)
        character = bench.turn.update(character, sources=kept)
    for effect, dangers in sides.items():
        for against in dangers:
            character = bench.do("add_source", who=character.key, name=INBORN, against=against, effect=effect)
    return character


def _foe(bench: Bench, item: Item) -> SavedFoe[Body]:
    foe = _with_sources(bench, _made(bench, "add_foe", item), item)
    return bench.saved_foe(item, foe.sheet, features=True)


def _hero(bench: Bench, item: Item) -> Character[Body]:
    hero = bench.old or _made(bench, "add_character", item)
    if bench.old and item.truths:
        fresh = _made(Bench(bench.turn.book, {}), "add_character", item).sheet
        # A truth that stays keeps its strain, and the id by which a waiting answer names it.
        ids = {truth.name.casefold(): truth.id for truth in hero.sheet.truths}
        names = {truth.name.casefold() for truth in fresh.truths}
        staying = tuple(truth for truth in hero.sheet.truths if truth.name.casefold() in names)
        hero = bench.turn.write(hero, replace(hero.sheet, truths=staying))
        for truth in fresh.truths:
            chain = ids.get(truth.name.casefold())
            command = "add_truth" if chain is None else "edit_chain"
            hero = bench.do(command, who=hero.key, chain=chain, name=truth.name, links=truth.links)
    return bench.finished(item, _with_sources(bench, hero, item), features=True)


def _describe(made: Character[Body] | SavedFoe[Body]) -> list[Any]:
    return [
        *(f"{truth.name}, {counted(truth.links, 'link')}" for truth in made.sheet.truths),
        *made.sheet.defences,
    ]


MAPPING = BookMapping(
    makers={Kind.FOE: _foe, Kind.CHARACTER: _hero},
    describe=_describe,
    ignores="level hp stress evasion difficulty thresholds armor armor_score armor_rating hope attack",
    example="Name, Truths, Resistances\nWren, Sworn to the ferry 4; Old hound 2, burn",
)
