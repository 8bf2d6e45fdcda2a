"""The Thresholds rulebook, put together."""

from combat.rules import countdowns, mortality
from combat.rules.commands import gathered
from combat.rules.rulebook import Rulebook
from combat.rules.thresholds import (
    answers,
    arms,
    buttons,
    collection,
    companions,
    correcting,
    death,
    editing,
    editor,
    equipment,
    fear,
    feature_editing,
    feature_use,
    foes,
    hits,
    impacts,
    library_commands,
    odds,
    places,
    reactions,
    rests,
    rolls,
    sample,
    scenes,
    spotlight,
    tracks,
    triggers,
)
from combat.rules.thresholds.battle_points import battle_points
from combat.rules.thresholds.choices import choices, rescues, taken_over
from combat.rules.thresholds.loading import loaded
from combat.rules.thresholds.patterns import PATTERNS
from combat.rules.thresholds.settling import settle
from combat.rules.thresholds.severity_scale import severity_scale
from combat.rules.thresholds.sheets import Foe, Hero, HouseRules
from combat.rules.thresholds.stat_blocks import tiles
from combat.rules.thresholds.terms import TRAITS
from combat.rules.thresholds.upgrading import upgraded

RULEBOOK = Rulebook(
    key="thresholds",
    title="Thresholds",
    blurb="Daggerheart™ Compatible: damage thresholds, Armor Slots, Hope, Fear and death moves.",
    sheet=Hero | Foe,
    options=HouseRules,
    records=(
        fear.Fear,
        spotlight.Spotlight,
        triggers.Offers,
        rests.Rest,
        places.Place,
        collection.SavedArmor,
        collection.SavedClass,
        places.SavedPlace,
        collection.SavedWeapon,
        collection.SavedCard,
    ),
    own_commands=gathered(
        *(hits, answers, tracks, death, mortality, rests),
        *(rolls, reactions, triggers, spotlight, places, scenes),
        *(editing, equipment, arms, companions, foes, library_commands),
        *(feature_editing, feature_use, correcting),
    ),
    settle=settle,
    upgrade=upgraded,
    starters=sample.starters,
    sample=sample.sample,
    sample_name="The Drowned Bell",
    for_templates={
        "choices": choices,
        "editor": editor,
        "rescues": rescues,
        "taken_over": taken_over,
        "patterns": PATTERNS,
        "conditions": impacts.CONDITIONS,
        "loaded": loaded,
        "tiles": tiles,
        "paces": countdowns.PACES,
        "buttons": buttons,
        "odds": odds,
        "stamp": buttons.stamp,
        "battle_points": battle_points,
        "severity_scale": severity_scale,
        "traits": TRAITS,
        "bases": ("major", "severe"),
    },
)
