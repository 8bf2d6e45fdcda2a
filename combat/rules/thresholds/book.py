"""The Thresholds rulebook, put together."""

from combat.rules import mortality
from combat.rules.commands import gathered
from combat.rules.rulebook import Rulebook
from combat.rules.thresholds import (
    answers,
    collection,
    death,
    editing,
    equipment,
    feature_editing,
    foes,
    hits,
    places,
    rests,
    rolls,
    sample,
    tracks,
)
from combat.rules.thresholds.choices import choices, taken_over
from combat.rules.thresholds.features import MECHANISMS, PATTERNS
from combat.rules.thresholds.settling import settle
from combat.rules.thresholds.sheets import Foe, Hero, HouseRules

RULEBOOK = Rulebook(
    key="thresholds",
    title="Thresholds",
    blurb="Daggerheart™ Compatible: damage thresholds, Armor Slots, Hope, Fear and death moves.",
    sheet=Hero | Foe,
    options=HouseRules,
    records=(
        tracks.Fear,
        rests.Rest,
        places.Place,
        equipment.SavedArmor,
        editing.SavedClass,
        collection.SavedPlace,
        collection.SavedWeapon,
        collection.SavedCard,
    ),
    own_commands=gathered(
        hits, answers, tracks, death, mortality, rolls, rests, editing, equipment, feature_editing, foes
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
        "conditions": tracks.CONDITIONS,
        "bases": ("major", "severe"),
    },
)
