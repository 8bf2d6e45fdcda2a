"""The Hell's Gate rulebook, put together."""

from combat.rules.hellsgate import calls, desk, editing, falling, sample
from combat.rules.hellsgate.sheets import Fighter, HouseRules
from combat.rules.records import Character
from combat.rules.rulebook import Rulebook

RULEBOOK = Rulebook(
    key="hellsgate",
    title="Hell’s Gate",
    blurb="For a LARP: shouted calls, an Armor Rating, the ten-count, and Gates to Pull the dead back.",
    sheet=Fighter,
    options=HouseRules,
    records=(calls.Debriefing,),
    own_commands={**calls.commands, **falling.commands, **editing.commands},
    settle=falling.settle,
    timers={Character: falling.elapse},
    starters=sample.starters,
    sample=sample.sample,
    sample_name="The Barrow Fair",
    for_templates={"rank": desk.rank, "census": desk.census, "doomed": falling.doomed},
)
