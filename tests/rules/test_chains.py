"""Chains beyond its worked cases: waiting hits, injuries and scars, checks, perils and editing."""

import pytest

from combat.rules import bounds
from combat.rules.chains.scale import Source
from combat.rules.chains.sheets import Body, Chain
from combat.rules.refusal import Refusal
from tests.support.game import Game

OATH, BLADE, INJURY = 1, 2, 3


class Table(Game):
    """One hero, with an oath of 4 links and a blade of 3."""

    def __init__(self):
        super().__init__("chains")
        self.key = self.add("Ash", Body.of([("Oath", 4), ("Blade", 3)]))

    @property
    def sheet(self):
        return self["Ash"].sheet

    def own(self, command, **args):
        return self.do(command, who=self.key, actor=self.player("Ash"), **args)

    def gm(self, command, **args):
        return self.do(command, who=self.key, **args)

    def hit(self, amount, type="cut", on=None):
        turn = self.do("hit", targets=[self.key], amount=amount, type=type)
        return self.own("answer", prompt=turn.seq, truth=on) if on else turn

    def gain(self, effect, against):
        self.own("add_source", name=effect, against=against, effect=effect)


@pytest.fixture
def game():
    return Table()


def test_the_receipt_shows_the_arithmetic_and_counts_the_harm(game):
    game.gain("resistant", "Burn")
    (line,) = game.hit(6, "burn", on=BLADE).lines
    assert (
        line.text == "6 burn, −1 resistant: 5. “Blade” takes 3 and breaks, and leaves an injury of 2 links."
    )
    assert (line.mood, line.taken, line.stopped) == ("hit", 3, 1)


def test_hits_land_in_order_and_by_themselves_once_no_choice_is_left(game):
    first, second = game.hit(3), game.hit(5, "hack")
    with pytest.raises(Refusal, match="no longer waiting"):
        game.own("answer", prompt=second.seq, truth=OATH)
    turn = game.own("answer", prompt=first.seq, truth=BLADE)
    assert "“Oath”, the only unbroken truth, takes 4" in game.receipt
    assert [line.mood for line in turn.lines] == ["hit", "hit", "fall"]
    assert [(injury.name, injury.links) for injury in game.sheet.injuries] == [("Hack", 1)]
    game.hit(2, "hack")
    assert (game.sheet.injuries[-1].name, game.sheet.status) == ("Hack 2", "conscious")


def test_a_resistance_gained_in_time_changes_a_waiting_hit(game):
    game.hit(1, "shock")
    game.gain("resistant", "shock")
    assert (game.sheet.prompt, game.sheet.health) == ("", (7, 7))


def test_no_damage_is_no_hit_even_when_ruinous(game):
    game.gain("ruinous", "cut")
    game.hit(0)
    assert (game.sheet.prompt, game.sheet.health) == ("", (7, 7))


def test_one_source_counts_once_and_can_be_lost(game):
    for name in ("Cloak", "cloak"):
        game.own("add_source", name=name, against="freeze")
    assert game.sheet.defences == ["Resistant to freeze"]
    game.own("remove_source", name="Cloak", against="freeze")
    assert game.sheet.defences == []


@pytest.mark.parametrize(("scar", "scars"), [(True, ("A white seam",)), (False, ())])
def test_an_injury_takes_no_hit_and_mends_link_by_link(game, scar, scars):
    game.hit(5, on=BLADE)
    game.own("recover", chain=BLADE)
    with pytest.raises(Refusal, match="is an injury"):
        game.hit(1, on=INJURY)
    game.own("recover", chain=INJURY)
    with pytest.raises(Refusal, match="every link recovered"):
        game.own("close_injury", chain=INJURY)
    game.own("recover", chain=INJURY, amount=9)
    game.own("close_injury", chain=INJURY, scar=scar, description="A white seam")
    assert (game.sheet.injuries, game.sheet.scars) == ((), scars)


def test_only_the_gm_resizes_or_strikes_out_an_injury(game):
    game.hit(5, on=BLADE)
    game.own("edit_chain", chain=INJURY, name="Torn shoulder")
    for command, args in (("edit_chain", {"links": 1}), ("remove_chain", {})):
        with pytest.raises(Refusal, match="Only the GM"):
            game.own(command, chain=INJURY, **args)
    game.own("recover", chain=INJURY)
    game.gm("edit_chain", chain=INJURY, links=5)
    assert [(one.name, one.strain, one.links) for one in game.sheet.injuries] == [("Torn shoulder", 4, 5)]


def test_a_broken_truth_stays_broken_when_lengthened_and_helps_no_check(game):
    game.hit(3, on=BLADE)
    game.own("edit_chain", chain=BLADE, links=6)
    with pytest.raises(Refusal, match="is broken"):
        game.own("check", pool=2, truth=BLADE)


