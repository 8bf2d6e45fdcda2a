"""The Thresholds rulebook, put together."""

from combat.rules import countdowns, mortality
from combat.rules.commands import gathered
from combat.rules.rulebook import Rulebook
from combat.rules.thresholds import sample
from combat.rules.thresholds.authoring import (
    arms,
    collection,
    correcting,
    editing,
    equipment,
    feature_editing,
    foes,
    library_commands,
)
from combat.rules.thresholds.data.patterns import PATTERNS
from combat.rules.thresholds.data.terms import TRAITS
from combat.rules.thresholds.data.until import EVENTS
from combat.rules.thresholds.harm import answers, conditions, death, hits, tracks
from combat.rules.thresholds.harm.choices import choices, rescues, taken_over
from combat.rules.thresholds.harm.settling import settle
from combat.rules.thresholds.playing import (
    bracing,
    feature_use,
    group_action,
    misses,
    reactions,
    rolls,
    second_chances,
    spotlight,
    tag_team,
    teams,
    triggers,
)
from combat.rules.thresholds.playing.loading import loaded
from combat.rules.thresholds.reading.upgrading import upgraded
from combat.rules.thresholds.scene import companions, fear, places, rests, scenes
from combat.rules.thresholds.scene.battle_points import battle_points
from combat.rules.thresholds.sheets import Foe, Hero, HouseRules
from combat.rules.thresholds.wording import buttons, editor, odds
from combat.rules.thresholds.wording.severity_scale import severity_scale
from combat.rules.thresholds.wording.stat_blocks import aside_tiles, tiles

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
        misses.Miss,
        misses.Ticked,
        teams.Team,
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
        *(rolls, second_chances, tag_team, group_action, reactions),
        *(triggers, spotlight, bracing, places, scenes),
        *(editing, equipment, arms, companions, foes, library_commands),
        *(feature_editing, feature_use, correcting),
    ),
    settle=settle,
    upgrade=upgraded,
    derived="move",
    starters=sample.starters,
    sample=sample.sample,
    sample_name="The Drowned Bell",
    for_templates={
        "choices": choices,
        "editor": editor,
        "rescues": rescues,
        "chances": misses.chances,
        "team_price": tag_team.HOPE,
        "taken_over": taken_over,
        "patterns": PATTERNS,
        "conditions": conditions.STANDARD,
        "loaded": loaded,
        "tiles": tiles,
        "aside_tiles": aside_tiles,
        "paces": countdowns.PACES,
        "buttons": buttons,
        "odds": odds,
        "stamp": buttons.stamp,
        "battle_points": battle_points,
        "severity_scale": severity_scale,
        "traits": TRAITS,
        "events": EVENTS,
        "bases": ("major", "severe"),
    },
)
