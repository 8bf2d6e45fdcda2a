"""How a sentence may open: with the outcome that it is about, or with a trigger that Scathe can see."""

from combat.rules.thresholds.data.move import Trigger
from combat.rules.thresholds.grammar.words import HP, OTHERS, OWN, RANGE, SELF, TYPE, pattern

FILLER = pattern(r"(?:•(?:(?!success|fail|on a)[\w' ]{1,30}: )?|additionally,? |then,? |also,? |finally, )+")
ON_SUCCESS = pattern(
    r"(?:(?:on|with) (?:a |the target's )?(?:success(?:ful (?:roll|save))?|hit)(?! with\b)"
    r"|if (?:it|this|the attack) (?:hits|succeeds)"
    r"|if (?:successful|(?:they|you|the target) succeeds?)(?=,)|(?:success|hit)(?=:| =))(?:[,:]? )"
)
ON_FAILURE = pattern(
    r"(?:on (?:a |the target's )?(?:fail(?:ure)?|failed (?:roll|save)|miss)(?! with\b)"
    r"|if (?:they|the target) fails?(?=,)|fail(?:ure)?(?=:| =))(?:[,:]? )"
)
_THOSE = rf"(?:(?:all|any|each|an?|the) )?(?:{OTHERS}|those)"
THOSE_HIT = pattern(
    rf"{_THOSE} (?:(?:that |whom? )?(?:{SELF}|you|they) (?:succeeds?|succeeded) against"
    r"|(?:(?:who|that) (?:are|is) )?hit) "
)
THOSE_WHO = pattern(
    rf"(?P<each>for each )?{_THOSE} (?:who|that) (?:(?P<fail>fail(?:s|ed)?)|succeeds?|pass(?:es)?)"
    r"(?: the (?:reaction )?roll)?"
    r"(?! (?:on|an?|to|with)\b),? "
)
TRIGGERED = pattern(r"when (?:it|the countdown|this countdown) (?:triggers|reaches 0|runs out|ends), ")
# Up to the comma that ends it, or the sentence if there is none.
CONDITION = pattern(
    r"(?:when(?:ever)?|if|while|before|after|until|unless|during|for (?:each|every)|(?:each|every|any) time"
    r"|the (?:first|next) time|on (?:an?|any|your|successful)|at (?:the|night|level))\b"
    r"(?:(?!,? you can\b)[^,]){0,300}"
    r"(?:, (?:\w+, )?(?:or|and) (?:(?!,? you can\b)[^,]){0,200})?(?:, | (?=you )|$)"
)
# A sentence about whoever meets some further test.
NARROWED = pattern(
    rf"(?:(?:an?|any|each|all|other|additional) )?{OTHERS} (?:who|whose|that|with|using|wearing|\w+ed by)\b"
)

_ME = rf"(?:(?:{SELF}|you|they) )?"
_AN_ATTACK = r"(?:an? )?(?:standard |weapon )?attack"
_TRIGGERS: dict[Trigger, tuple[str, ...]] = {
    # An attack on it is tried before its own, which opens with the same words.
    "is_hit": (
        rf"{_ME}(?:takes? (?:minor |{TYPE} )?damage|marks? \d or fewer {HP}|(?:is|are) (?:hit|damaged))",
        rf"an? {OTHERS}(?: within {RANGE} range)? (?:deals damage to|hits) {SELF}",
        rf"(?:an? {OTHERS} makes )?an? successful attack(?: within {RANGE} range)? against {SELF}",
    ),
    "hits": (
        rf"{_ME}(?:makes? a successful|succeeds? on|hits? with|successful(?:ly makes?)?|lands?) {_AN_ATTACK}"
        rf"(?: against an? {OTHERS})?",
        "a successful attack",
        rf"{_ME}hits? an? {OTHERS}",
    ),
    "wounds": (
        rf"(?:{OWN} attack|an attack from {SELF}) causes a target to mark {HP}",
        rf"an? {OTHERS} (?:marks {HP}|takes damage) from (?:an attack by )?{SELF}(?:'s? attacks?)?",
    ),
    "last_hp": (
        rf"{_ME}marks? (?:their |its |his |her |your )?last {HP}",
        rf"{_ME}(?:(?:is|are) (?:defeated|destroyed|killed)|dies)",
    ),
    "two_hp": (rf"{_ME}marks? 2 or more {HP}",),
    "severe": (rf"{_ME}takes? severe (?:or greater )?damage",),
    "major": (rf"{_ME}takes? major (?:or (?:greater|severe) )?damage",),
    "marks_hp": (rf"{_ME}marks? (?:an? |any |1 or more )?{HP}",),
    "is_missed": (rf"an attack (?:made )?against (?:{SELF}|you)[\w ]{{0,40}} (?:fails|misses)",),
    "fear_failure": (
        rf"(?:an? {OTHERS} (?:fails(?: a roll)?|rolls a failure)|(?:an?|any) failure) "
        r"with fear",
    ),
    "fear_roll": (rf"(?:an? {OTHERS} rolls|an? (?:result|roll)) with fear",),
    "spotlighted": (rf"(?:{SELF} is (?:spotlighted|in the spotlight)|you spotlight {SELF})(?=,)",),
}
TRIGGERS = [
    (trigger, pattern(rf"(?:when(?:ever)?|if|after|on|each time) (?:{'|'.join(sources)})\b"))
    for trigger, sources in _TRIGGERS.items()
]
WOUNDED = pattern(rf"{_THOSE} who (?:marks? {HP}|takes? damage) from {OWN} (?:standard )?attacks? ")
