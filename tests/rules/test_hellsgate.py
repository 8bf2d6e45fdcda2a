"""Hell's Gate beyond the worked cases: calls made with no signal, foes, and the GM's hand."""

import pytest

from combat.rules.hellsgate.desk import rank
from combat.rules.refusal import Refusal
from tests.support.game import Game


@pytest.fixture
def game():
    return Game("hellsgate", sample=True)


def call(game, text, name="Tamsin", age=0, **more):
    return game.do("call", game.player("Tamsin"), age, targets=[game[name].key], text=text, **more)


def state(game, name="Tamsin"):
    return game[name].status, game[name].sheet.hp_now


@pytest.mark.parametrize(
    ("keyed", "shouted"),
    [
        ({"text": "4"}, "4 basic"),
        ({"text": "4", "kind": "heal"}, "Heal 4"),
        ({"text": "9", "kind": "piercing", "effects": ["Stun"]}, "9 piercing Stun"),
        ({"text": "5 health", "kind": "heal"}, "Heal 5 health"),
        ({"text": "heal 5", "kind": "heal"}, "heal 5"),
        ({"text": "3 heartrending", "kind": "rending"}, "3 heartrending rending"),
        ({"text": "5 Piercing", "kind": "basic"}, "5 Piercing"),
    ],
)
def test_the_keypad_makes_a_call_that_can_be_repeated(game, keyed, shouted):
    call(game, **keyed)
    assert game["Tamsin"].sheet.last_call == shouted


def test_an_effect_typed_as_two_words_still_lands(game):
    call(game, "9 knock down")
    assert game["Tamsin"].sheet.effects == ("Knockdown",)


@pytest.mark.parametrize(
    ("text", "effect"),
    [("Poisoned", "Poison"), ("9 stunned", "Stun"), ("paralyzed", "Paralyze"), ("knocked down", "Knockdown")],
)
def test_an_effect_is_understood_as_people_say_it(game, text, effect):
    call(game, text)
    assert game["Tamsin"].sheet.effects == (effect,)


def test_a_healer_calls_on_another_and_learns_nothing_of_their_sheet(game):
    healer = game["Tamsin"].key
    for text in ("Heal 3", "Revive 3"):
        own, theirs = call(game, text, "Hollis", by=healer).lines
        assert (own.about, own.text, theirs.by) == (healer, f"calls {text} on Hollis.", healer)
    assert state(game, "Hollis") == ("conscious", 9)
    for text, by in (("9 basic", healer), ("Killing Blow", healer), ("Heal 3", game["Wren"].key)):
        with pytest.raises(Refusal, match="Only the GM"):
            call(game, text, "Hollis", by=by)


def test_a_team_or_everyone_is_restored_but_nobody_from_true_death(game):
    game.do("call", targets=[game["Tamsin"].key, game["Wren"].key], text="50 stun")
    game.do("restore", team="lanterns")
    assert [state(game, name)[0] for name in ("Tamsin", "Wren", "Aldous")] == [
        "dying",
        "conscious",
        "true_death",
    ]
    game.do("restore")
    assert (state(game), game["Tamsin"].sheet.effects) == (("conscious", 33), ())
    with pytest.raises(Refusal, match="nobody in Owls"):
        game.do("restore", team="Owls")


@pytest.mark.parametrize("age", [0, 30])
def test_a_debriefing_takes_nobody_who_was_not_listed(game, age):
    call(game, "50 basic")
    game.wait(60)
    game.do("call", targets=[game["Wren"].key], text="50 basic")
    with pytest.raises(Refusal, match="Look at the list again"):
        game.do("debrief", age=age, taking=[game["Tamsin"].key])
    game.do("debrief", taking=[game["Wren"].key, game["Tamsin"].key])
    assert game["Wren"].status == game["Tamsin"].status == "true_death"


def test_a_receipt_shows_the_working_and_what_armor_stopped(game):
    (line,) = call(game, "6 fire").lines
    assert line.text == "loses 1 HP, to 32. 6 fire: Reduced (armor 8) to One Pummel."
    assert (line.taken, line.stopped) == (1, 5)
    call(game, "50 basic")
    assert (
        game.receipt == "Tamsin loses 33 HP, to -1. 50 basic: over armor 8, and stops at -1. Tamsin is Dying."
    )


@pytest.mark.parametrize(("between", "then"), [(9, ("dying", -1)), (11, ("unconscious", 0))])
@pytest.mark.parametrize("pause", [0.1, 5])
def test_queued_calls_keep_the_time_between_them(game, between, then, pause):
    call(game, "40 pummel", age=60)
    game.wait(pause)
    call(game, "2 basic", age=60 + pause - between)
    assert state(game) == then


def test_the_count_waits_for_the_rest_of_a_queue_and_no_longer(game):
    call(game, "40 pummel", age=60)
    game.wait(1.5)
    assert state(game) == ("unconscious", 0)
    game.wait(1)
    assert state(game) == ("conscious", 1)


