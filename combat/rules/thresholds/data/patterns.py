"""Ready-made features, for a table with no library, and for files that give a feature's name alone."""

from combat.rules.thresholds.data.effects import Mechanism
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Cost, Growth, Move, Pool, State

_UNSTOPPABLE = Move(
    uses=1,
    per="long",
    state=State(until="scene"),
    pool=Pool(count=1, die=4, grows=(Growth(level=5, die=6),), climbs="wounds"),
    mechanisms=(
        Mechanism(effect="step_down", against="physical", in_state=True),
        Mechanism(effect="damage", scale="count", in_state=True),
        Mechanism(effect="ward", conditions=("Restrained", "Vulnerable"), in_state=True),
    ),
)
_BEASTFORM = Move(
    cost=Cost(stress=1),
    state=State(until="", ends_on=("last_hp",)),
    pool=Pool(),
    mechanisms=(Mechanism(effect="evasion", scale="count", in_state=True),),
)
_SHIELD = Move(mechanisms=(Mechanism(effect="take_hit", amount=12, serves="ally", cost=Cost(stress=1)),))
_PRAYER = Move(
    pool=Pool(count=1, scale="spellcast", refill="session", die=4, rolled=True),
    mechanisms=(Mechanism(effect="subtract_stored", serves="both", repeats=True),),
)
_WARD = Move(
    uses=1,
    per="short",
    lent=True,
    mechanisms=(Mechanism(effect="subtract_die", amount=8, cost=Cost(hope=1), counted="on_highest"),),
)
_BARE = Move(
    mechanisms=(
        Mechanism(effect="armor_score", amount=3, needs="unarmored"),
        Mechanism(effect="armor_score", scale="strength", needs="unarmored"),
        Mechanism(effect="bases", bases=((9, 19), (11, 24), (13, 31), (15, 38)), needs="unarmored"),
    )
)

PATTERNS = {
    pattern.name: pattern
    for pattern in (
        Feature(name="Flexible", effect="evasion"),
        Feature(name="Heavy", effect="evasion", amount=-1),
        Feature(name="Very Heavy", effect="evasion", amount=-2),
        Feature(name="Reinforced", effect="thresholds_when_spent", amount=2),
        Feature(name="Warded", effect="subtract_score", against="magic"),
        Feature(name="Fortified", effect="steps_per_slot", amount=2),
        Feature(name="Iron Will", effect="extra_slots", against="physical"),
        Feature(name="Physical", effect="slots_only", against="physical"),
        Feature(name="Magic", effect="slots_only", against="magic"),
        Feature(name="Painful", effect="stress_per_slot"),
        Feature(name="Resilient", effect="last_slot_free"),
        Feature(name="Get Back Up", effect="step_down", severity="severe", stress=1),
        Feature(name="Thick Skin", effect="step_down", severity="minor", stress=2),
        Feature(name="Impenetrable", effect="save_last_hp", stress=1, uses=1),
        Feature(name="Unstoppable", move=_UNSTOPPABLE),
        Feature(name="Beastform", move=_BEASTFORM),
        Feature(name="I Am Your Shield", move=_SHIELD),
        Feature(name="Prayer Dice", move=_PRAYER),
        Feature(name="Rune Ward", move=_WARD),
        Feature(name="Bare Bones", move=_BARE),
    )
}
