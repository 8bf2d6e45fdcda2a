"""The table of fields: what each is called in people's files, and how its cells are read."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from transfer.reading import cells, dice, gear, lists, thresholds


@dataclass(frozen=True, slots=True)
class Field:
    """A heading may be the name, the label or one of the `spellings`.

    Where a file has two of them the earlier wins, unless the field `gathers` several columns.
    """

    name: str
    label: str
    parse: Callable[[object], object]
    spellings: str = ""
    gathers: bool = False
    # Other games use its heading for other things, so a cell that cannot be read costs the row nothing.
    spare: bool = False


FIELDS = (
    Field(
        "name",
        "Name",
        cells.name,
        "character name, char name, pc name, foe name, adversary name, monster name, creature name, "
        "npc name, enemy name, character, name, full name, char, pc, hero, foe, adversary, monster, "
        "creature, enemy, npc",
    ),
    Field("kind", "Kind (foe, armor, character…)", cells.optional_line),
    Field("role", "Type of foe", cells.optional_line, "type, role, adversary type"),
    Field("player", "Player", cells.optional_line, "player name, played by, real name, owner"),
    Field("team", "Team", cells.optional_line, "faction, group, warband, household, team name"),
    Field("class_name", "Class", cells.optional_line, "character class"),
    Field("level", "Level", cells.number, "lvl, lv, lev, character level, char level"),
    Field("tier", "Tier", cells.number),
    Field(
        "hp",
        "Hit Points",
        cells.number,
        "max hp, hp max, maximum hp, total hp, hp total, max hit points, hit points max, "
        "maximum hit points, total hit points, hit points total, hp, hit points, hit pts, starting hp, "
        "starting hit points, health, max health, hits",
    ),
    Field(
        "current_hp", "HP left", cells.signed_number, "hp now, hp current, current hit points, hp remaining"
    ),
    Field("marked_hp", "Marked HP", cells.number, "hp marked, marked hit points"),
    Field("stress", "Stress", cells.number, "max stress, stress max, stress, stress slots"),
    Field("marked_stress", "Marked Stress", cells.number, "stress marked, current stress, stress current"),
    Field("hope", "Hope", cells.number, "current hope, hope current"),
    Field("scar_count", "Number of scars", cells.number),
    Field("evasion", "Evasion", cells.number, "eva"),
    Field("base_evasion", "Base Evasion", cells.number, "starting evasion"),
    Field("difficulty", "Difficulty", cells.number, "diff, dc"),
    Field(
        "thresholds", "Thresholds (8/15)", thresholds.series, "damage thresholds, threshold, damage threshold"
    ),
    *(
        Field(
            step,
            f"{step.title()} threshold",
            thresholds.single,
            f"threshold {step}, thresholds {step}, damage thresholds {step}, {step} damage threshold",
        )
        for step in thresholds.STEPS
    ),
    Field(
        "base_thresholds",
        "Base thresholds (5/11)",
        thresholds.series,
        "armor thresholds, armor base thresholds",
    ),
    *(
        Field(
            f"base_{step}",
            f"Base {step.title()} threshold",
            thresholds.single,
            f"base thresholds {step}, base threshold {step}, armor {step}, armor thresholds {step}, "
            f"armor base thresholds {step}",
        )
        for step in thresholds.STEPS
    ),
    Field("armor", "Armor worn", cells.optional_line, "armor name, worn armor"),
    Field("armor_rating", "Armor Rating", cells.number, "ar, armor value"),
    Field(
        "armor_score",
        "Armor Score",
        cells.number,
        "base score, base armor score, armor slots, armor max, armor slots max",
    ),
    Field(
        "marked_slots",
        "Marked Armor Slots",
        cells.number,
        "slots marked, armor marked, marked armor, armor slots marked",
    ),
    Field("armor_features", "Armor features", lists.features, "armor feature", gathers=True),
    Field("attack", "Attack (its name or bonus)", cells.optional_line, "standard attack"),
    Field("attack_name", "Attack name", cells.optional_line, "weapon name, weapon"),
    Field("range", "Range", gear.reach, "weapon range, attack range"),
    Field("trait", "A weapon's trait", gear.trait, "weapon trait, attack trait", spare=True),
    Field("burden", "Burden", cells.optional_line, "hands"),
    Field("hand", "Primary or secondary", cells.optional_line),
    Field("weapons", "Weapons", gear.weapons, "primary weapon, secondary weapon", gathers=True, spare=True),
    Field("traits", "Traits (Agility +2, Strength -1)", gear.traits, spare=True),
    *(Field(name, name.title(), cells.signed_number, name[:3], spare=True) for name in gear.TRAITS),
    Field("spellcast", "Spellcast trait", gear.trait, spare=True),
    Field("proficiency", "Proficiency", cells.number, "prof", spare=True),
    Field(
        "experiences",
        "Experiences (Tracker +2)",
        gear.experiences,
        "experience, xp, exp",
        gathers=True,
        spare=True,
    ),
    Field(
        "attack_bonus",
        "Attack bonus",
        dice.bonus,
        "atk, attack modifier, attack mod, atk bonus, atk mod, to hit",
    ),
    Field("damage", "Damage", dice.damage, "weapon damage, attack damage, damage dice, dmg"),
    Field("damage_type", "Damage type", dice.damage_types, "attack types, attack damage type"),
    Field("direct", "Direct damage", cells.yes_or_no, "attack direct"),
    Field("minion", "Minion number", cells.number),
    Field("horde_damage", "Horde's weakened damage", dice.damage, "weakened damage"),
    Field("deity", "Deity", cells.optional_line, "god, patron deity, patron god, patron, faith, diety"),
    Field("undead", "Undead", cells.yes_or_no, "is undead"),
    Field("state", "State (Dead, True Death)", cells.optional_line, "status"),
    Field("soul_marks", "Soul marks", cells.number, "soul mark"),
    Field("truths", "Truths (Oath 4; Blade 3)", lists.truths, "chains"),
    Field("truth", "A truth", cells.optional_line, "truth name, chain", gathers=True),
    Field("truth_links", "A truth's links", cells.number, "links, chain links", gathers=True),
    Field("skills", "Skills (Climb 2)", gear.skills, "lores, skills and lores", gathers=True, spare=True),
    Field("resist", "Resistances", lists.words, "resistance, resists, resistant, resistant to"),
    Field("immune", "Immunities", lists.words, "immunity, immune to"),
    Field("vulnerable", "Vulnerabilities", lists.words, "vulnerability, vulnerable to, weakness, weaknesses"),
    Field(
        "features",
        "Features",
        lists.features,
        "feats, class feats, class features, abilities, cards, domain cards, actions, reactions, passives",
        gathers=True,
    ),
    Field("foundations", "Foundation features", lists.features, "foundation"),
    Field("specializations", "Specialization features", lists.features, "specialization"),
    Field("masteries", "Mastery features", lists.features, "mastery"),
    Field("text", "A card's text", cells.optional_text, "card text, effect, rules text"),
    Field("domain", "Domain", cells.optional_line, "domains, domain 1"),
    Field("impulses", "Impulses", cells.optional_text),
    Field("potential_foes", "Potential adversaries", cells.optional_text),
    Field(
        "feature_name",
        "A feature's name",
        cells.optional_line,
        "feat name, feature, feat, hope feat name, hope feature name",
        gathers=True,
    ),
    Field(
        "feature_text",
        "A feature's text",
        cells.optional_text,
        "feat text, feature description, feat description, hope feat text, hope feature text",
        gathers=True,
    ),
    Field(
        "notes",
        "Notes",
        cells.optional_text,
        "description, desc, motives and tactics, motives, notes, note, comments",
        gathers=True,
    ),
)


def key(heading: str) -> str:
    """A heading without what people vary: case, accents, spacing, punctuation and British spelling."""
    plain = unicodedata.normalize("NFKD", heading[:200]).casefold().replace("&", "and")
    return re.sub(r"[\W_]", "", plain).replace("armour", "armor")


def _spellings(field: Field) -> list[str]:
    listed = [key(spelling) for spelling in field.spellings.split(", ") if spelling]
    own = [spelling for spelling in (key(field.name), key(field.label)) if spelling not in listed]
    return list(dict.fromkeys(own + listed))


BY_NAME = {field.name: field for field in FIELDS}
BY_SPELLING = {spelling: (field, rank) for field in FIELDS for rank, spelling in enumerate(_spellings(field))}
