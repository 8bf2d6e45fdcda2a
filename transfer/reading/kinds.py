"""Telling foes, armor, classes and characters apart when the user has not said which."""

import re
from collections.abc import Set

from combat.rules.imports.items import Kind

_WORDS = {
    Kind.FOE: "foe foes adversary adversaries monster monsters enemy enemies npc npcs creature creatures "
    "bestiary",
    Kind.ARMOR: "armor armors armour armours",
    Kind.CLASS: "class classes",
    Kind.CHARACTER: "character characters pc pcs player players hero heroes party",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}

_THRESHOLDS = {"thresholds", "major", "base_thresholds", "base_major"}
_ONLY_FOES = {"difficulty", "minion", "horde_damage"}
_ONLY_CHARACTERS = {"player", "level", "deity", "soul_marks", "hope", "marked_slots", "truths", "truth"}


def named_by(label: str) -> Kind | None:
    """The kind that a cell, a sheet's name or a heading speaks of, if it speaks of exactly one."""
    kinds = {_KINDS[word] for word in re.findall(r"[a-z]+", label.casefold()) if word in _KINDS}
    return kinds.pop() if len(kinds) == 1 else None


def is_kind(word: str) -> bool:
    return word.casefold() in _KINDS


def suggested_by(fields: Set[str]) -> Kind:
    if fields & _ONLY_FOES:
        return Kind.FOE
    if fields & _ONLY_CHARACTERS:
        return Kind.CHARACTER
    if not fields & {"hp", "stress"} and fields & {*_THRESHOLDS, "armor_score"}:
        return Kind.ARMOR
    if fields & {"evasion", "base_evasion"}:
        return Kind.CHARACTER if fields & {*_THRESHOLDS, "stress", "armor", "armor_score"} else Kind.CLASS
    if fields & {"thresholds", "major", "tier", "attack", "attack_name", "attack_bonus", "damage"}:
        return Kind.FOE
    return Kind.CHARACTER
