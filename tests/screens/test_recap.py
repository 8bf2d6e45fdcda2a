"""The recap and the memorial, read from their page."""

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from combat.history import entries
from combat.live import rooms
from combat.models import LogEntry
from combat.rules.registry import RULEBOOKS
from combat.rules.vitality import Vitality
from combat.screens.recap import chart, sessions
from combat.screens.recap.courses import Course, Point
from tests.support.mirror import parse

HOUR = 3600


class Recap:
    def __init__(self, person, session=""):
        self.page = parse(person.page(f"recap?session={session}"))
        # For each name: began, lowest, ended, taken, stopped.
        self.numbers = {
            row.th.contents[0].strip(): [int(cell.text) for cell in row("td")]
            for row in self.page.select("tbody tr")
        }
        self.sessions = [option["value"] for option in self.page("option")]
        self.fallen = [name.text for name in self.page.select("#memorial h3")]

    def under(self, heading):
        return self.page.find("h2", string=heading).parent.text


def hit(cast, name, amount, slots=0, **how):
    key = cast.named(name).key
    entry = cast.gm.do("hit", targets=[key], amount=amount, **how)
    if cast.named(name).sheet.waiting:
        cast.gm.do("answer", who=key, prompt=entry.seq, slots=slots)
    return entry.seq


def fall(cast, name, move, dice):
    cast.gm.do("mark", targets=[cast.named(name).key], track="hp", amount=12)
    hero = cast.named(name)
    return cast.gm.do("death_move", who=hero.key, prompt=hero.sheet.fell, move=move, dice=dice).seq


def hours_pass(hours):
    LogEntry.objects.update(at=F("at") - hours * HOUR)


def test_a_new_campaign_has_nothing_to_tell(cast):
    cast.gm.do("add_foe", name="Gate Ogre")
    assert "Nothing to tell yet" in cast.gm.page("recap")
    for session in ("7", "soon", "-1", "9" * 5000):
        assert cast.gm.get(f"recap?session={session}").status_code == 404
    assert cast.stranger.get(f"{cast.gm.home}recap").status_code == 403


def test_a_session_in_numbers_and_in_words(cast):
    hit(cast, "Mira", 15, slots=1, by=cast.named("Bog Troll").key)
    hit(cast, "Mira", 15, by=cast.named("Bog Troll").key)
    cast.gm.do("clear", targets=[cast.named("Mira").key], amount=2)
    hit(cast, "Brannoch", 1)
    cast.gm.do("hit", targets=[cast.named("Bog Troll").key], amount=20)
    fall(cast, "Fen", "avoid", "1")
    cast.gm.do("clear", targets=[cast.named("Fen").key])
    fall(cast, "Ysolde", "risk", "3 9")

    recap = Recap(cast.player)
    assert recap.numbers == {
        "Mira": [6, 1, 3, 5, 1],
        "Brannoch": [7, 6, 6, 1, 0],
        "Ysolde": [5, 0, 0, 5, 0],
        "Fen": [5, 0, 1, 5, 0],
    }
    calls = recap.under("Closest calls")
    assert calls.index("Fen was down to 0 of 6") < calls.index("Mira was down to 1 of 6")
    assert "From Bog Troll" in calls
    assert "Ysolde" not in calls
    assert "Brannoch" not in calls
    assert "Fen gains a scar" in recap.under("Scars")
    assert "Ysolde risks it all: Hope 3, Fear 9" in recap.under("Deaths")
    assert "Fen" not in recap.under("Deaths")
    assert recap.fallen == ["Ysolde"]
    assert len(recap.page.select("svg .line")) == 4
    assert len(recap.page.select("svg .died")) == 1


def test_what_is_undone_never_happened_until_it_is_redone(cast):
    hit(cast, "Mira", 1)
    undo = cast.gm.do("undo", seq=hit(cast, "Mira", 15))
    cast.gm.do("undo", seq=cast.gm.do("declare_death", who=cast.named("Fen").key).seq)
    recap = Recap(cast.gm)
    assert recap.numbers["Mira"] == [6, 5, 5, 1, 0]
    assert "Fen" not in recap.under("Deaths")
    assert recap.fallen == []
    cast.gm.do("undo", seq=undo.seq)
    assert Recap(cast.gm).numbers["Mira"] == [6, 2, 2, 4, 0]


