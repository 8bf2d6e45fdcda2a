"""Undoing one entry from under later ones, and what an undo's receipt says to whom."""

import pytest

from combat.live import rooms
from combat.rules.library import SavedFoe, save_all
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from tests.support.mirror import parse

PLAIN_HIT = "hit", {"amount": 1}
HITS = {
    "hellsgate": ("call", {"text": "3 piercing"}),
    "pressure": ("hit", {"amount": 9, "direct": True}),
    "thresholds": ("hit", {"amount": 1, "direct": True}),
}


def hurt(cast, *keys):
    """A light hit, answered wherever a rulebook asks."""
    name, how = HITS.get(cast.book.key, PLAIN_HIT)
    dealt = cast.gm.do(name, targets=list(keys), **how)
    for key in keys:
        if (sheet := cast.table.get(key).sheet).prompt == "truth":
            truth = max(sheet.truths, key=lambda truth: truth.links)
            cast.gm.do("answer", who=key, prompt=dealt.seq, truth=truth.id)
    return dealt


def lost(cast, count=3):
    return [total - left for left, total in (hero.sheet.health for hero in cast.party[:count])]


def said(entry):
    return " ".join(f"{line.name} {line.text}".strip() for line in entry.lines)


def log_of(person):
    return parse(person.page("log")).text


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_only_this_one_gives_back_what_it_took_and_leaves_the_rest(cast_for, rulebook):
    right, cast = cast_for(rulebook), cast_for(rulebook)
    keys, watchers = [hero.key for hero in cast.party[:3]], [cast.gm.watch(), cast.player.watch()]
    hurt(right, *keys)
    mistake = hurt(cast, keys[0])
    hurt(cast, *keys)
    wrong = lost(cast)
    assert wrong != lost(right)
    assert "Only this one" in cast.gm.page(f"undo/{mistake.seq}")

    undo = cast.gm.do("undo", seq=mistake.seq, only=True)
    assert lost(cast) == lost(right)
    assert cast.party[0].name in said(undo)
    cast.gm.do("undo", seq=undo.seq)
    assert lost(cast) == wrong
    for watcher in watchers:
        watcher.assert_current()


def test_it_is_refused_where_a_later_fall_depends_on_it(cast):
    mira = cast.party[0].key
    renamed = cast.gm.do("rename", who=mira, name="Myra")
    first = cast.gm.do("mark", targets=[mira], track="hp", amount=3)
    cast.gm.do("mark", targets=[mira], track="hp", amount=3)
    with pytest.raises(Refusal, match="Myra fell later, and that fall depends on this"):
        cast.gm.do("undo", seq=first.seq, only=True)
    cast.gm.do("undo", seq=renamed.seq, only=True)
    assert cast.named("Mira").status == "death_move"


def test_it_is_refused_where_a_later_change_needs_what_it_made(cast):
    added = cast.gm.do("add_foe", name="Gate Ogre")
    cast.gm.do("hit", targets=added.changed, amount=1)
    with pytest.raises(Refusal, match="A later change depends on this: Gate Ogre"):
        cast.gm.do("undo", seq=added.seq, only=True)
    mira = cast.player
    first = cast.gm.do("hit", targets=[mira.key], amount=2)
    second = cast.gm.do("hit", targets=[mira.key], amount=8, direct=True)
    mira.do("answer", who=mira.key, prompt=first.seq, slots=1)
    with pytest.raises(Refusal, match="was settled by a later change"):
        cast.gm.do("undo", seq=second.seq, only=True)


def test_taking_back_only_a_healing_can_fell_someone(cast):
    mira = cast.party[0].key
    cast.gm.do("mark", targets=[mira], track="hp", amount=4)
    healed = cast.gm.do("clear", targets=[mira], amount=3)
    cast.gm.do("mark", targets=[mira], track="hp", amount=4)
    assert "marks their last Hit Point" in said(cast.gm.do("undo", seq=healed.seq, only=True))
    assert (cast.party[0].sheet.hp_marked, cast.party[0].status) == (6, "death_move")


def test_a_waiting_hit_goes_and_the_next_still_waits(cast):
    mira = cast.player
    first, second = (cast.gm.do("hit", targets=[mira.key], amount=amount) for amount in (15, 8))
    cast.gm.do("undo", seq=first.seq, only=True)
    assert [hit.seq for hit in cast.party[0].sheet.waiting] == [second.seq]


