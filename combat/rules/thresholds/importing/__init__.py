"""Items as the heroes and library entries of Thresholds."""

from combat.rules.imports.builder import BookMapping
from combat.rules.imports.items import Kind
from combat.rules.thresholds.importing import entries
from combat.rules.thresholds.importing.describing import describe
from combat.rules.thresholds.importing.heroes import hero, roster_cells

MAPPING = BookMapping(
    makers={
        Kind.FOE: entries.foe,
        Kind.PLACE: entries.place,
        Kind.ARMOR: entries.armor,
        Kind.WEAPON: entries.weapon,
        Kind.CLASS: entries.hero_class,
        Kind.CARD: entries.card,
        Kind.CHARACTER: hero,
    },
    describe=describe,
    reads="level hp marked_hp stress marked_stress hope scar_count evasion difficulty thresholds armor "
    "armor_score marked_slots attack minion horde_damage resist immune traits spellcast proficiency "
    "experiences weapons",
    example="Reed Stalker\nTier 1 Skulk\nDifficulty: 12 | Thresholds: 7/13 | HP: 5 | Stress: 2\n"
    "ATK: +1 | Beak: Melee | 1d8+2 phy",
    roster_cells=roster_cells,
)
