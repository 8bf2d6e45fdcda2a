"""The Hell's Gate rulebook, put together."""

from combat.rules.commands import gathered
from combat.rules.hellsgate import (
    calls,
    desk,
    editing,
    falling,
    late,
    notices,
    pocket,
    retracting,
    sample,
    trail,
)
from combat.rules.hellsgate.sheets import Fighter, HouseRules
from combat.rules.records import Character
from combat.rules.rulebook import Rulebook

RULEBOOK = Rulebook(
    key="hellsgate",
    title="Hell’s Gate",
    blurb="For a LARP: shouted calls, an Armor Rating, the ten-count, and Gates to Pull the dead back.",
    sheet=Fighter,
    options=HouseRules,
    records=(trail.Debriefing, trail.Trail, trail.Leaf, notices.Notice),
    own_commands=gathered(calls, late, falling, editing, notices),
    settle=falling.settle,
    retract=retracting.retract,
    timers={Character: falling.elapse},
    starters=sample.starters,
    sample=sample.sample,
    sample_name="The Barrow Fair",
    for_templates={
        "ADVICE": falling.ADVICE,
        "FILTERS": desk.FILTERS,
        "census": desk.census,
        "dispute": late.dispute,
        "is_bound": desk.is_bound,
        "out_of_touch": desk.out_of_touch,
        "pocket_rules": pocket.rules_for,
        "pocket_sheet": pocket.sheet_for,
        "roster_marks": desk.roster_marks,
        "teams": desk.teams,
    },
)
