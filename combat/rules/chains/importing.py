"""Items as the heroes and foes of Chains."""

from typing import Any

from msgspec.structs import replace

from combat.rules.chains import wording
from combat.rules.chains.editing import INBORN
from combat.rules.chains.sheets import MOST_RANKS, Body
from combat.rules.imports.builder import BookMapping, Builder
from combat.rules.imports.items import Item, Kind
from combat.rules.library import SavedFoe
from combat.rules.receipts import counted, listed
from combat.rules.records import Character
from combat.rules.refusal import Refusal


def _made(builder: Builder, command: str, item: Item) -> Character[Body]:
    if not item.truths:
        raise Refusal("It has no truths. Write them as Oath 4; Blade 3 under Truths, or match their column.")
    rows = {str(row): truth for row, truth in enumerate(item.truths, 1)}
    truths, links = {row: t.name for row, t in rows.items()}, {row: t.links for row, t in rows.items()}
    return builder.do(command, name=item.name, truths=truths, links=links)


def _with_sources(builder: Builder, character: Character[Body], item: Item) -> Character[Body]:
    """Those that a character has from gear or a spell stay. The file speaks only of their nature."""
    sides = {"resistant": item.resist, "immune": item.immune, "vulnerable": item.vulnerable}
    if any(sides.values()):
        kept = tuple(source for source in character.sheet.sources if source.name != INBORN)
        character = builder.turn.update(character, sources=kept)
    for effect, dangers in sides.items():
        for against in dangers:
            character = builder.do(
                "add_source", who=character.key, name=INBORN, against=against, effect=effect
            )
    return character


def _with_skills(builder: Builder, character: Character[Body], item: Item) -> Character[Body]:
    for name, ranks in item.skills.items():
        if 0 <= ranks <= MOST_RANKS:
            fitted = builder.fitted(name, "A skill’s name", 60)
            character = builder.do("set_skill", who=character.key, name=fitted, ranks=ranks)
        else:
            builder.remark(f"Left out, as a skill has 0 to {MOST_RANKS} ranks: {name[:60]} {ranks}.")
    return character


def _foe(builder: Builder, item: Item) -> SavedFoe[Body]:
    foe = _with_sources(builder, _made(builder, "add_foe", item), item)
    return builder.saved_foe(item, _with_skills(builder, foe, item).sheet, features=True)


def _hero(builder: Builder, item: Item) -> Character[Body]:
    hero = builder.old or _made(builder, "add_character", item)
    if builder.old and item.truths:
        fresh = _made(Builder(builder.book, {}), "add_character", item).sheet
        # A truth that stays keeps its strain, and the id by which a waiting answer names it.
        ids = {truth.name.casefold(): truth.id for truth in hero.sheet.truths}
        names = {truth.name.casefold() for truth in fresh.truths}
        # One that the file lacks goes, unless its strain would go with it.
        strained = [t for t in hero.sheet.truths if t.strain and t.name.casefold() not in names]
        if strained and not builder.marks:
            builder.remarks.append(
                f"Not in the file, but kept for its strain: {listed([t.name for t in strained])}."
            )
            names |= {truth.name.casefold() for truth in strained}
        staying = tuple(truth for truth in hero.sheet.truths if truth.name.casefold() in names)
        hero = builder.turn.write(hero, replace(hero.sheet, truths=staying))
        for truth in fresh.truths:
            chain = ids.get(truth.name.casefold())
            command = "add_truth" if chain is None else "edit_chain"
            hero = builder.do(command, who=hero.key, chain=chain, name=truth.name, links=truth.links)
    hero = _with_skills(builder, _with_sources(builder, hero, item), item)
    return builder.finished(item, hero, features=True)


def _describe(made: Character[Body] | SavedFoe[Body]) -> list[Any]:
    return [
        *(
            f"{t.name}, {counted(t.links, 'link')}{f', {t.strain} strained' if t.strain else ''}"
            for t in made.sheet.truths
        ),
        *wording.skills(made.sheet),
        *made.sheet.defences,
    ]


def _roster_cells(sheet: Body) -> dict[str, Any]:
    chains = {"truths": sheet.truths, "injuries": sheet.injuries}
    cells = {name: [f"{chain.name} {chain.links}" for chain in held] for name, held in chains.items()}
    return cells | {"skills": wording.skills(sheet)}


MAPPING = BookMapping(
    makers={Kind.FOE: _foe, Kind.CHARACTER: _hero},
    describe=_describe,
    roster_cells=_roster_cells,
    reads="truths skills resist immune vulnerable",
    example="Name, Truths, Skills, Resistances\n"
    "Wren, Sworn to the ferry 4; Old hound 2, Row 3; Haggle 1, burn",
)
