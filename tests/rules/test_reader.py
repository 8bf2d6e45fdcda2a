"""Text becomes a move. Every sentence here is our own."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from msgspec import convert, to_builtins

from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.grammar.sentences import read
from combat.rules.thresholds.reading.reader import read_feature, read_features
from combat.rules.thresholds.wording.move_facts import facts
from combat.screens.markdown import markdown

MUDSLIDE = (
    "Spend a Fear to bring down the bank. All targets nearby must make an Agility Reaction Roll (14). "
    "Targets who fail take 2d8+3 physical damage. Targets who succeed take half damage."
)
ATTACK = {"roll": "attack"}


def of(text, foe=True):
    shown = facts(read_feature("Knack", text, foe=foe).move)
    return {name: value for name, value in shown.items() if name not in ("range", "types")}


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (MUDSLIDE, {"fear": 1, "roll": "agility", "difficulty": 14, "damage": "2d8+3", "half": True}),
        (
            "Lunge and make an attack with advantage. If it hits, they suffer 2d6 + 1 magic damage.",
            ATTACK | {"edge": "advantage", "damage": "2d6+1"},
        ),
        (
            "Spend two Fear and mark a Stress to howl. Everyone close must pass a Presence reaction roll "
            "(Difficulty 13) or lose 2 Hope.",
            {"fear": 2, "stress": 1, "roll": "presence", "difficulty": 13, "failure": {"lose_hope": "2"}},
        ),
        (
            "Each creature makes a Finesse Reaction Roll, taking 3d6 physical damage on a failure, "
            "or half as much on a success.",
            {"roll": "finesse", "damage": "3d6", "half": True},
        ),
        (
            "The heron makes an attack. On a hit, the target takes 1d10 phy and is Restrained.",
            ATTACK | {"damage": "1d10", "target": {"conditions": ("Restrained",)}},
        ),
        (
            "Make an attack. On a success, spend a Fear to drag them and deal 7 direct physical damage.",
            ATTACK | {"fear": 1, "paid_on_success": True, "damage": "7", "direct": True},
        ),
        (
            "Make an attack. On a success, deal 1d6 physical damage, and the target must succeed on a "
            "Strength Reaction Roll (11) or become Vulnerable.",
            ATTACK
            | {
                "damage": "1d6",
                "reaction": "strength",
                "difficulty": 11,
                "failure": {"conditions": ("Vulnerable",)},
            },
        ),
        (
            "The Eel can mark a Stress to spit at a target, dealing 1d4 magic damage.",
            {"stress": 1, "damage": "1d4"},
        ),
        (
            "The Hag spends a Faer to make all targets roll a Knowledge Reaction (Difficulty: 13). "
            "Those who succeed take half, while those who fail "
            "take 2d6 physical damage and 1d4 magic damage.",
            {"fear": 1, "roll": "knowledge", "difficulty": 13, "damage": "2d6+1d4", "half": True},
        ),
        ("The Crab reduces all damage by 3.", {"mechanisms": ({"effect": "subtract", "amount": 3},)}),
        ("Cost: 2 Fear. Deal 3d4 magic damage to all targets.", {"fear": 2, "damage": "3d4"}),
        ("Twice per scene, the Eel clears 2 HP.", {"uses": 2, "user": {"clear_hp": "2"}}),
        (
            "When the Eel marks its last HP, summon 1d4 Elvers and a Mud Crab.",
            {"trigger": "last_hp", "summons": ({"name": "Elvers", "count": "1d4"}, {"name": "Mud Crab"})},
        ),
        (
            "Whenever the Eel hits a PC, the GM gains a Fear.",
            {"trigger": "hits", "automatic": True, "user": {"fear": 1}},
        ),
        (
            "Countdown (Loop 1d4). When it triggers, all targets mark a Stress.",
            {"countdown": {"start": "1d4", "loop": "same", "delays": True}, "target": {"stress": "1"}},
        ),
        ("The Eel can be spotlighted twice per GM turn.", {"relentless": 2}),
    ],
)
def test_a_foes_text_is_read(text, move):
    assert of(text) == move


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (
            "Make an attack. On a success, the target must mark 2 Stress.",
            ATTACK | {"target": {"stress": "2"}},
        ),
        ("Make an attack. If the target is wet, deal 4d6 magic damage.", ATTACK),
        ("Make an attack. On a success, deal 2d6 magic damage if the target is wet.", ATTACK),
        ("Make an attack. On a success, deal 1d6 physical damage for each token.", ATTACK),
        ("Make an attack. On a success, deal 2d4 + the tide's height physical damage.", ATTACK),
        ("Make an attack. On a success, deal 4d physical damage.", ATTACK),
        ("Make an attack. On a failure, the target must mark a Stress.", ATTACK),
        ("Spend a Fear to roll a d6. On a 5 or more, all targets take 2d6 magic damage.", {"fear": 1}),
        ("Spend a Fear to wail. Targets mark 2 Stress or drop what they hold.", {"fear": 1}),
        ("Spend a Fear for each hero to flood the room.", {}),
        ("The Eel is not resistant to magic damage.", {}),
        ("Its bite ignores resistance to physical damage.", {}),
        ("Spend a Fear to give an ally a +2 bonus to their Difficulty.", {"fear": 1}),
        ("A PC can mark a Stress to wade across.", {}),
        ("A PC must succeed on an Agility Roll or take 1d6 physical damage.", {}),
        ("The Eel never takes 2d6 damage from a fall.", {}),
        ("When the Eel is underwater, the Eel takes 1d6 magic damage.", {}),
        ("When another adversary hits a PC, add a d4 to the damage roll.", {}),
        ("The Eel deals direct damage while it is in water.", {}),
        ("Mark a Stress to do one of the following:\n- Deal 1d6 magic damage.\n- Clear a HP.", {"stress": 1}),
    ],
)
def test_what_is_in_doubt_is_left_for_the_gm(text, move):
    assert of(text) == move


def test_fear_under_a_further_condition_is_offered_and_not_taken():
    move = read_feature(
        "Dread", "When the Eel makes a successful attack at night, you gain a Fear.", foe=True
    ).move
    assert (move.trigger, move.automatic) == ("hits", False)


@pytest.mark.parametrize(
    "written",
    [
        MUDSLIDE.replace("Spend a Fear", "**Spend a Fear**").replace("2d8+3", "_2d8 + 3_"),
        MUDSLIDE.replace(" must ", "\r\n  must\n").replace("physical", "phys-\nical"),
        MUDSLIDE.replace("Agility Reaction", "Agilty Reactoin").replace("damage", "damge"),
        MUDSLIDE.replace(" ", "\N{NO-BREAK SPACE}").replace("2d8", "2D8"),
        MUDSLIDE.upper(),
        MUDSLIDE.lower(),
    ],
)
def test_text_as_people_save_it_reads_like_clean_text(written):
    assert read(written, foe=True).move == read(MUDSLIDE, foe=True).move


def test_a_die_that_a_pdf_split_is_put_together():
    assert of("All targets take 2d1 0 magic damage.") == {"damage": "2d10"}


def test_the_kind_is_taken_off_the_name():
    feature = read_feature("Surge - Reaction: Countdown (4)", "", foe=True)
    assert (feature.name, feature.kind, feature.move.countdown.start) == ("Surge", "reaction", "4")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Spend 3 Hope to clear a Stress on an ally.", {"hope": 3, "target": {"clear_stress": "1"}}),
        (
            "Make a Spellcast Roll against a foe. "
            "On a success, deal d8+2 magic damage using your Proficiency.",
            ATTACK | {"trait": "spellcast", "damage": "d8+2", "scale": "proficiency"},
        ),
        (
            "Make a Knowledge Roll (12) to read the tide.",
            {"roll": "knowledge", "trait": "knowledge", "difficulty": 12},
        ),
        (
            "When you succeed on an attack, spend a Hope to add a d6 to your damage roll.",
            {"hope": 1, "paid_on_success": True, "extra_damage": "d6", "standard": True, "rider": True},
        ),
        (
            "After a long rest, place a number of tokens equal to your Presence on this card.",
            {"pool": {"count": 1, "scale": "presence", "refill": "long"}},
        ),
        (
            "+2 to Evasion; -1 to Finesse",
            {
                "mechanisms": (
                    {"effect": "evasion", "amount": 2},
                    {"effect": "trait", "amount": -1, "trait": "finesse"},
                )
            },
        ),
        (
            "+1 to Evasion at night",
            {"state": {"until": ""}, "mechanisms": ({"effect": "evasion", "in_state": True},)},
        ),
        ("Your allies gain a +1 bonus to Evasion.", {}),
    ],
)
def test_a_heros_text_is_read(text, move):
    assert of(text, foe=False) == move


@pytest.mark.parametrize("lead", ["", "you can", "you may", "you could", "you must", "you can choose to"])
def test_a_defence_keeps_its_price_however_it_is_offered(lead):
    text = f"When you take damage, {lead} mark a Stress to reduce the severity by one threshold."
    assert read_feature("Brace", text, foe=False).summary == "Severity down by 1, costs 1 Stress"


def test_a_bonus_until_a_rest_is_a_temporary_feature():
    charm = read_feature("Charm", "+1 to Armor Score until your next long rest.", foe=False)
    assert (charm.until, charm.move.state, charm.summary) == (
        "long",
        None,
        "+1 to Armor Score, until a long rest",
    )


def test_a_card_of_several_spells_or_options_is_several_features():
    book = read_features(
        "Primer", "**Spark:** Spend a Hope to glow.\n**Mend:** Mark a Stress to sew.", foe=False
    )
    assert [(f.name, str(f.move.cost)) for f in book] == [("Spark", "1 Hope"), ("Mend", "1 Stress")]
    text = "Mark a Stress to take a stance:\n\n- **Reed:** +1 to Evasion\n- **Oak:** +2 to thresholds"
    assert [(f.name, f.summary) for f in read_features("Stance", text, foe=False)] == [
        ("Stance: Reed", "+1 to Evasion, on until a rest, costs 1 Stress"),
        ("Stance: Oak", "+2 to thresholds, on until a rest, costs 1 Stress"),
    ]


def test_only_what_was_understood_is_marked_and_markup_stays_text():
    text = (
        "**Spend a** Fear to <b>sing</b> [here](http://x.test) ![a](b). If it rains, deal 2d6 magic damage."
    )
    feature = read_feature("Song", text, foe=True)
    assert markdown(feature.text, feature.marker).strip() == (
        "<p><strong><mark>Spend a</mark></strong><mark> Fear</mark> to &lt;b&gt;sing&lt;/b&gt; "
        "[here](http://x.test) ![a](b). If it rains, deal 2d6 magic damage.</p>"
    )


WORDS = [
    *MUDSLIDE.split(),
    *("when you", "mark", "99", "12", "0", "d0", "99d999+999", "Stress", "HP", "summon", "Eels", "clear"),
    *(",", ":", "\n", "-", "•", "**", "İ", "ﬃ", "٣", "an attack", "+99 to Evasion", "reduce it by 9d99"),
    *("Countdown (99)", "once per rest", "place 9 tokens", "become Xxed"),
]


@seed(13)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join) | st.text(max_size=60), st.booleans())
def test_any_text_gives_a_move_within_its_bounds(text, foe):
    reading = read(text, foe=foe)
    assert convert(to_builtins(reading.move), Move) == reading.move
    assert all(0 <= start < end <= len(text) for start, end in reading.spans)
