"""Foundry actors, in the older and newer shapes."""

import pytest

from tests.support.foundry import adversary, character, eelskin, thing
from tests.support.samples import from_json, only
from transfer.reading import Attack, Experience, FeatureText, Kind, WornArmor

PART = {
    "value": {"flatMultiplier": 2, "dice": "d10", "bonus": 3},
    "valueAlt": {"flatMultiplier": 1, "dice": "d6", "bonus": None},
    "type": ["magical"],
}


@pytest.mark.parametrize("damage", [{"parts": [PART]}, {"parts": {"hitPoints": PART}}, {"main": PART}])
def test_an_adversary(damage):
    moths = only(from_json(adversary(damage)))
    assert (moths.kind, moths.hp, moths.marked_hp, moths.stress, moths.difficulty) == (Kind.FOE, 5, 1, 2, 11)
    assert (moths.thresholds, moths.horde_damage, moths.notes) == ((6,), "1d6", "Dust & light.")
    assert moths.attack == Attack("Glare", "-1", "2d10+3", ("magic",))


def test_a_horde_that_keeps_its_weakened_damage_apart():
    rule = thing("feature", "Horde", description="Thinned, it deals @Lookup[@system.typeData.hordeDamage].")
    actor = adversary({"main": PART}, items=[rule])
    actor["system"]["typeData"] = {"hordeDamage": "1d4+2"}
    moths = only(from_json(actor))
    assert (moths.horde_damage, moths.features[0].text) == ("1d4+2", "Thinned, it deals 1d4+2.")


@pytest.mark.parametrize(
    "roll", [{"flatMultiplier": 0, "dice": "d6", "bonus": 4}, {"custom": {"enabled": True, "formula": "4"}}]
)
def test_a_minion_with_flat_damage(roll):
    rule = thing("feature", "Minion (5)", description="<p>@Lookup[@name] roll [[/r d6]].</p>")
    mite = only(from_json(adversary({"main": PART | {"value": roll}}, "minion", [rule])))
    assert (mite.minion, mite.attack.damage, mite.horde_damage) == (5, "4", "")
    assert mite.features == (FeatureText("Minion (5)", "Lantern Moths roll d6."),)


@pytest.mark.parametrize(
    "slots", [{"armor": {"current": 1, "max": 3}}, {"baseScore": 3, "marks": {"value": 1}}]
)
def test_a_characters_numbers_are_worked_out(slots):
    reading = from_json(character(eelskin(equipped=True, **slots)))
    pip = only(reading)
    assert (pip.level, pip.hp, pip.stress, pip.evasion, pip.thresholds) == (3, 6, 8, 12, (7, 15))
    assert (pip.marked_hp, pip.marked_stress, pip.marked_slots, pip.hope) == (2, 1, 1, 4)
    assert pip.armor == WornArmor("Eelskin", (4, 12), 3, (FeatureText("Very Slick", "Hard to hold."),))
    assert pip.bonuses == (FeatureText("Very Slick", "evasion: 1"),)
    assert reading.unknown_columns == ()


def test_armor_in_the_pack_is_not_worn():
    reading = from_json(character(eelskin(equipped=False, baseScore=3)))
    assert (only(reading).armor, only(reading).thresholds) == (None, (3, 6))
    assert reading.notes == ("Pip: no armor is equipped in Foundry, so they were read as unarmored.",)


def test_only_features_in_play_are_read():
    actor = character(
        thing("subclass", "Clocksmith", featureState=2),
        thing("feature", "Earned", identifier="specialization"),
        thing("feature", "Not yet", identifier="mastery"),
        thing("domainCard", "In hand", inVault=False),
        thing("domainCard", "Put away", inVault=True),
    )
    assert [feature.name for feature in only(from_json(actor)).features] == ["Earned", "In hand"]


def test_armor_and_class_items():
    armor, tinker = from_json([eelskin(baseScore=3), thing("class", "Tinker", hitPoints=5, evasion=11)]).items
    assert (armor.kind, armor.thresholds, armor.armor_score, len(armor.features)) == (
        Kind.ARMOR,
        (4, 12),
        3,
        1,
    )
    assert (tinker.kind, tinker.hp, tinker.evasion) == (Kind.CLASS, 5, 11)


@pytest.mark.parametrize(
    ("document", "why"),
    [
        (thing("loot", "Rope"), "nothing that Scathe keeps"),
        (thing("character", "Pip"), "no class"),
        (character() | {"_stats": {"systemId": "other"}}, "“other” system"),
    ],
)
def test_documents_that_cannot_be_used(document, why):
    (rejected,) = from_json(document).rejected
    assert why in rejected.reason


def test_stored_bonuses_are_added_to_the_class():
    pip = character()
    pip["system"] |= {"evasion": 2, "resources": {"hitPoints": {"max": 1}, "stress": {"max": 7}}}
    found = only(from_json(pip))
    assert (found.hp, found.stress, found.evasion) == (1 + 5 + 1, 7 + 2, 2 + 11 + 1)


def test_a_granter_says_which_subclass_features_are_earned():
    def granted(name, identifier, multiclass):
        return thing("feature", name, granter={"identifier": identifier, "multiclass": multiclass})

    pip = character(
        thing("subclass", "Tinsmith", featureState=2),
        thing("subclass", "Herder", featureState=1, isMulticlass=True),
        granted("Patched", "specialization", False),
        granted("Riveted", "mastery", False),
        granted("Whistle", "foundation", True),
        granted("Stampede", "specialization", True),
    )
    assert [feature.name for feature in only(from_json(pip)).features] == ["Patched", "Whistle"]


def test_traits_weapons_and_experiences_with_what_levels_added():
    damage = {"main": {"value": {"multiplier": "prof", "dice": "d8", "bonus": 1}, "type": ["physical"]}}
    attack = {"range": "veryClose", "roll": {"trait": "strength"}, "damage": damage}
    pip = character(
        thing("weapon", "Boathook", attack=attack, equipped=True),
        thing("weapon", "Spare", attack=attack, equipped=False),
        thing("subclass", "Tinsmith", spellcastingTrait="knowledge"),
    )
    pip["system"] |= {
        "traits": {"agility": {"value": 2}},
        "experiences": {"x1": {"name": "Cook", "value": 2}},
    }
    raised = [
        {"type": "trait", "data": ["agility", "finesse"]},
        {"type": "experience", "value": 1, "data": ["x1"]},
    ]
    pip["system"]["levelData"]["levelups"]["2"] = {"achievements": {"proficiency": 1}, "selections": raised}
    found = only(from_json(pip))
    assert (found.traits["agility"], found.traits["finesse"], found.traits["presence"]) == (3, 1, 0)
    assert (found.proficiency, found.spellcast, found.experiences) == (
        2,
        "knowledge",
        (Experience("Cook", 3),),
    )
    assert found.weapons == (
        Attack("Boathook", "", "1d8+1", ("physical",), range="Very Close", trait="strength"),
    )


def test_a_place_and_a_card():
    bog = thing("environment", "Bog", type="traversal", tier=1, difficulty=11)
    card = thing("domainCard", "Warm Hands", domain="hearth", level=2, description="<p>Dry it.</p>")
    found = [(one.kind, one.name, one.role) for one in from_json([bog, card]).items]
    assert found == [("place", "Bog", "Traversal"), ("card", "Warm Hands", "Hearth")]
