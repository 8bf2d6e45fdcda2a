"""The Chains rulebook, put together."""

from combat.rules import mortality
from combat.rules.chains import checks, editing, hits, pools, recovery, sample, skills, wording
from combat.rules.chains.scale import DAMAGE_TYPES, PERILS
from combat.rules.chains.settling import settle
from combat.rules.chains.sheets import MOST_LINKS, MOST_RANKS, MOST_TRUTHS, Body
from combat.rules.commands import gathered
from combat.rules.rulebook import Rulebook

RULEBOOK = Rulebook(
    key="chains",
    title="Chains",
    blurb="For Heart & Steel: no hit points, but truths that strain and break, injuries and scars.",
    sheet=Body,
    own_commands=gathered(hits, checks, recovery, editing, skills, mortality),
    settle=settle,
    starters=sample.starters,
    sample=sample.sample,
    sample_name="The White Causeway",
    for_templates={
        "words": wording,
        "offers": pools.offers,
        "most_swing": pools.MOST_SWING,
        "most_ranks": MOST_RANKS,
        "unknown": Body(),
        "first_blow": hits.first_blow,
        "meanings": checks.MEANINGS,
        "types": DAMAGE_TYPES,
        "perils": PERILS,
        "most_truths": MOST_TRUTHS,
        "most_links": MOST_LINKS,
        "nameless": editing.NAMELESS,
        "usual_links": editing.USUAL_LINKS,
    },
)
