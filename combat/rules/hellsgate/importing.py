"""Items as the players and foes of Hell's Gate."""

from typing import Any

from msgspec.structs import replace

from combat.rules.hellsgate.sheets import Fighter
from combat.rules.imports.builder import BookMapping, Builder
from combat.rules.imports.items import Item, Kind
from combat.rules.library import SavedFoe
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.refusal import Refusal


def _numbers(builder: Builder, item: Item) -> dict[str, int | None]:
    if item.hp is None and not builder.old:
        raise Refusal("It has no HP total. Fill it in, or match its column.")
    return {"level": item.level, "hp": item.hp, "armor_rating": item.armor_rating}


def _people(builder: Builder, item: Item) -> dict[str, str]:
    return {
        "player": builder.fitted(item.player, "The player’s name", 60),
        "team": builder.fitted(item.team, "The team", 60),
    }


def _foe(builder: Builder, item: Item) -> SavedFoe[Fighter]:
    foe = builder.do("add_foe", name=item.name, **_numbers(builder, item))
    return builder.saved_foe(item, foe.sheet, features=True)


def _player(builder: Builder, item: Item) -> Character[Fighter]:
    builder.wants(item, "level", "armor_rating")
    player = builder.character(item, "set_by_hand", **_numbers(builder, item), **_people(builder, item))
    # A roster is older than the table, so its HP raises nobody who has fallen.
    if item.marked_hp is not None and player.status == "conscious":
        player = builder.do("set_by_hand", who=player.key, hp_now=player.sheet.hp - item.marked_hp)
    # The player and the team are on the sheet, so the notes need not repeat them.
    return builder.finished(replace(item, player="", team=""), player, features=True)


def _describe(made: Character[Fighter] | SavedFoe[Fighter]) -> list[Any]:
    sheet = made.sheet
    left = f"{sheet.hp_now} of " if sheet.hp_now != sheet.hp else ""
    words = [f"Level {sheet.level}", f"HP {left}{sheet.hp}", f"Armor Rating {sheet.armor_rating}"]
    if isinstance(made, SavedFoe):
        return words
    soul = made.soul
    words += [sheet.player and f"Player: {sheet.player}", sheet.team and f"Team: {sheet.team}"]
    return [*words, soul.deity, soul.undead and "Undead", soul.marks and counted(soul.marks, "soul mark")]


MAPPING = BookMapping(
    makers={Kind.FOE: _foe, Kind.CHARACTER: _player},
    describe=_describe,
    reads="level hp marked_hp armor_rating player team",
    example="Name, Player, Team, Level, HP, Armor Rating, Deity, Soul Marks\n"
    "Wren, , Ravens, 4, 22, 2, Garguth, 1",
)
