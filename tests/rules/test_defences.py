"""What a prompt offers and highlights, and features as they are typed, corrected and opened from old data."""

import json

import pytest
from msgspec.json import encode

from combat.rules.refusal import Refusal
from combat.rules.thresholds.harm.choices import choices, rescues
from tests.support.fight import Fight

SPIT = "Spend a Fear to spit. They must pass an Agility Reaction Roll (12) or take 1d6 magic damage."


@pytest.fixture(params=["thresholds", "pressure"])
def fight(request):
    return Fight(request.param)


def typed(fight, who, text, name="Knack"):
    fight.do("add_feature", who=who, feature={"name": name, "text": text})
    return fight.sheet(who).features[-1].id


def prompt(fight, amount, **hit):
    fight.do("add_armor", who=fight.ann, armor={"major": 5, "severe": 15, "score": 2})
    fight.do("hit", targets=[fight.ann], amount=amount, **hit)
    return choices(fight.sheet(fight.ann), False)


def test_armor_is_highlighted_over_a_feature_with_a_price(fight):
    typed(fight, fight.ann, "Mark a Stress to reduce the severity by one threshold.")
    options = prompt(fight, 12)
    assert (options.best.slots, len(options.offers)) == (1, 1)


def test_what_is_free_is_highlighted_over_armor(fight):
    typed(fight, fight.ann, "In the rain, you can reduce the severity by one threshold.")
    assert prompt(fight, 12).best.title == "Use Knack: take 1 HP"


def test_armor_that_saves_nothing_is_not_highlighted(fight):
    fight.do("add_feature", who=fight.ann, pattern="Painful")
    fight.do("stress", targets=[fight.ann], amount=6)
    options = prompt(fight, 12)
    assert ([outcome.hp for outcome in options.outcomes], options.best.slots) == ([2, 2], 0)


@pytest.mark.parametrize(("amount", "offered"), [(19, []), (16, ["One", "Two"]), (13, ["One", "Two"])])
def test_a_reduction_is_offered_only_if_it_could_help_alone_or_with_another(fight, amount, offered):
    for name in ("One", "Two"):
        typed(fight, fight.ann, "Mark a Stress to reduce incoming damage by 1d4.", name)
    assert [offer.feature.name for offer in prompt(fight, amount).offers] == offered


@pytest.mark.parametrize(("kind", "shown"), [("magic", ["Hum"]), ("physical", [])])
def test_a_prompt_reminds_only_of_what_bears_on_the_hit(fight, kind, shown):
    typed(fight, fight.ann, "You can light a *candle* from across the room.", "Spark")
    typed(fight, fight.ann, "When you take magic damage, your teeth hum and the caster hears it.", "Hum")
    assert [feature.name for feature in prompt(fight, 12, types=[kind]).reminders] == shown


def test_a_rescue_says_what_it_costs_and_is_the_helpers_to_make(fight):
    fight.do("add_feature", who=fight.bo, pattern="I Am Your Shield")
    fight.do("hit", targets=[fight.ann], amount=10)
    (offer,) = rescues(fight.sheet(fight.bo), fight.sheet(fight.ann), False)
    assert (offer.title, offer.outcome) == (
        "Step in",
        "You take it instead: 3 HP before armor. Costs 1 Stress.",
    )
    step_in = {"who": fight.bo, "ally": fight.ann, "prompt": fight.seq, "feature": offer.feature.id}
    with pytest.raises(Refusal, match="their player"):
        fight.do("rescue", fight.player("Ann"), **step_in)
    fight.do("rescue", fight.player("Bo"), **step_in)
    assert (fight.sheet(fight.ann).hp_marked, fight.sheet(fight.bo).hp_marked) == (0, 3)


def test_a_box_that_a_feature_gives_comes_and_goes_with_it(fight):
    hale = typed(fight, fight.ann, "Gain an additional Hit Point slot.")
    fight.do("mark", targets=[fight.ann], track="hp", amount=6)
    assert (fight.sheet(fight.ann).hp, fight[fight.ann].status) == (7, "conscious")
    fight.do("drop_feature", who=fight.ann, id=hale)
    assert (fight.sheet(fight.ann).health, fight[fight.ann].status) == ((1, 6), "conscious")


def test_a_weapons_bonus_is_its_own_and_its_shield_is_the_wielders(fight):
    fight.do(
        "add_weapon",
        who=fight.ann,
        weapon={"name": "Targe", "text": "True: +1 to attack rolls; +2 to Armor Score"},
    )
    sheet = fight.sheet(fight.ann)
    assert ([sheet.attack_bonus(weapon) for weapon in sheet.weapons], sheet.armor_score) == ([2, 1], 2)


