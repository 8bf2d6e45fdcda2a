"""A Hell's Gate sheet is the result of its calls in the order made, whenever they arrive."""

from random import Random

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from combat.rules.hellsgate import late, trail
from combat.rules.hellsgate.sheets import Fighter, LateCall
from combat.rules.refusal import Refusal
from tests.support.field import TABLE
from tests.support.game import Game


class Field(Game):
    """One fighter with 20 HP and Armor 5, whose phone holds its calls until the signal returns."""

    def __init__(self):
        super().__init__("hellsgate")
        self.who, self.queue = self.add("Ash", Fighter(hp=20, hp_now=20, armor_rating=5)), []

    @property
    def sheet(self):
        return self["Ash"].sheet

    def marshal(self, text):
        self.wait(1)
        return self.do("call", targets=[self.who], text=text, keep=True)

    def phone(self, text):
        self.wait(1)
        self.queue.append((self.now, text))

    def debrief(self):
        self.wait(1)
        self.do("debrief")

    def signal(self):
        self.wait(5)
        while self.queue:
            made, text = self.queue.pop(0)
            self.do("call", self.player("Ash"), self.now - made, targets=[self.who], text=text)

    def dispute(self):
        return late.dispute(self.table.get, self["Ash"], self.turn.options)


@pytest.fixture
def field():
    return Field()


@pytest.mark.parametrize("row", TABLE, ids=lambda row: row.name)
def test_calls_count_in_the_order_made(field, row):
    for action, *details in row.steps:
        getattr(field, action)(*details)
    field.signal()
    assert bool(field.sheet.late) == row.asks
    if row.asks:
        field.do("late_calls", who=field.who, accept=True)
    field.wait(0)
    assert (field["Ash"].state, field.sheet.hp_now, field["Ash"].soul.deaths) == (row.state, row.hp, 0)


def _day(chance, who):
    """When each command is made, on which device, and what it is."""
    moment, calls = 0, ["basic", "basic", "pummel", "piercing stun", "rending", "heal", "heal", "revive"]
    for _ in range(chance.randint(2, 40)):
        moment += chance.choice([0.25, 1, 3, 9.5, 10, 12])
        text = chance.choice(
            [f"{chance.randint(0, 26)} {chance.choice(calls)}"] * 9 + ["Killing Blow", "Sleep"]
        )
        shouted = "call", {"targets": [who], "text": text, "keep": True}
        hand = chance.choice([{"hp_now": chance.randint(-5, 12)}, {"armor_rating": 9}, {"hp": 30}])
        others = [("debrief", {}), ("restore", {}), ("set_by_hand", {"who": who} | hand)]
        device = chance.choice(["phone", "phone", "healer", "desk"])
        yield (
            moment,
            device,
            *(chance.choice(others) if device == "desk" and chance.random() < 0.4 else shouted),
        )


def _delivered(day, delay):
    field, start, clear, arrivals = Field(), 1_000_000, {}, []
    for made, device, name, args in day:
        # One device's commands stay in order. Only calls wait for a ruling, so the rest are not held up.
        clear[device] = max(clear.get(device, 0), made + delay())
        arrivals.append((clear[device] if name == "call" else made, made, name, args))
    for arrives, made, name, args in sorted(arrivals, key=lambda arrival: arrival[:2]):
        field.wait(start + arrives - field.now)
        field.do(name, age=arrives - made, **args)
    if field.sheet.late:
        field.do("late_calls", who=field.who, accept=True)
    field.wait(60)
    return field.sheet.bare(), field["Ash"].status, field["Ash"].soul.deaths


@pytest.mark.parametrize("seed", range(4))
def test_any_delays_end_in_the_same_sheet_as_none(seed):
    chance, who = Random(seed), Field().who
    for _ in range(40):
        day = list(_day(chance, who))
        assert _delivered(day, lambda: chance.choice([0, 0, 0.5, 4, 15, 200])) == _delivered(
            day, lambda: 0
        ), day