def test_the_ten_count_is_a_house_rule():
    game = Game("hellsgate", sample=True, ten_count_seconds=30)
    call(game, "40 pummel")
    game.wait(29)
    assert state(game) == ("unconscious", 0)
    game.wait(1)
    assert state(game) == ("conscious", 1)


@pytest.mark.parametrize(
    ("late", "accept", "then", "deaths"),
    [
        ("Heal 5", True, ("conscious", 4), 0),
        ("Heal 5", False, ("true_death", -1), 1),
    ],
)
def test_a_call_from_before_the_debriefing_waits_for_the_gm(game, late, accept, then, deaths):
    call(game, "50 basic")
    game.wait(60)
    game.do("debrief")
    call(game, late, age=30)
    assert state(game) == ("true_death", -1)
    with pytest.raises(Refusal, match="Only the GM"):
        game.do("late_calls", game.player("Tamsin"), who=game["Tamsin"].key, accept=True)
    game.do("late_calls", who=game["Tamsin"].key, accept=accept)
    assert (state(game), game["Tamsin"].soul.deaths, game["Tamsin"].sheet.late) == (then, deaths, ())


def test_a_late_call_that_changes_nobodys_fate_needs_no_ruling(game):
    call(game, "50 basic")
    game.wait(60)
    game.do("debrief")
    call(game, "2 basic", age=30)
    assert (state(game), game["Tamsin"].soul.deaths, game["Tamsin"].sheet.late) == (("true_death", -3), 1, ())


def test_an_accepted_call_that_drops_someone_is_debriefed_too(game):
    game.do("debrief")
    call(game, "50 stun", age=30)
    game.do("late_calls", who=game["Tamsin"].key, accept=True)
    assert (state(game), game["Tamsin"].sheet.effects) == (("true_death", -1), ())


def test_an_effect_lasts_until_it_is_tapped_off_or_debriefing(game):
    call(game, "sleep and stun")
    game.do("end_effect", game.player("Tamsin"), who=game["Tamsin"].key, effect="stun")
    assert game["Tamsin"].sheet.effects == ("Sleep",)
    game.do("debrief")
    assert game["Tamsin"].sheet.effects == ()


def test_an_area_call_passes_over_those_it_cannot_reach(game):
    game.do("call", targets=[game["Aldous"].key, game["Wren"].key], text="10 fire")
    assert state(game, "Wren") == ("conscious", 9)
    assert "Aldous is passed over" in game.receipt


def test_a_player_calls_on_foes_and_reads_no_number_of_theirs(game):
    (line,) = call(game, "3 basic", "Hedge Reaver").lines
    assert line.told == "takes 3 basic: “Reduced”."
    for name in ("Corwin", "Gallows Knight"):
        with pytest.raises(Refusal):
            call(game, "3 basic", name)


def test_a_foe_has_no_true_death(game):
    call(game, "50 basic", "Hedge Reaver")
    game.do("debrief")
    assert game["Hedge Reaver"].status == "dead"


@pytest.mark.parametrize(
    ("command", "args"),
    [("set_by_hand", {"armor_rating": 99}), ("set_soul", {"marks": 0}), ("debrief", None)],
)
def test_only_the_gm_changes_a_sheets_numbers(game, command, args):
    with pytest.raises(Refusal, match="Only the GM"):
        game.do(command, game.player("Wren"), **({"who": game["Wren"].key} | args if args else {}))


@pytest.mark.parametrize("name", ["Tamsin", "Aldous"])
@pytest.mark.parametrize("status", ["conscious", "unconscious", "dying", "dead", "true_death"])
def test_the_gm_sets_any_state_by_hand(game, name, status):
    game.do("set_by_hand", who=game[name].key, status=status)
    assert game[name].status == status
    assert (game[name].sheet.deadline is not None) == (status == "unconscious")


def test_a_larger_total_raises_nobody(game):
    call(game, "50 basic")
    call(game, "40 basic")
    game.do("set_by_hand", who=game["Tamsin"].key, hp=90)
    assert game["Tamsin"].status == "dead"


def test_the_worst_off_come_first(game):
    for name, text in (("Wren", "50"), ("Corwin", "50 pummel"), ("Tamsin", "1")):
        game.do("call", targets=[game[name].key], text=text)
    order = [c.name for c in sorted((c for c in game.table.characters if not c.foe), key=rank)]
    assert order == ["Wren", "Corwin", "Aldous", "Hollis", "Tamsin", "Sister Ide"]


def test_a_reminder_that_kills_the_dying_takes_nothing_off_the_recaps_damage(game):
    wren, (bond,) = game["Wren"].key, game.table.of_kind("bond")
    game.do("set_by_hand", who=wren, hp_now=-3)
    lines = game.do("remind", bond=bond.key, who=wren, loss="hp", hp=50).lines
    assert (game["Wren"].status, sum(line.taken for line in lines)) == ("dead", 0)
