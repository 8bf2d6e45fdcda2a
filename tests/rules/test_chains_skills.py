"""Skills in Chains: their ranks are the pool, and a button says how many dice it will roll."""

from itertools import product

import pytest

from combat.rules.chains.pools import offers
from combat.rules.chains.scale import Source
from combat.rules.chains.sheets import MOST_SKILLS, Body, Skill
from combat.rules.refusal import Refusal
from tests.support.game import Game


@pytest.fixture
def game():
    game = Game("chains")
    skills = {"skills": {"1": "Climb", "2": "", "3": "Eel lore"}, "ranks": {"1": 2, "2": 1, "3": 3}}
    game.do("add_character", name="Ash", truths={"1": "Oath"}, resist=["fear"], vulnerable=["rot"], **skills)
    return game


def own(game, command, **args):
    return game.do(command, who=game["Ash"].key, actor=game.player("Ash"), **args)


def test_a_skills_ranks_are_the_pool_of_a_check_and_of_a_peril(game):
    own(game, "check", skill="climb", edges=1, dice="1 4 2")
    assert game.receipt.endswith("Struggle. Climb 2d6, 1 Edge: 1 4 2.")
    peril = game.do("peril", targets=[game["Ash"].key], name="rot")
    own(game, "face", prompt=peril.seq, skill="Eel lore", dice="6 6")
    assert game.receipt.endswith("Triumph, with a Twist. Eel lore 3d6, 1 Curse: 6 6.")


@pytest.mark.parametrize(
    ("args", "reason"),
    [({"skill": "Swim"}, "no ranks in Swim"), ({"skill": "Climb", "pool": 2}, "not from both")],
)
def test_a_pool_has_one_known_source(game, args, reason):
    with pytest.raises(Refusal, match=reason):
        own(game, "check", **args)


def test_a_skill_keeps_its_place_and_goes_at_no_ranks(game):
    own(game, "set_skill", name="CLIMB", ranks=1)
    assert game["Ash"].sheet.skills == (Skill(name="CLIMB", ranks=1), Skill(name="Eel lore", ranks=3))
    own(game, "set_skill", name="climb", ranks=0)
    assert game["Ash"].sheet.skills == (Skill(name="Eel lore", ranks=3),)
    for number in range(MOST_SKILLS - 1):
        own(game, "set_skill", name=f"Lore {number}")
    with pytest.raises(Refusal, match=f"at most {MOST_SKILLS} skills"):
        own(game, "set_skill", name="One more")


@pytest.mark.parametrize("turned", [False, True])
def test_every_button_rolls_the_dice_that_it_says(game, turned):
    sources = (Source(name="Damp", against="rot", effect="vulnerable"),)
    wolf = Body.of([("Pack", 2)], sources=sources)
    against = game.add("Wolf", wolf, foe=True) if turned else ""
    for edges, curses, peril in product("02", "03", ("fear", "rot", "hunger")):
        chosen = {"edges": edges, "curses": curses, "peril": peril}
        for offer in offers(game["Ash"].sheet, chosen, wolf if turned else None):
            (thrown,) = (int(word) for word in offer.dice.split() if word.isdigit())
            roll = own(game, "check", against=against, **chosen, **offer.arguments).lines[-1]
            assert (len(roll.dice), "lower" in roll.text) == (thrown, "lower" in offer.dice)


def test_a_sheet_with_no_skills_is_offered_each_number_of_ranks():
    assert [offer[:2] for offer in offers(Body(), {"edges": "nonsense"})] == [
        ("0 ranks", "lower of 2"),
        ("1 rank", "1 die"),
        ("2 ranks", "2 dice"),
        ("3 ranks", "3 dice"),
    ]
