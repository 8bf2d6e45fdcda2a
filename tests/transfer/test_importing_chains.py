"""What rows become in Chains."""

import pytest

from tests.support.importing import Box, imported, in_library


@pytest.fixture
def cast(cast_for):
    return cast_for("chains")


def truths(sheet):
    return [(truth.name, truth.links, truth.strain) for truth in sheet.truths]


def test_a_foe_with_truths_and_defences(cast):
    heads = "Foe,Truth 1,Links 1,Truth 2,Links 2,Resists,Immune to,Weakness,Features"
    imported(cast, f"{heads}\nKiln,Fired clay,5,Old grudge,2,Cut; fear,burn,freeze,Vent: It hisses.")
    kiln = in_library(cast, "bestiary", "Kiln")
    assert truths(kiln.sheet) == [("Fired clay", 5, 0), ("Old grudge", 2, 0)]
    scale = {"burn": "immune", "cut": "resistant", "fear": "resistant", "freeze": "vulnerable"}
    assert (kiln.sheet.facts()["scale"], kiln.notes) == (scale, "Vent: It hisses.")


def test_a_replaced_hero_keeps_the_strain_on_truths_that_stay(cast):
    imported(cast, "Name,Truths\nPip,Oath 4; Hound 2")
    pip = cast.named("Pip")
    cast.gm.do("set_by_hand", who=pip.key, strain={str(pip.sheet.truths[0].id): 3})
    imported(cast, "Name,Truths\nPip,oath 6; Lantern 1")
    assert truths(cast.table.get(pip.key).sheet) == [("oath", 6, 3), ("Lantern", 1, 0)]


def test_rows_that_do_not_fit(cast):
    nine = "; ".join(f"{name} 1" for name in "ABCDEFGHI")
    box = Box(cast.gm, f"Name,Truths,HP,Kind\nPip,Oath 9\nOdo,{nine}\nUna,,5\nCoat,,5,class")
    reasons = ["1 to 8 links", "at most 8 truths", "has no truths", "class, which Chains does not keep"]
    for row, reason in zip(box.rows("rejected"), reasons, strict=True):
        assert reason in row


def test_skills_and_lores_come_with_their_ranks(cast):
    box = imported(cast, 'Name,Truths,Skills,Lores\nPip,Oath 4,"Climb 2, Row; Swim 0; Brag 7",Eels (3)')
    skills = [(skill.name, skill.ranks) for skill in cast.named("Pip").sheet.skills]
    assert skills == [("Climb", 2), ("Row", 1), ("Eels", 3)]
    assert "0 to 3 ranks: Brag 7" in box.page.get_text()