def test_in_pressure_the_highest_wound_is_that_of_the_hits_that_stand(cast_for):
    cast = cast_for("pressure")
    key, (minor, _, severe) = cast.party[0].key, cast.party[0].sheet.thresholds
    mistake = cast.gm.do("hit", targets=[key], amount=severe, direct=True)
    cast.gm.do("hit", targets=[key], amount=minor, direct=True)
    assert cast.party[0].sheet.highest_wound == "severe"
    cast.gm.do("undo", seq=mistake.seq, only=True)
    assert (cast.party[0].sheet.highest_wound, cast.party[0].sheet.hp_marked) == ("minor", 1)


def test_the_other_choice_lists_everything_that_would_change(cast):
    mira, troll = cast.party[0].key, cast.named("Bog Troll").key
    first = cast.gm.do("stress", targets=[mira])
    for _ in range(4):
        cast.gm.do("hope", who=mira, change=1)
    cast.gm.do("hit", targets=[mira, troll], amount=8, direct=True)
    alone, together = (part.text for part in parse(cast.gm.page(f"undo/{first.seq}"))("section"))
    assert "Mira has that undone: Stress marked 1 → 0." in alone
    assert "5 later changes would go too" in together
    assert "HP marked 2 → 0, Stress marked 1 → 0, Hope 6 → 2" in together
    assert "Bog Troll has that undone: HP marked " in together
    assert "cannot be undone" in cast.gm.page(f"undo/{10**30}")


def test_undo_and_redo_say_what_changed(cast):
    mira = cast.party[0].key
    told = {
        "Mira has that undone: loses Restrained.": ("condition", {"who": mira, "name": "Restrained"}),
        "Mira has that undone: name Myra → Mira.": ("rename", {"who": mira, "name": "Myra"}),
        "Mira is back at the table: that is undone.": ("remove", {"who": mira}),
        "Undone: Massive damage on → off.": ("set_switches", {"switches": {"massive_damage": True}}),
        "Undone: Fear 5 → 4.": ("fear", {"change": 1}),
        "Undone: The flood is gone.": ("countdown", {"name": "The flood", "start": 4}),
    }
    for expected, (name, args) in told.items():
        assert said(cast.gm.do("undo", seq=cast.gm.do(name, **args).seq)) == expected
    assert "worn none → " in said(cast.gm.do("undo", seq=cast.gm.do("wear", who=mira).seq))
    undo = cast.gm.do("undo", seq=cast.gm.do("mark", targets=[mira], track="hp", amount=6).seq)
    assert said(undo) == "Mira has that undone: Death Move → Conscious, HP marked 6 → 0."
    redo = cast.gm.do("undo", seq=undo.seq)
    assert said(redo) == "Mira has that redone: Conscious → Death Move, is asked again, HP marked 0 → 6."
    assert parse(cast.gm.page("log")).button.text == "Undo"


def test_the_undo_of_a_large_import_is_told_in_one_line(cast):
    sheet = cast.named("Bog Troll").sheet
    foes = [SavedFoe(key="", name=f"Rat {number}", sheet=sheet) for number in range(300)]
    brought = rooms.run(cast.campaign.id, "import", lambda turn: save_all(turn, foes))
    assert said(cast.gm.do("undo", seq=brought.seq)).endswith("Rat 6, Rat 7 and 292 more are gone.")


def test_an_undo_tells_players_no_secret(cast):
    mira, troll = cast.player, cast.named("Bog Troll").key
    lurker = cast.gm.do("add_foe", name="Pale Lurker", hidden=True).changed[0]
    for name, args in [
        ("set_notes", {"who": mira.key, "notes": "Cursed"}),
        ("hit", {"targets": [troll, lurker], "amount": 9}),
        ("hit", {"targets": [mira.key], "amount": 9, "by": lurker}),
        ("countdown", {"name": "Cursed bell", "start": 4, "secret": True}),
        ("save_foe", {"who": lurker}),
        ("remove", {"who": lurker}),
    ]:
        undo = cast.gm.do("undo", seq=cast.gm.do(name, **args).seq)
        cast.gm.do("undo", seq=cast.gm.do("undo", seq=undo.seq).seq)
    seen = log_of(mira)
    assert "Bog Troll is less hurt" in seen
    assert not [
        secret for secret in ("Lurker", "Cursed", "notes", "HP marked", "character-") if secret in seen
    ]


