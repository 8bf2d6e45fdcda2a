"""The Thresholds rulebook, put together."""

from combat.rules import mortality
from combat.rules.commands import gathered
from combat.rules.rulebook import Rulebook
from combat.rules.thresholds import (
    answers,
    arms,
    buttons,
    collection,
    companions,
    death,
    editing,
    equipment,
    fear,
    feature_editing,
    foes,
    hits,
    impacts,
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
from combat.rules.thresholds.choices import choices, taken_over
from combat.rules.thresholds.features import MECHANISMS, PATTERNS
from combat.rules.thresholds.loading import loaded
from combat.rules.thresholds.settling import settle
from combat.rules.thresholds.sheets import Foe, Hero, HouseRules
from combat.rules.thresholds.terms import TRAITS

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
        equipment.SavedArmor,
        editing.SavedClass,
        collection.SavedPlace,
        collection.SavedWeapon,
        collection.SavedCard,
    ),
    own_commands=gathered(
        *(hits, answers, tracks, death, mortality, rests),
        *(rolls, reactions, triggers, spotlight, places, scenes),
        *(editing, equipment, arms, companions, feature_editing, foes),
    ),
    settle=settle,
    starters=sample.starters,
    sample=sample.sample,
    sample_name="The Drowned Bell",
    for_templates={
        "choices": choices,
        "taken_over": taken_over,
        "mechanisms": MECHANISMS,
        "patterns": PATTERNS,
        "conditions": impacts.CONDITIONS,
        "loaded": loaded,
        "buttons": buttons,
        "odds": odds,
        "stamp": buttons.stamp,
        "battle_points": battle_points,
        "traits": TRAITS,
        "bases": ("major", "severe"),
    },
)
