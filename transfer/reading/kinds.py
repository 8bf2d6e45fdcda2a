"""Telling the kinds of entry apart when the user has not said which."""

import re
from collections.abc import Set

from combat.rules.imports.items import Kind
from transfer.reading.gear import TRAITS

_WORDS = {
    Kind.FOE: "foe foes adversary adversaries monster monsters enemy enemies npc npcs creature creatures "
    "bestiary",
    Kind.ARMOR: "armor armors armour armours",
    Kind.CLASS: "class classes",
    Kind.CHARACTER: "character characters pc pcs player players hero heroes party",
    Kind.PLACE: "place places environment environments exploration traversal",
    Kind.WEAPON: "weapon weapons",
    Kind.CARD: "card cards domaincard spell spells ability abilities grimoire ancestry ancestries subclass "
    "subclasses community communities",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_CLASSES = "bard druid guardian ranger rogue seraph sorcerer warrior wizard assassin brawler warlock witch"

THRESHOLDS = {"thresholds", "major", "base_thresholds", "base_major"}
_ONLY_FOES = {"difficulty", "minion", "horde_damage"}
_OF_A_BUILD = {"class_name", "proficiency", "traits", "weapons", *TRAITS}
_ONLY_CHARACTERS = {"player", "team", "deity", "soul_marks", "hope", "marked_slots", "truths", "truth"}
_OF_CHARACTERS = {
    *("hp", "current_hp", "marked_hp", "stress", "marked_stress", "scar_count", "evasion", "base_evasion"),
    *("armor", "armor_rating", "undead", "state", "resist", "immune", "vulnerable"),
}
_FEATURES = {"features", "feature_name", "feature_text"}


def named_by(label: str) -> Kind | None:
    """The kind that a cell, a sheet's name or a heading speaks of, if it speaks of exactly one."""
    kinds = {_KINDS[word] for word in re.findall(r"[a-z]+", label.casefold()) if word in _KINDS}
    return kinds.pop() if len(kinds) == 1 else None


def is_kind(word: str) -> bool:
    return word.casefold() in _KINDS


def suggested_by(fields: Set[str], *, role: str, names: Set[str], strange: bool) -> Kind | None:
    """From a list's columns and `names`, and a row's type. It is `strange` if some column is none of ours."""
    if not fields & {"hp", "stress", "truths", "truth"} and (thing := _without_tracks(fields, role)):
        return thing
    if fields & _ONLY_FOES:
        return Kind.FOE
    # Spells and items have levels and classes too, among columns that are none of ours.
    built = fields & {"level", *_OF_A_BUILD} and (
        fields & {*_OF_CHARACTERS, *THRESHOLDS, *TRAITS} or not strange
    )
    if built or fields & _ONLY_CHARACTERS:
        return Kind.CHARACTER
    if fields & {"evasion", "base_evasion"}:
        if fields & {*THRESHOLDS, "armor", "armor_score", "damage", "attack_name", "current_hp"}:
            return Kind.CHARACTER
        if names <= {*_CLASSES.split()} or len(names & {*_CLASSES.split()}) > 1:
            return Kind.CLASS
        if "stress" in fields:
            return Kind.CHARACTER
        # A name, HP and Evasion alone are a class as much as a character.
        return Kind.CLASS if fields & {"base_evasion", "domain", *_FEATURES} else None
    if "armor" in fields and fields & THRESHOLDS and "attack_bonus" not in fields:
        return Kind.CHARACTER
    if fields & {"thresholds", "major", "attack", "attack_name", "attack_bonus", "damage"}:
        return Kind.FOE
    if fields & _OF_CHARACTERS:
        return Kind.FOE if "tier" in fields else Kind.CHARACTER
    return None


def _without_tracks(fields: Set[str], role: str) -> Kind | None:
    if fields & {"impulses", "potential_foes"}:
        return Kind.PLACE
    if fields & _ONLY_FOES:
        is_scene = role.casefold() in ("social", "event") and not fields & {*THRESHOLDS, "damage"}
        return Kind.PLACE if is_scene else None
    if fields & {*_ONLY_CHARACTERS, *_OF_CHARACTERS, *_OF_A_BUILD} - {"class_name"}:
        return None
    if "level" not in fields and fields & {*THRESHOLDS, "armor_score"}:
        return Kind.ARMOR
    if "damage" in fields and fields & {"trait", "burden", "range"} and "text" not in fields:
        return None if "attack_bonus" in fields else Kind.WEAPON
    if fields & {"text", "foundations"} or ("domain" in fields and "notes" in fields):
        return Kind.CARD
    return Kind.CARD if fields & _FEATURES and "level" not in fields else None