def test_a_new_player_cannot_undo_their_own_character(cast):
    newcomer = cast.join()
    made = newcomer.do("add_character", name="Odo")
    assert not parse(newcomer.page("log"))("button", string="Undo")
    with pytest.raises(Refusal, match="Only the GM"):
        newcomer.do("undo", seq=made.seq)
    assert "Odo leaves the table" in said(cast.gm.do("undo", seq=made.seq))


def test_no_number_tells_of_a_hidden_twin(cast):
    def witches():
        return {c.name: c.hidden for c in cast.table.characters if c.name.startswith("Fen Witch")}

    cast.gm.do("add_foe", name="Fen Witch", hidden=True)
    cast.gm.do("add_foe", name="Fen Witch")
    assert witches() == {"Fen Witch": False, "Fen Witch 2": True}
    cast.gm.do("add_foe", name="Fen Witch", hidden=True)
    cast.gm.do("hide", who=cast.named("Fen Witch 3").key, hidden=False)
    assert witches() == {"Fen Witch": False, "Fen Witch 2": False, "Fen Witch 3": True}
    assert "Fen Witch 3" not in log_of(cast.player)


@pytest.mark.parametrize("again", ["undo", "hide"])
@pytest.mark.parametrize("away", ["clear_foes", "remove", "undo"])
def test_a_foe_that_leaves_hidden_does_not_come_back_into_the_players_log(cast, again, away):
    watcher = cast.player.watch()
    added = cast.gm.do("add_foe", name="Pale Lurker", hidden=True)
    key = added.changed[0]
    revealed = cast.gm.do("hide", who=key, hidden=False)
    assert "Pale Lurker appears" in log_of(cast.player)
    last = cast.gm.do(again, **{"undo": {"seq": revealed.seq}, "hide": {"who": key}}[again])
    ways = {"clear_foes": {"standing": True}, "remove": {"who": key}, "undo": {"seq": added.seq}}
    cast.gm.do(away, **ways[away] | ({"through": last.seq} if away == "undo" else {}))
    assert "Lurker" not in log_of(cast.player)
    watcher.assert_current()


def test_a_weapon_is_not_mistaken_for_one_that_was_dropped(cast):
    who, do = cast.party[0].key, cast.gm.do

    def names():
        return [weapon.name for weapon in cast.table.get(who).sheet.weapons[2:]]

    added = do("add_weapon", who=who, weapon={"name": "Axe"})
    dropped = do("drop_weapon", who=who, id=cast.table.get(who).sheet.weapons[-1].id)
    do("add_weapon", who=who, weapon={"name": "Pike"})
    do("undo", seq=dropped.seq, only=True)
    assert names() == ["Axe", "Pike"]
    do("undo", seq=added.seq, only=True)
    assert names() == ["Pike"]


def test_one_place_is_never_mixed_with_the_next(cast):
    ended = cast.gm.do("end_scene")
    entered = cast.gm.do("set_place", name="Crypt")
    cast.gm.do("add_feature", who="place", feature={"name": "Fog"})
    crypt = cast.table.get("place")
    with pytest.raises(Refusal, match="later change to Crypt depends"):
        cast.gm.do("undo", seq=entered.seq, only=True)
    cast.gm.do("undo", seq=ended.seq, only=True)
    assert cast.named("Bog Troll").standing
    assert cast.table.get("place") == crypt


def test_an_undo_with_nothing_left_to_give_back_says_so(cast):
    gained = cast.gm.do("fear", change=3)
    cast.gm.do("fear", change=-cast.table.get("fear").held)
    assert "changes nothing now" in said(cast.gm.do("undo", seq=gained.seq, only=True))


def test_undoing_an_earlier_rest_does_not_call_off_this_one(cast):
    first = cast.gm.do("rest", kind="short")
    cast.gm.do("finish_rest")
    with pytest.raises(Refusal, match="later change to the rest depends"):
        cast.gm.do("undo", seq=first.seq, only=True)
    cast.gm.do("rest", kind="short")
    cast.gm.do("undo", seq=first.seq, only=True)
    assert cast.table.get("rest").underway == "short"
