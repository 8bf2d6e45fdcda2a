"""Undo from the screens: the GM's two ways, an answer asked again, and a campaign that is past a limit."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, card, choose, live, tap


def undo(gm, words):
    button(gm.locator("#log li").filter(has_text=words).last, "Undo").click()


def mistake_then_group_hit(screens):
    gm = screens.desk()
    keys = screens.gm.keys()
    with screens.gm.connect() as wire:
        wire.do("hit", targets=[keys["Mira"]], amount=19, direct=True)
        wire.do("hit", targets=[keys[name] for name in ("Mira", "Fen", "Bog Troll")], amount=1, direct=True)
    expect(card(gm, "Mira")).to_contain_text("2 of 6 left")
    undo(gm, "19")
    return gm


def test_only_this_one_leaves_the_later_hit(screens):
    gm = mistake_then_group_hit(screens)
    expect(gm.locator("#panel")).to_contain_text("HP marked 4 → 1")
    tap(gm, "Only this one")
    expect(card(gm, "Mira")).to_contain_text("5 of 6 left")
    expect(gm.locator("#panel")).to_be_hidden()
    expect(gm.locator("#log li").first).to_contain_text("Mira has that undone: HP marked 4 → 1")
    expect(gm.locator("#log .undone")).to_have_count(1)
    tap(gm, "Redo")
    expect(gm.locator("#log li").first).to_contain_text("Mira has that redone: HP marked 1 → 4")


def test_the_other_way_lists_all_that_would_change_and_keeps_up_with_the_table(screens):
    gm = mistake_then_group_hit(screens)
    together = gm.get_by_role("region", name="Go back to before it")
    expect(together).to_contain_text("Bog Troll has that undone: HP marked")
    with screens.gm.connect() as wire:
        wire.do("mark", targets=[screens.gm.keys()["Mira"]], track="hp", amount=2)
    expect(together).to_contain_text("2 later changes would go too")
    expect(gm.locator("#panel")).to_contain_text("Mira fell later, and that fall depends on this")
    expect(button(gm, "Only this one")).to_have_count(0)
    tap(gm, "Undo those as well")
    expect(card(gm, "Mira")).to_contain_text("6 of 6 left")


def test_undoing_one_answer_to_a_group_hit_asks_that_player_again(screens):
    gm, mira = screens.desk(), screens.phone("Mira")
    keys = screens.gm.keys()
    with screens.gm.connect() as wire:
        wire.do("hit", targets=[keys["Mira"], keys["Fen"]], amount=15)
    prompt = mira.locator(".prompt")
    choose(prompt, "Armor")
    expect(prompt).to_have_count(0)
    button(gm.locator("#log li").first, "Undo").click()
    expect(prompt).to_be_visible()
    expect(card(gm, "Fen")).to_contain_text("15")
    expect(gm.locator("#log .undone")).to_have_count(1)


def test_a_campaign_too_large_to_connect_to_is_cut_to_fit_from_its_page(screens, server):
    device = server.sample()
    seat = device.home.split("/")[2]
    with (
        closing(sqlite3.connect(server.folder / "data" / "scathe.sqlite3", timeout=20)) as database,
        database,
    ):
        (old,) = database.execute("SELECT campaign_id FROM campaigns_seat WHERE id = ?", [seat]).fetchone()
        mira = "campaign_id = ? AND name = 'Mira'"
        key, state = database.execute(
            f"SELECT key, state FROM campaigns_character WHERE {mira}", [old]
        ).fetchone()
        record = json.loads(state)
        record["sheet"]["conditions"] = [f"{number} {'x' * 99_000}" for number in range(40)]
        state = json.dumps(record)
        # As another process of an earlier release would have written it.
        entry = json.dumps({"seq": 2, "command": "old", "name": "old", "at": 1, "changed": [key]})
        database.execute(f"UPDATE campaigns_character SET state = ? WHERE {mira}", [state, old])
        database.execute("UPDATE campaigns_campaign SET format = 1 WHERE id = ?", [old])
        database.execute(
            "INSERT INTO combat_version (campaign_id, key, seq, state) VALUES (?, ?, 2, ?)", [old, key, state]
        )
        columns = "campaign_id, seq, command, name, seat, at, moment, data"
        database.execute(
            f"INSERT INTO combat_logentry ({columns}) VALUES (?, 2, 'old', 'old', '', 1, 0, ?)", [old, entry]
        )
    gm = screens.open(device.link("k"))
    expect(gm.locator("#over-limits")).to_contain_text("Mira cannot have more than 12 conditions")
    tap(gm, "Cut to fit")
    expect(gm.locator("#over-limits")).to_have_count(0)
    expect(live(gm).locator("#log")).to_contain_text("Cut to fit")


@pytest.mark.parametrize(
    ("rulebook", "name", "keys", "words"),
    [
        ("pressure", "Bog Troll", ("9", "Send"), "marks"),
        ("chains", "Odile", ("3", "Send"), "3 crush"),
        ("hellsgate", "Tamsin", ("9", "Send"), "loses 9 HP"),
    ],
)
def test_a_hit_is_undone_and_redone_in_every_rulebook(screens, rulebook, name, keys, words):
    gm = screens.desk(rulebook)
    before = card(gm, name).text_content()
    tap(gm, name, *keys)
    expect(gm.locator("#log li").first).to_contain_text(words)
    expect(card(gm, name)).not_to_have_text(before)
    after = card(gm, name).text_content()
    button(gm.locator("#log li").first, "Undo").dblclick()
    expect(card(gm, name)).to_have_text(before)
    expect(gm.locator("#log .undone")).to_have_count(1)
    tap(gm, "Redo")
    expect(card(gm, name)).to_have_text(after)
