"""Items as the characters and foes of Candles, whose HP are their candles."""

from typing import Any

from combat.rules.imports.builder import BookMapping, Builder, Made
from combat.rules.imports.items import Item, Kind
from combat.rules.receipts import counted


def _character(builder: Builder, item: Item) -> Made:
    builder.wants(item, "hp")
    return builder.finished(item, builder.old or builder.do("add_character", name=item.name, candles=item.hp))


def _foe(builder: Builder, item: Item) -> Made:
    return builder.saved_foe(item, builder.do("add_foe", name=item.name, candles=item.hp).sheet)


def _describe(made: Any) -> list[str]:
    return [counted(made.sheet.candles, "candle")]


MAPPING = BookMapping(
    makers={Kind.CHARACTER: _character, Kind.FOE: _foe},
    describe=_describe,
    reads="hp",
    example="Kind, Name, HP\ncharacter, Rushlight, 5",
)
