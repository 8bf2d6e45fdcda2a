"""What the screens say of a sheet or a choice, in a few words."""

from combat.rules.chains.damage import Outcome
from combat.rules.chains.scale import DAMAGE_TYPES, PERILS
from combat.rules.chains.sheets import Body
from combat.rules.receipts import counted

# For each damage type: what deals it, and a scar that it might leave.
SCAR_IDEAS = {
    "Crush": "Hammers and falls: a limp, a crooked finger",
    "Cut": "Knives and claws: a long pale seam",
    "Hack": "Axes and cleavers: a notch, a missing piece",
    "Pierce": "Arrows and spears: a pucker that aches",
    "Corrode": "Acid and lye: pitted skin",
    "Poison": "Fangs and tainted cups: dark veins, a lost hour",
    "Burn": "Fire and steam: a shiny patch, a dread of hearths",
    "Freeze": "Frost and cold water: fingertips that feel nothing",
    "Shock": "Storms and sparks: a tremor",
    "Salt": "Parching crystal: a sign that nobody can read",
    "Psychic": "Horrors and visions: a dream that returns",
}
EFFECTS = {
    "resistant": "Resistant",
    "vulnerable": "Vulnerable",
    "immune": "Immune",
    "ruinous": "Ruined or exposed",
}


def fate(outcome: Outcome) -> str:
    return "injures" if outcome.injury else "breaks" if outcome.truth and outcome.truth.broken else "holds"


def in_short(outcome: Outcome) -> str:
    if outcome.injury:
        return f"breaks, injury {outcome.injury}"
    return f"holds, {outcome.truth.free} left" if outcome.truth and outcome.truth.free else "breaks"


def defences(sheet: Body) -> str:
    scars = [counted(len(sheet.scars), "scar")] if sheet.scars else []
    return " · ".join([*sheet.defences, *scars]) or "Takes damage as dealt"


def holding(sheet: Body) -> str:
    (left, total), broken = sheet.health, len(sheet.truths) - len(sheet.unbroken)
    injuries = counted(len(sheet.injuries), "injury", "injuries") if sheet.injuries else ""
    return " · ".join(
        filter(None, [f"{left} of {total} links hold", f"{broken} broken" if broken else "", injuries])
    )


def injured(sheet: Body) -> str:
    left = sum(injury.strain for injury in sheet.injuries)
    return f"{counted(len(sheet.injuries), 'injury', 'injuries')}, {counted(left, 'link')} to mend"


def skills(sheet: Body) -> list[str]:
    return [f"{skill.name} {skill.ranks}" for skill in sheet.skills]


def perils_of(sheet: Body) -> list[str]:
    """The usual ones, and any other that the sheet has a source against."""
    return list(dict.fromkeys([*PERILS, *(name for name in sheet.steps if name not in DAMAGE_TYPES)]))