@pytest.mark.parametrize(
    ("args", "read"),
    [
        ({"pool": 2, "dice": "6 1"}, "Triumph. 2d6: 6 1."),
        ({"pool": 3, "dice": "2 5 2"}, "Struggle, with a Twist. 3d6: 2 5 2."),
        ({"pool": 1, "edges": 1, "dice": "3 4"}, "Struggle. 1d6, 1 Edge: 3 4."),
        ({"pool": 2, "curses": 1, "dice": "3"}, "Fumble. 2d6, 1 Curse: 3."),
        ({"pool": 0, "dice": "6 3"}, "Fumble. 0d6, no dice, so the lower of two: 6 3."),
        (
            {"pool": 1, "curses": 3, "dice": "6 6"},
            "Struggle, with a Twist. 1d6, 3 Curses, no dice, so the lower of two: 6 6.",
        ),
    ],
)
def test_a_check_reads_its_dice(game, args, read):
    game.own("check", **args)
    assert game.receipt.endswith(read)


@pytest.mark.parametrize(
    ("effect", "resisting", "inflicting"),
    [
        ("immune", "no roll is needed", "cannot touch them"),
        ("resistant", "2d6, 1 Edge:", "2d6:"),
        ("vulnerable", "2d6, 1 Curse:", "2d6, 1 Edge:"),
        ("ruinous", "fails unless", "succeeds with no roll"),
    ],
)
def test_a_peril_sways_the_roll_on_both_sides(game, effect, resisting, inflicting):
    source = Source(name="Nerves", against="fear", effect=effect)
    foe = game.add("Wolf", Body.of([("Pack", 2)], sources=(source,)), foe=True)
    game.own("check", pool=2, peril="Fear", against=foe)
    assert inflicting in game.receipt
    game.gain(effect, "fear")
    game.own("check", pool=2, peril="fear")
    assert resisting in game.receipt


@pytest.mark.parametrize(("command", "words"), [("face", "overwhelmed by hunger"), ("escape", "saved from")])
def test_the_exposed_fail_unless_they_are_saved(game, command, words):
    game.gain("ruinous", "hunger")
    called = game.do("peril", targets=[game.key], name="Hunger")
    assert game.own(command, prompt=called.seq).cause == called.seq
    assert words in game.receipt
    assert (game.sheet.prompt, game.sheet.health) == ("", (7, 7))


def test_the_gm_declares_death_and_return(game):
    game.own("add_scar", description="Old")
    game.hit(5, on=BLADE)
    game.own("recover", chain=BLADE)
    game.hit(1)
    game.gm("declare_death")
    assert "1 waiting hit dropped" in game.receipt
    with pytest.raises(Refusal, match="Ash is dead"):
        game.hit(1)
    game.gm("resurrect")
    assert (game.sheet.health, game.sheet.injuries, game.sheet.scars) == ((7, 7), (), ("Old",))


def test_a_gods_reminder_is_a_hit_that_nothing_resists(game):
    game.gain("immune", "divine")
    reminder = game.run(lambda turn: turn.write(game["Ash"], game.sheet.punished(2)))
    game.own("answer", prompt=reminder.seq, truth=OATH)
    assert game.sheet.health == (5, 7)
    assert game.sheet.punishment(2) == "suffers 2 divine damage"


@pytest.mark.parametrize(
    ("truths", "links", "reason", "field"),
    [
        ({"1": " "}, {}, "at least one truth", "truths.1"),
        ({"1": "Oath", "2": "oath"}, {}, "already a truth", "truths.2"),
        ({"1": "Oath"}, {"1": 9}, "1 to 8 links", "truths.1"),
        ({str(row): f"Truth {row}" for row in range(1, 10)}, {}, "at most 8 truths", "truths.9"),
    ],
)
def test_a_sheet_that_cannot_be_made_names_the_field(game, truths, links, reason, field):
    with pytest.raises(Refusal, match=reason) as refused:
        game.do("add_character", name="Birch", truths=truths, links=links)
    assert refused.value.field == field


def test_past_a_hundred_wounds_a_hit_is_refused(game):
    for _ in range(100):
        game.hit(1)
    with pytest.raises(Refusal, match="100 injuries and waiting hits"):
        game.hit(1)


@pytest.mark.parametrize("numbers", [{"links": 9}, {"links": 2, "strain": 3}])
def test_a_chain_has_bounds(numbers):
    assert "Oath cannot have" in bounds.fault(Chain(id=1, name="Oath", **numbers))


@pytest.mark.parametrize("dice", ["1 2", "1 2 3 6"])
def test_the_wrong_number_of_real_dice_is_refused(game, dice):
    game.gain("resistant", "fear")
    with pytest.raises(Refusal, match="takes 3 dice"):
        game.own("check", pool=2, peril="fear", dice=dice)


def test_with_the_spirit_realm_a_declared_death_is_a_true_death(game):
    game.do("set_switches", switches={"spirit_realm": True})
    game.gm("declare_death")
    assert game["Ash"].status == "true_death"
    game.gm("resurrect")
    assert game["Ash"].status == "conscious"
