"""What the feature editor offers for each part of a move, as values with their words."""

from msgspec import Struct

from combat.rules.library import Saved
from combat.rules.records import Character, Record
from combat.rules.thresholds.data.effects import MECHANISMS, OF_FOES, Mechanism
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Pool, Reaction, State, Summons
from combat.rules.thresholds.data.tactics import MEASURES
from combat.rules.thresholds.data.terms import RANGES, TRAITS
from combat.rules.thresholds.scene.places import Place

Options = list[tuple[str, str]]
# What the form shows for a part that the move lacks.
NO_REACTION, NO_STATE, NO_POOL, NO_SUMMONS = Reaction(), State(), Pool(), Summons(name="")

NO_MECHANISM = Mechanism(effect="remind")

_TRAITS: Options = [(trait, trait.title()) for trait in TRAITS]
_PERIODS: Options = [
    ("scene", "The scene"),
    ("short", "Any rest"),
    ("long", "A long rest"),
    ("session", "The session"),
]
_SCALES: Options = [
    ("", "Nothing"),
    *((name, name.title()) for name in ("proficiency", "tier", "level", "spellcast")),
    *_TRAITS,
]

OPTIONS: dict[str, Options] = {
    "kind": [("", "Not stated"), ("action", "Action"), ("reaction", "Reaction"), ("passive", "Passive")],
    "lasts": [("", "For good"), ("short", "Until the next rest"), ("long", "Until a long rest")],
    "rest": _PERIODS[1:3],
    "period": _PERIODS,
    "period_or_none": [("", "Never"), *_PERIODS],
    "range": [("", "Not stated"), *((name, name) for name in RANGES)],
    "roll": [("", "None"), ("attack", "An attack"), ("action", "An action roll")],
    "own_trait": [("", "A weapon’s"), ("spellcast", "Spellcast"), *_TRAITS],
    "trait": [("", "Any"), *_TRAITS],
    "other_trait": [("", "No other"), *_TRAITS],
    "edge": [("", "Neither"), ("advantage", "Advantage"), ("disadvantage", "Disadvantage")],
    "further": [
        ("", "Like the first"),
        ("also", "One more is allowed"),
        ("same", "Only if the first is hit"),
        ("half", "Half damage, if the first is hit"),
        ("caught", "Caught with the first"),
    ],
    "spared": [("none", "No damage"), ("half", "Half damage"), ("all", "All the damage")],
    "scale": _SCALES,
    "amount_scale": [*_SCALES, ("count", "Its own count"), ("free_slots", "Free Armor Slots")],
    "trigger": [
        ("", "None"),
        ("hits", "Its attack hits"),
        ("wounds", "Its attack marks HP"),
        ("is_hit", "It is hit"),
        ("is_missed", "It is missed"),
        ("major", "It takes Major damage or worse"),
        ("severe", "It takes Severe damage"),
        ("marks_hp", "It marks HP"),
        ("two_hp", "It marks 2 or more HP"),
        ("last_hp", "It marks its last HP"),
        ("fear_roll", "A hero rolls with Fear"),
        ("fear_failure", "A hero fails with Fear"),
        ("spotlighted", "It has the spotlight"),
    ],
    "ticks": [
        ("", "Nothing else"),
        ("marks_hp", "Each HP that it marks"),
        ("attacked", "An attack on it"),
        ("attack_roll", "Any hero’s attack roll"),
        ("fear_roll", "A roll with Fear"),
    ],
    "share": [("", "As rolled"), ("half", "Halved"), ("double", "Doubled")],
    "measure": [
        ("", "Nothing"),
        *((name, words[:1].upper() + words[1:]) for name, words in MEASURES.items()),
    ],
    "pace": [
        (pace, pace.replace("_", "-").capitalize())
        for pace in ("standard", "progress", "consequence", "manual", "long_term")
    ],
    "loop": [
        ("", "Stops"),
        ("same", "Starts again"),
        ("up", "Starts one higher"),
        ("down", "Starts one lower"),
    ],
    "ending": [
        ("last_hp", "The last HP"),
        ("severe", "Severe damage"),
        ("major", "Major damage"),
        ("damage", "Any damage"),
        ("attacked", "Being hit"),
        ("attack", "Attacking"),
    ],
    "climbs": [
        ("", "No"),
        ("wounds", "When I mark a foe’s HP"),
        ("hit", "When it softens a hit"),
        ("by_hand", "By hand"),
    ],
    "against": [("", "Any damage"), ("physical", "Physical damage"), ("magic", "Magic damage")],
    "severity": [("", "Of any severity"), ("minor", "Minor"), ("major", "Major"), ("severe", "Severe")],
    "serves": [("self", "Me"), ("ally", "An ally"), ("both", "Me or an ally")],
    "needs": [
        ("", "Always"),
        ("armored", "In armor"),
        ("unarmored", "Unarmored"),
        ("hope", "With that much Hope or more"),
        ("low_hp", "With that many HP or fewer"),
        ("melee", "With a Melee weapon"),
    ],
    "counted": [
        ("", "No"),
        ("always", "Yes"),
        ("on_highest", "If its die shows its highest"),
        ("on_low", "On 1 to 3 of a d6"),
    ],
}
# The keypad's labels for the rarer parts of a move.
FURTHER_PARTS = {
    "target_slots": "Their slots",
    "target_fear": "Fear for each",
    "failed_stress": "Stress if failed",
    "failed_hp": "HP if failed",
    "passed_stress": "Stress if passed",
    "passed_hope": "Hope if passed",
    "gain_fear": "Gain Fear",
    "own_hp": "Clears HP",
    "own_stress": "Clears Stress",
    "summons": "Summons",
    "countdown": "Countdown",
    "allies": "Allies",
}
_BLANKS = {
    "n": "N",
    "signed": "+N",
    "dice": "a dN",
    "trait": "a trait",
    "conditions": "in a condition",
    "bases": "of its own",
}
# These need more said of them than the short form has room for.
_LONG = ("bases", "ward", "subtract_stored", "take_hit")


def effects(*, foe: bool, short: bool = False) -> dict[str, Options]:
    """By kind of mechanism. In the short form, to have none is to leave it to the text."""
    kinds = {
        kind: [
            (effect, words.format(**_BLANKS).replace("work only", "work against one type only"))
            for effect, words in own.items()
            if words and (effect in OF_FOES or not foe) and not (short and effect in _LONG)
        ]
        for kind, own in MECHANISMS.items()
    }
    return {kind: [*options] for kind, options in kinds.items() if options}


class Found(Struct, frozen=True):
    feature: Feature
    owner: str
    foe: bool
    # The panel that lists its owner's features, and that panel's key.
    back: tuple[str, str]


def find(record: Record | None, feature_id: str) -> Found | None:
    """A feature of a character, of the place, or of an entry in the library."""
    holder = record.figure if isinstance(record, Saved) else record
    if not (record and isinstance(holder, Character | Place)):
        return None
    foe = isinstance(holder, Place) or holder.foe
    if isinstance(record, Character):
        back = "sheet" if foe else "features", record.key
    else:
        back = ("entry", record.key) if isinstance(record, Saved) else ("place", "")
    own = (feature for feature in holder.sheet.every_feature if feature.id == feature_id)
    return next((Found(feature, holder.name, foe, back) for feature in own), None)
