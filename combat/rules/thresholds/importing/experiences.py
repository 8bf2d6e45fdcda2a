"""An item's Experiences, for a hero or a foe."""

from typing import Any

from combat.rules.imports.builder import Builder
from combat.rules.imports.items import Item
from combat.rules.records import Character


def experienced(builder: Builder, made: Character[Any], item: Item) -> Character[Any]:
    for one in item.experiences:
        name = builder.fitted(one.name, "An Experience", 60)
        made = builder.do("set_experience", who=made.key, name=name, bonus=one.bonus)
    return made