def test_a_long_gap_starts_a_new_session_and_preparing_is_none(cast):
    hit(cast, "Mira", 8)
    hours_pass(5)
    hit(cast, "Mira", 1)
    mistake = hit(cast, "Mira", 1)
    hours_pass(7)
    cast.gm.do("add_foe", name="Gate Ogre")
    hours_pass(7)
    cast.gm.do("undo", seq=mistake)
    cast.gm.do("add_character", name="Odo")
    hit(cast, "Mira", 8, slots=1)

    tonight = Recap(cast.gm)
    assert len(tonight.sessions) == 2
    assert tonight.numbers["Mira"] == [3, 2, 2, 1, 1]
    assert tonight.numbers["Odo"] == [6, 6, 6, 0, 0]
    earlier = Recap(cast.gm, tonight.sessions[1])
    assert earlier.numbers["Mira"] == [6, 3, 3, 3, 0]
    assert "Odo" not in earlier.numbers


def test_a_very_long_session_is_told_in_parts(cast, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_ENTRIES", 3)
    for _ in range(5):
        hit(cast, "Mira", 1, direct=True)
    parts = [Recap(cast.gm, part).numbers["Mira"] for part in Recap(cast.gm).sessions]
    assert parts == [[4, 1, 1, 3, 0], [6, 4, 4, 2, 0]]


def test_the_memorial_keeps_the_departed_and_lets_the_resurrected_go(cast):
    fall(cast, "Fen", "risk", "2 11")
    cast.gm.do("remove", who=cast.named("Fen").key)
    cast.gm.do("remove", who=cast.named("Ysolde").key)
    cast.gm.do("declare_death", who=cast.named("Mira").key)
    cast.gm.do("defeat", who=cast.named("Bog Troll").key)
    cast.gm.do("clear_foes")
    assert Recap(cast.other).fallen == ["Mira", "Fen"]

    cast.gm.do("resurrect", who=cast.named("Mira").key)
    recap = Recap(cast.other)
    assert recap.fallen == ["Fen"]
    assert "Hope 2, Fear 11" in recap.under("The fallen")
    assert "Mira is resurrected" in recap.under("Deaths")


def test_with_sheets_closed_a_player_reads_only_of_their_own(cast):
    player = cast.player
    rooms.run(cast.campaign.id, "close", lambda turn: turn.put(replace(turn.options, open_sheets=False)))
    cast.gm.do("hit", targets=[hero.key for hero in cast.party], amount=40, direct=True)
    fall(cast, "Fen", "risk", "2 11")
    cast.gm.do("remove", who=cast.named("Fen").key)
    assert list(Recap(player).numbers) == ["Mira"]
    assert not [name for name in ("Fen", "Ysolde", "Brannoch") if name in player.page("recap")]
    assert Recap(cast.gm).fallen == ["Fen"]


def test_a_bond_is_told_to_all_and_its_terms_to_the_bound(cast):
    bound, onlooker = cast.player, cast.other
    cast.gm.do("make_pact", bound=[bound.key], terms="Ring the bell", god="The Tide")
    for reader in (cast.gm, bound):
        assert "Mira is Bound to The Tide: Ring the bell" in Recap(reader).under("Bonds")
    assert "Mira is Bound to The Tide." in Recap(onlooker).under("Bonds")


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_rulebook_has_a_recap_and_names_stay_text(cast_for, rulebook):
    cast = cast_for(rulebook)
    key, (left, _) = cast.player.key, cast.party[0].sheet.health
    cast.gm.do("rename", who=key, name="<i>Odo</i>")

    def dies(turn):
        hero = turn.get(key)
        turn.say(turn.write(hero, hero.sheet.killed()), "dies.", mood="death")

    rooms.run(cast.campaign.id, "dies", dies)
    for reader in (cast.gm, cast.player):
        recap = Recap(reader)
        assert recap.numbers["<i>Odo</i>"][0] == left
        assert recap.fallen[0] == "<i>Odo</i>"
        assert not recap.page("i")


def test_the_queries_do_not_grow_with_the_party_or_the_log(cast):
    def grow(heroes):
        for number in heroes:
            key = cast.gm.do("add_character", name=f"Hero {number}").changed[0]
            cast.gm.do(entries.UNDO, seq=cast.gm.do("hit", targets=[key], amount=1).seq)
            cast.gm.do("declare_death", who=key)
        cast.gm.do("remove", who=key)
        with CaptureQueriesContext(connection) as queries:
            assert len(Recap(cast.gm).fallen) == heroes.stop
        return len(queries)

    assert grow(range(2)) == grow(range(2, 20))


def test_a_lane_stays_small_and_keeps_its_lowest_point_even_below_zero():
    points = [Point(seq, seq, 10 - seq % 2, 10, Vitality.STANDING) for seq in range(9000)]
    points[4000] = Point(4000, 4000, -10, 10, Vitality.CRITICAL)
    lane = chart.lane(Course(None, points), sessions.Session(0, 8999, 0, 8999))
    assert lane.line.count("H") <= chart.WIDTH
    assert lane.line.count(f"V{chart.HEIGHT}") == 1
    assert [mark.y for mark in lane.marks] == [chart.HEIGHT]


def test_a_close_call_is_blamed_on_the_heaviest_of_the_hits_that_one_answer_lands(cast):
    mira = cast.player
    light = cast.gm.do("hit", targets=[mira.key], amount=2)
    cast.gm.do("hit", targets=[mira.key], amount=20, direct=True)
    mira.do("answer", who=mira.key, prompt=light.seq, slots=1)
    calls = Recap(cast.gm).under("Closest calls")
    assert "Mira was down to 3 of 6" in calls
    assert "20" in calls


def test_a_scar_that_is_named_is_told_once_by_its_name(cast):
    fall(cast, "Fen", "avoid", "1")
    for description in ("A limp", "A bad limp"):
        cast.gm.do("describe_scar", who=cast.named("Fen").key, scar=2, description=description)
    scars = Recap(cast.gm).under("Scars")
    assert scars.count("Fen") == 1
    assert "Fen gains a scar: A bad limp." in scars


def test_in_chains_taken_is_health_lost_and_the_last_truth_breaking_is_a_fall(cast_for):
    cast = cast_for("chains")
    hero = cast.party[0]
    for truth in hero.sheet.unbroken:
        dealt = cast.gm.do("hit", targets=[hero.key], amount=12, type="salt")
        if cast.party[0].sheet.waiting:
            cast.gm.do("answer", who=hero.key, prompt=dealt.seq, truth=truth.id)
    cast.gm.do("add_injury", who=hero.key, name="Gash", links=3)
    recap, began = Recap(cast.gm), hero.sheet.health[0]
    assert recap.numbers[hero.name] == [began, 0, 0, began, 0]
    assert len(recap.page.select(".chart circle")) == 1


def test_switching_on_the_spirit_realm_tells_no_old_death_again(cast):
    fall(cast, "Fen", "risk", "2 11")
    hours_pass(48)
    stone = Recap(cast.gm).under("The fallen")
    cast.gm.do("set_switches", switches={"spirit_realm": True})
    hit(cast, "Mira", 1)
    recap = Recap(cast.gm)
    assert "Fen" not in recap.under("Deaths")
    assert recap.under("The fallen") == stone.replace("Dead", "True Death")
    cast.gm.do("advance_days", days=30)
    recap = Recap(cast.gm)
    assert "Fen is Permanently Dead" in recap.under("Deaths")
    assert recap.under("The fallen") == stone.replace("Dead", "Permanently Dead")


def test_an_undone_death_leaves_no_stone(cast):
    joined = cast.gm.do("add_character", name="Odo")
    cast.gm.do("undo", seq=joined.seq, through=cast.gm.do("declare_death", who=joined.changed[0]).seq)
    fen = cast.named("Fen").key
    died = cast.gm.do("declare_death", who=fen)
    cast.gm.do("remove", who=fen)
    assert Recap(cast.gm).fallen == ["Fen"]
    cast.gm.do("undo", seq=died.seq, only=True)
    assert Recap(cast.gm).fallen == []


def test_a_hit_that_alone_is_undone_is_taken_out_of_the_hits_after_it(cast):
    mistake = hit(cast, "Mira", 20, direct=True)
    hit(cast, "Mira", 8, direct=True)
    cast.gm.do("undo", seq=mistake, only=True)
    recap = Recap(cast.gm)
    assert recap.numbers["Mira"] == [6, 4, 4, 2, 0]
    assert "Mira" not in recap.under("Closest calls")


def test_the_players_version_holds_no_secret_and_its_file_no_address(cast):
    lurker = cast.gm.do("add_foe", name="Pale Lurker", hidden=True).changed[0]
    hit(cast, "Mira", 20, direct=True, by=lurker)
    cast.gm.do("make_pact", bound=[cast.named("Mira").key], terms="Ring the bell", god="The Tide")
    secrets = ["Pale Lurker", "Ring the bell"]
    assert all(secret in cast.gm.page("recap") for secret in secrets)
    file = cast.gm.get("recap.html")
    assert file["Content-Disposition"].startswith('attachment; filename="the-drowned-bell-recap-')
    for page in (cast.gm.page("recap?players"), file.text):
        assert "Mira was down to 3 of 6" in parse(page).text
        assert "Mira is Bound to The Tide." in parse(page).text
        assert not [secret for secret in secrets if secret in page]
    assert not [text for text in (cast.gm.seat.id, "href=", "src=", "/static/") if text in file.text]


def test_with_sheets_closed_the_players_version_names_nobody(cast_for):
    cast = cast_for("hellsgate")
    cast.gm.do("call", targets=[cast.party[0].key], text="99 basic")
    assert cast.party[0].name in cast.gm.page("recap")
    assert cast.party[0].name not in cast.gm.page("recap.html")