def test_new_text_is_read_again_unless_the_move_was_corrected(fight):
    spit = typed(fight, fight.ogre, SPIT)
    fight.do("reword_feature", who=fight.ogre, id=spit, text=SPIT.replace("1d6", "2d6"))
    assert fight.sheet(fight.ogre).features[0].move.damage.dice == "2d6"
    parts = {
        "cost": {"fear": ""},
        "damage": {"dice": "3D6 + 1"},
        "failure": {"conditions": "Slimed, Restrained"},
    }
    fight.do("correct_move", who=fight.ogre, id=spit, reaction={"damage": "half"}, **parts)
    fight.do("reword_feature", who=fight.ogre, id=spit, text=SPIT)
    assert fight.sheet(fight.ogre).features[0].summary == (
        "Agility reaction (12), 3d6+1 magic, half on a success, Slimed and Restrained on a failure"
    )
    fight.do("read_again", who=fight.ogre, id=spit)
    assert fight.sheet(fight.ogre).features[0].summary == "Agility reaction (12), 1d6 magic, costs 1 Fear"


@pytest.mark.parametrize(
    ("parts", "field", "words"),
    [
        ({"damage": {"dice": "lots"}}, "damage.dice", "dice such as"),
        ({"cost": {"fear": 99}}, "cost.fear", "from 0 to 12"),
        ({"countdown": {"kind": "progress"}}, "countdown.start", "start from"),
        ({"cost": {"gold": 1}}, "", "nothing called"),
    ],
)
def test_a_bad_correction_is_refused_at_its_field(fight, parts, field, words):
    with pytest.raises(Refusal, match=words) as refused:
        fight.do("correct_move", who=fight.ogre, id=typed(fight, fight.ogre, SPIT), **parts)
    assert refused.value.field == field


def test_a_correction_reaches_the_librarys_foe_and_no_player_makes_one(fight):
    spit = typed(fight, fight.ogre, SPIT)
    fight.do("save_foe", who=fight.ogre)
    with pytest.raises(Refusal, match="Only the GM"):
        fight.do("correct_move", fight.player("Ann"), who=fight.ogre, id=spit, cost={"fear": 0})
    fight.do("correct_move", who=fight.ogre, id=spit, reaction={"on": False})
    (saved,) = (foe for foe in fight.table.of_kind("bestiary") if foe.name == "Ogre")
    assert (saved.sheet.features[0].corrected, saved.sheet.features[0].move.reaction) == (True, None)


def test_a_mechanism_is_added_changed_and_dropped(fight):
    own = {"who": fight.ann, "id": typed(fight, fight.ann, "My hide is thick.")}
    fight.do("correct_mechanism", **own, mechanism={"effect": "severe_threshold", "scale": "proficiency"})
    assert fight.sheet(fight.ann).thresholds[-2:] == (5, 12)
    fight.do("correct_mechanism", **own, index=0, mechanism={"effect": "bases", "bases": "4/9, 6 / 14"})
    assert fight.sheet(fight.ann).thresholds[-2:] == (11, 19)
    fight.do("correct_mechanism", **own, index=0, drop=True)
    assert fight.sheet(fight.ann).thresholds[-2:] == (5, 10)


def upgraded(fight, old):
    return fight.book.upgrade(fight.book.decode(old["key"], json.dumps(old)))


def test_a_record_from_before_moves_gains_them_once(fight):
    features = [
        {"name": "Spit - Action", "text": SPIT, "id": "i0"},
        {"name": "Hide", "effect": "subtract", "amount": 2, "text": "Reduce it by 9.", "id": "i1"},
    ]
    old = {"key": "character-9", "name": "Toad", "foe": True, "notes": "Tier 2 Skulk\nDamp."}
    toad = upgraded(fight, old | {"sheet": {"sheet": "foe", "features": features}})
    assert (toad.sheet.tier, toad.sheet.role) == (2, "Skulk")
    assert [(f.name, f.kind, f.id, f.summary) for f in toad.sheet.features] == [
        ("Spit", "action", "i0", "Agility reaction (12), 1d6 magic, costs 1 Fear"),
        ("Hide", "", "i1", "2 less damage"),
    ]
    assert upgraded(fight, json.loads(encode(toad))) == toad


def test_the_old_free_unstoppable_becomes_the_state(fight):
    free = {"name": "Unstoppable", "effect": "step_down", "against": "physical", "asks": True, "id": "4f"}
    old = {"key": "character-9", "name": "Tor", "sheet": {"sheet": "hero", "features": [free]}}
    (feature,) = upgraded(fight, old).sheet.features
    assert (feature.id, feature.uses_left, feature.move.state.until) == ("4f", 1, "scene")


def test_an_old_heros_numbers_stay_until_a_bonus_that_was_only_text_is_switched_on(fight):
    hide = {"name": "Hide", "text": "Gain a +2 bonus to your Evasion.", "id": "4f"}
    old = {"key": "character-9", "name": "Tor", "sheet": {"sheet": "hero", "features": [hide]}}
    tor = fight.add("Tor", upgraded(fight, old).sheet)
    assert fight.sheet(tor).evasion == 10
    fight.do("use_feature", who=tor, id="4f")
    fight.do("end_scene")
    assert fight.sheet(tor).evasion == 12
