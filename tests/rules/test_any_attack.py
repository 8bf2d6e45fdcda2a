"""What holds of a player's attack on a foe, in every rulebook."""

import pytest

from combat.rules.records import Sheet
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.turn import Actor
from tests.support.game import Game


def sides(game):
    characters = list(game.table.characters)
    return next(c.key for c in characters if not c.foe), next(c.key for c in characters if c.foe)


def attack(game, actor, foe):
    command, args = ("call", {"text": "30"}) if game.book.key == "hellsgate" else ("hit", {"amount": 3})
    return game.do(command, actor, targets=[foe], **args)


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_it_takes_a_character_who_can_act_and_is_never_previewed(rulebook):
    game = Game(rulebook, sample=True)
    game.do("add_foe", name="Gate Ogre", **({"truths": {"1": "Huge"}} if rulebook == "chains" else {}))
    hero, foe = sides(game)[0], game["Gate Ogre"].key
    assert attack(game, game.player(hero), foe).secret
    with pytest.raises(Refusal, match="You need a character"):
        attack(game, Actor(), foe)
    game.run(lambda turn: turn.write(turn.seen(hero, Sheet), game[hero].sheet.killed()))
    with pytest.raises(Refusal, match="cannot act"):
        attack(game, game.player(hero), foe)


@pytest.mark.parametrize("faces", ["4", "4 4", "4 4 4", "4 4 9"])
def test_a_refusal_does_not_give_away_what_a_foe_in_chains_resists(faces):
    answers = set()
    for vulnerable in (False, True):
        game = Game("chains", sample=True)
        game.do("add_foe", name="Gate Ogre", truths={"1": "Huge"})
        hero, foe = sides(game)[0], game["Gate Ogre"].key
        if vulnerable:
            game.do("add_source", who=foe, name="Old fright", against="fear", effect="vulnerable")
        try:
            turn = game.do(
                "check", game.player(hero), who=hero, pool=2, peril="fear", against=foe, dice=faces
            )
            answers.add(turn.secret)
        except Refusal as refusal:
            answers.add(refusal.reason)
    assert answers in ({True}, {"A d6 cannot show 9."})


def test_nor_why_a_call_does_nothing_to_a_foe_in_hells_gate():
    game = Game("hellsgate", sample=True)
    game.do("add_foe", name="Gate Ogre")
    hero, foe = sides(game)[0], game["Gate Ogre"].key
    with pytest.raises(Refusal, match="does nothing"):
        game.do("call", targets=[foe], text="Revive 3")
    turn = game.do("call", game.player(hero), targets=[foe], text="Revive 3", by=hero)
    assert turn.secret
    assert [line.told for line in turn.lines if line.about == foe] == ["is passed over: Revive 3."]


def test_a_gods_reminder_says_what_it_really_took():
    game = Game(sample=True)
    mira = game["Mira"].key
    game.do("make_pact", bound=[mira], terms="Carry the lantern home", god="The Tide")
    game.do("remind", bond=f"bond-{game.seq}", who=mira, loss="hp", hp=9)
    assert "loses 6 HP" in game.receipt