def test_a_call_made_pointless_stays_in_the_log_and_one_that_was_may_count(field):
    field.phone("25 basic")
    assert "Revive 5 does nothing" in field.marshal("Revive 5").lines[0].text
    field.signal()
    assert "Revive 5 now counts after all" in field.receipt
    assert field.sheet.hp_now == 5
    field.phone("30 basic")
    field.phone("Killing Blow")
    field.marshal("Heal 3")
    field.signal()
    assert "Heal 3 now does nothing: only Revive reaches the Dead" in field.receipt


def test_the_marshal_sees_both_results_and_later_calls_wait_behind(field):
    field.phone("25 basic")
    field.debrief()
    field.signal()
    field.marshal("9 basic")
    assert field.dispute() == ("whom the debriefing took", "in True Death", "at 11 HP")
    with pytest.raises(Refusal, match="Look again"):
        field.do("late_calls", who=field.who, accept=False, seen=1)
    field.do("late_calls", who=field.who, accept=False, seen=2)
    assert (field.sheet.hp_now, field.sheet.late) == (11, ())


def test_calls_that_cancel_out_need_no_ruling(field):
    field.phone("25 basic")
    field.phone("Heal 10")
    field.debrief()
    field.signal()
    assert (field.sheet.hp_now, field.sheet.late) == (9, ())


def test_a_call_that_would_have_kept_someone_from_a_gate_waits(field):
    field.phone("25 basic")
    field.wait(1)
    field.do("open_gate", cleric=field.who, target=field.who)
    field.signal()
    assert field.dispute() == ("whether they could stand at a Gate", "at -1 HP, Dying", "at 20 HP")


def test_a_gods_reminder_keeps_its_place(field):
    field.do("make_pact", bound=[field.who], terms="A song", god="Garguth")
    bond = f"bond-{field.seq}"
    field.marshal("17 basic")
    field.phone("Heal 10")
    field.wait(1)
    field.do("remind", bond=bond, who=field.who, loss="hp", hp=10)
    field.signal()
    assert (field.sheet.hp_now, field.sheet.harm) == (3, 0)


def test_a_sheet_changed_from_outside_is_not_put_back_by_its_trail(field):
    field.marshal("9 basic")
    field.run(lambda turn: turn.update(field["Ash"], hp=40, hp_now=35))
    field.marshal("9 basic")
    assert field.sheet.health == (26, 40)


def test_calls_held_by_an_earlier_release_are_still_weighed_against_its_debriefing(field):
    def stored(turn):
        turn.put(trail.Debriefing(key="debriefing", at=field.now - 10))
        held = (LateCall("Heal 6", field.now - 20),)
        turn.add("Old", replace(field.sheet, hp_now=-1, departure="debriefing", late=held))

    field.run(stored)
    field.do("late_calls", who=field["Old"].key, accept=True)
    assert (field["Old"].status, field["Old"].sheet.hp_now, field["Old"].soul.deaths) == ("conscious", 5, 0)


def test_what_a_call_stores_is_small_and_a_trail_is_bounded_and_leaves_with_its_character(field):
    stored = [len(encode(field.marshal(("4 basic", "Heal 1")[n % 2]).changes)) for n in range(400)]
    assert max(stored) < 2000
    assert len(list(trail.pages(field.table.get, field.who))) == 1 + trail.MOST_LEAVES
    assert len(list(field.table.all(trail.Leaf))) == trail.MOST_LEAVES
    field.do("remove", who=field.who)
    assert not [*field.table.all(trail.Leaf), *field.table.all(trail.Trail)]


def test_a_whole_day_of_calls_takes_its_place_before_one_of_the_marshals(field):
    for n in range(300):
        field.phone(("9 basic", "Heal 9")[n % 2])
    field.marshal("15 basic")
    field.signal()
    assert field.sheet.hp_now == 5
