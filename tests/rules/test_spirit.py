"""The Spirit Realm beyond the worked cases."""

import pytest
from msgspec.structs import replace

from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.spirit.records import Bond, Gate, Realm
from tests.support.game import Game


@pytest.fixture
def game():
    return Game("hellsgate", sample=True)


def cast(game, who="Aldous", cleric="Sister Ide", target="Tamsin", others=(), **more):
    people = {
        name: game[one].key for name, one in {"who": who, "cleric": cleric, "target": target}.items() if one
    }
    game.do("open_gate", **people, others=[game[name].key for name in others], **more)
    return f"gate-{game.seq}"


def audience(game, **people):
    gate = cast(game, **people)
    game.do("step_through", gate=gate)
    game.do("address", gate=gate, avatar="garguth")
    return gate


def pact(game, *bound, **holder):
    game.do("make_pact", bound=[game[name].key for name in bound], terms="Keep the lamp lit", **holder)
    return f"bond-{game.seq}"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"target": "Wren"}, "Wren is Bound to Garguth"),
        ({"others": ["Wren"]}, "Wren is Bound to Garguth"),
        ({"cleric": "Aldous"}, "not conscious"),
        ({"target": "Hedge Reaver"}, "not of the party"),
        ({"who": "Corwin"}, "not in True Death"),
        ({"width": 11}, "from 1 to 10"),
    ],
)
def test_a_gate_says_why_it_cannot_open(game, change, reason):
    with pytest.raises(Refusal, match=reason):
        cast(game, **change)


def test_a_bound_cleric_may_cast_from_outside_and_hears_no_terms(game):
    gate = audience(game, cleric="Wren")
    assert game["Wren"].key in game.table.get(gate).parties
    game.do("gate_outcome", gate=gate, outcome="terms", terms="A year of silence")
    assert game["Wren"].key not in game.table.get(gate).parties + game.turn.lines[0].parties


def test_the_gm_is_told_of_ideal_odds(game):
    game.do("set_soul", who=game["Aldous"].key, deity="GARGUTH")
    game.do("dissolve_gate", gate=cast(game))
    cast(game, target="Sister Ide")
    assert [line.told for line in game.turn.lines if "ideal" in line.text] == [""]


def test_a_further_targets_god_does_not_answer(game):
    gate = audience(game, others=["Corwin"])
    with pytest.raises(Refusal, match="Only Garguth"):
        game.do("address", gate=gate, avatar="The Lantern")


def test_an_open_gate_holds_the_window_until_it_closes(game):
    gate = audience(game)
    game.do("advance_days", days=30)
    assert game["Aldous"].status == "true_death"
    game.do("gate_outcome", gate=gate, outcome="failed")
    assert game["Aldous"].status == "permanently_dead"


@pytest.mark.parametrize(("place", "status"), [(13, "conscious"), (14, "permanently_dead")])
def test_only_the_deceased_answers_and_draws(game, place, status):
    gate = audience(game, others=["Corwin"])
    game.do("gate_outcome", gate=gate, outcome="terms", terms="A song", slain=[game["Corwin"].key])
    with pytest.raises(Refusal):
        game.do("answer_terms", game.player("Tamsin"), gate=gate, accept=True)
    game.do("answer_terms", game.player("Aldous"), gate=gate, accept=True)
    assert "1 black in 14 cards: 93% to return" in game.receipt
    game.do("draw_card", game.player("Aldous"), gate=gate, dice=[place])
    assert (game["Aldous"].status, game["Corwin"].status) == (status, "true_death")
    bound = [bond.bound for bond in game.table.all(Bond) if bond.terms == "A song"]
    assert bound == [(game["Aldous"].key, game["Tamsin"].key)] * (status == "conscious")


def test_a_visit_ends_in_a_pact(game):
    game.do("gate_outcome", gate=audience(game, who="", others=["Corwin"]), outcome="terms", terms="To wed")
    bond = game.table.get(f"bond-{game.seq}")
    assert (bond.origin, bond.holder, len(bond.bound)) == ("pact", "Garguth", 2)
    gate = cast(game)
    assert game.table.get(gate).targets == (game["Tamsin"].key,)


@pytest.mark.parametrize("gone", ["Aldous", "Sister Ide", "Tamsin"])
def test_a_gate_fades_without_its_people(game, gone):
    cast(game)
    game.do("remove", who=game[gone].key)
    assert not list(game.table.all(Gate))


def test_each_side_of_a_pact_speaks_for_itself(game):
    bond = pact(game, "Tamsin", "Hollis", holder=game["Corwin"].key)
    for name, command, args in (
        ("Tamsin", "release_as_holder", {}),
        ("Corwin", "release", {"who": game["Tamsin"].key}),
        ("Wren", "release", {"who": game["Wren"].key}),
    ):
        with pytest.raises(Refusal):
            game.do(command, game.player(name), bond=bond, **args)
    game.do("release_as_holder", game.player("Corwin"), bond=bond)
    assert len(game.table.get(bond).bound) == 2
    game.do("release", game.player("Tamsin"), bond=bond, who=game["Tamsin"].key)
    assert game.table.get(bond).bound == (game["Hollis"].key,)


def test_a_word_of_release_can_be_taken_back(game):
    bond, who = pact(game, "Tamsin", god="The Lantern"), game["Tamsin"].key
    game.do("release", bond=bond, who=who)
    game.do("release", bond=bond, who=who, said=False)
    game.do("release_as_holder", bond=bond)
    assert not game.table.get(bond).ended


