"""The spotlight, places and the end of a scene."""

import pytest
from msgspec import convert

from combat.rules.library import save
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.scene.places import SavedPlace
from tests.support.fight import SLIDE, Fight


@pytest.fixture
def fight():
    return Fight()


def test_the_end_of_a_scene_spares_waiting_hits_lasting_conditions_and_foes_in_wait(fight):
    fight.foe("Lurker", hidden=True)
    fight.do("set_place", name="Ford")
    for name in ("Restrained", "Cursed"):
        fight.do("condition", who=fight.ann, name=name)
    fight.do("use", who=fight.ogre, targets=[fight.bo], roll="reaction")
    fight.do("end_scene")
    assert [c.name for c in fight.table.characters] == ["Ann", "Bo", "Lurker"]
    assert (fight.sheet(fight.ann).conditions, fight.sheet(fight.bo).prompt) == (("Cursed",), "reaction")
    assert (fight.one("place").name, fight.one("spotlight").acted) == ("", ())


def test_the_spotlight_counts_actions_until_a_hero_acts(fight):
    fight.give(fight.ogre, "Tireless", "passive", relentless=3)
    lash = fight.give(fight.ogre, "Lash", "reaction", target={"stress": "1"})
    fight.do("strike", by=fight.ogre, targets=[fight.ann], dice="1")
    fight.do("use", who=fight.ogre, feature=lash, targets=[fight.ann])
    glare = fight.give(fight.ogre, "Glare", "passive", target={"stress": "1"})
    fight.do("use", who=fight.ogre, feature=glare, targets=[fight.ann])
    fight.do("spotlight", who=fight.ogre)
    assert "That is 2 of 3." in fight.receipt
    fight.do("roll", who=fight.ann, reaction=True)
    assert fight.one("spotlight").times(fight.ogre) == 2
    fight.do("roll", who=fight.ann)
    assert fight.one("spotlight").times(fight.ogre) == 0


def test_a_place_makes_moves_against_its_own_difficulty(fight):
    feature = Feature(name="Undertow", move=convert(SLIDE | {"uses": 1}, Move))
    fight.run(lambda turn: save(turn, SavedPlace, "Ford", difficulty=16, features=(feature,)))
    fight.do("enter_place", saved=f"saved_place-{fight.seq}")
    undertow = {"who": "place", "feature": fight.one("place").features[0].id, "targets": [fight.ann]}
    with pytest.raises(Refusal, match="Only the GM"):
        fight.do("use", fight.player("Ann"), **undertow)
    fight.do("use", **undertow)
    assert (fight.fear, fight.sheet(fight.ann).waiting[0].ask.difficulty) == (2, 16)
    assert fight.told.startswith("The GM uses Undertow.")
    with pytest.raises(Refusal, match="used up"):
        fight.do("use", **undertow)