def test_renaming_a_god_reaches_followers_and_bonds(game):
    game.do("rename_god", god="Garguth", name="The Ferryman")
    (bond,) = game.table.all(Bond)
    assert game.turn.one(Realm).god_of_the_dead == game["Tamsin"].soul.deity == bond.holder == "The Ferryman"


def test_correcting_the_calendar_closes_no_window(game):
    game.do("set_day", day=200)
    assert game["Aldous"].soul.last_day == 202


def test_the_gm_closes_and_reopens_a_window_by_hand(game):
    game.do("set_window", who=game["Aldous"].key)
    assert game["Aldous"].status == "permanently_dead"
    game.do("set_window", who=game["Aldous"].key, days_left=4)
    assert (game["Aldous"].status, game["Aldous"].soul.last_day) == ("true_death", 7)


@pytest.mark.parametrize("rulebook", ["thresholds", "pressure", "chains", "hellsgate"])
def test_reminders_and_a_pull_in_every_rulebook(rulebook):
    game = Game(rulebook, sample=True)
    one, two = (c.key for c in list(game.table.characters)[:2])
    bond, health = pact(game, one, god="Rend"), game[one].sheet.health[0]
    game.do("remind", bond=bond, who=one, loss="hp", hp=2)
    game.do("remind", bond=bond, who=one, loss="skill", skill="Lockpicking")
    game.do("remind", bond=bond, who=one, loss="mark")
    # In Chains the loss waits for its owner to pick a truth.
    assert game[one].sheet.health[0] == health - 2 or game[one].sheet.prompt == "truth"
    assert game[one].soul.marks == 1
    assert "Lockpicking" in game.table.get(bond).history[2].text
    game.do("remind", bond=bond, who=one, loss="death")
    assert game[one].status == "dead"

    if "debrief" in RULEBOOKS[rulebook].commands:
        game.do("debrief")
    else:
        game.do("set_switches", switches={"spirit_realm": True})
    assert game[one].status == "true_death"
    gate = audience(game, who=one, cleric=two, target=two)
    game.do("gate_outcome", gate=gate, outcome="terms", terms="A song")
    game.do("answer_terms", gate=gate, accept=True)
    left, total = game[one].sheet.health
    assert (game[one].status, left, game[one].soul.marks) == ("conscious", total, 2)


def test_a_resurrection_or_the_switch_ends_true_death():
    game = Game("thresholds", sample=True, spirit_realm=True)
    for name in ("Mira", "Fen"):
        game.do("declare_death", who=game[name].key)
    game.do("resurrect", who=game["Mira"].key)
    assert (game["Mira"].status, game["Fen"].status) == ("conscious", "true_death")
    game.do("set_switches", switches={"spirit_realm": False})
    game.do("advance_days", days=99)
    assert (game["Fen"].status, game["Fen"].soul.deaths) == ("dead", 0)


@pytest.fixture
def offered():
    """Aldous, whose window closes on day 5, is offered terms on day 3."""
    game = Game("hellsgate", sample=True)
    game.do("open_gate", who=game["Aldous"].key, cleric=game["Corwin"].key, target=game["Corwin"].key)
    gate = f"gate-{game.seq}"
    game.do("step_through", gate=gate)
    game.do("address", gate=gate, avatar="Garguth")
    game.do("gate_outcome", gate=gate, outcome="terms", terms="Mend the ford")
    return game, gate, game.turn.one(Realm).offer(game.table.get(gate), game["Aldous"].soul)


def test_an_answer_that_waited_does_not_accept_other_terms(offered):
    game, gate, seen = offered
    before = game.table
    game.run(lambda turn: turn.put(replace(turn.get(gate), terms="Your firstborn")))
    with pytest.raises(Refusal, match="the offer changed"):
        game.do("answer_terms", gate=gate, accept=True, seen=seen)
    game.table = before
    game.do("answer_terms", gate=gate, accept=True, seen=seen)
    assert game.table.get(gate).accepted


def test_a_refusal_after_the_window_promises_no_other_gate(offered):
    game, gate, seen = offered
    game.do("advance_days", days=3)
    with pytest.raises(Refusal, match="the offer changed"):
        game.do("answer_terms", gate=gate, accept=False, seen=seen)
    game.do("answer_terms", gate=gate, accept=False)
    assert "another" not in game.receipt
    assert game["Aldous"].status == "permanently_dead"


def test_other_decisions_that_waited_are_asked_again(offered):
    game, gate, _ = offered
    (bond,) = game.table.of_kind("bond")
    game.do("reword_bond", bond=bond.key, terms="Ring it too")
    stale = {"bond": bond.key, "seen": bond.wording}
    for command, args in (
        ("dissolve_gate", {"gate": gate, "seen": "casting"}),
        ("advance_days", {"seen": 2}),
        ("complete_bond", stale),
        ("release_as_holder", stale),
        ("release", stale | {"who": game["Wren"].key}),
    ):
        with pytest.raises(Refusal, match=r"changed meanwhile|already day 3"):
            game.do(command, **args)


def test_a_cleric_goes_in_and_addresses_a_god_in_two_steps(game):
    gate = cast(game, target="")
    with pytest.raises(Refusal, match="does not answer at this Gate"):
        game.do("step_through", gate=gate, avatar="Nobody")
    game.do("step_through", gate=gate, avatar="garguth")
    found = game.table.get(gate)
    assert (found.targets, found.stage, found.avatar) == ((game["Sister Ide"].key,), "audience", "Garguth")


def test_a_bound_cleric_is_asked_for_another_target(game):
    with pytest.raises(Refusal, match="Wren is Bound") as refused:
        cast(game, cleric="Wren", target="")
    assert refused.value.field == "target"
