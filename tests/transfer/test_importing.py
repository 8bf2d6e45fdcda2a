"""The review, the agreement and the undo, in any rulebook."""

import dataclasses

import pytest

from combat.history import store
from combat.live import rooms
from combat.rules.registry import RULEBOOKS
from tests.support.importing import Box, imported, in_library
from tests.support.samples import FIXTURES, FOES, delimited, grid, saved, workbook
from transfer.importing import review, storing
from transfer.reading import MAX_BYTES

PARTY = "Name,Player,Level,HP\nmira,Zoë,3,8\nMaëlle,Søren,2,5\n"


def last(cast):
    return store.last_seq(cast.campaign.id)


def test_a_review_stores_nothing(cast):
    before = last(cast), cast.table.records
    box = Box(cast.gm, FOES)
    assert box.page.h2.get_text() == "3 foes to import"
    assert box.rows("new-foe")[0].startswith("Kiln Warden Tier 2 Solo · HP 9 · Stress 4 · Thresholds 11/21")
    assert (last(cast), cast.table.records) == before


def test_agreeing_twice_is_one_entry_and_one_undo_takes_it_back(cast):
    before, seq = cast.table.records, last(cast)
    box = Box(cast.gm, f"{FOES}Bog Troll,1,Solo,9,3/6,2,1\n{PARTY}")
    assert [row.split(" ")[0] for row in box.rows("replacing")] == ["Bog", "mira"]
    assert box.agree() == box.agree() == "Imported 2 characters and 4 foes, replacing 2."
    assert last(cast) == seq + 1
    assert in_library(cast, "bestiary", "Bog Troll").sheet.hp == 2
    cast.gm.do("undo", seq=seq + 1)
    assert cast.table.records == before


def test_a_replaced_character_keeps_their_player_and_their_wounds(cast):
    player, screens = cast.player, [cast.player.watch(), cast.gm.watch()]
    cast.gm.do("set_by_hand", who=player.key, hp_marked=2)
    cast.gm.do("set_notes", who=player.key, notes="Owes the ferryman.")
    for _ in range(2):
        imported(cast, PARTY + FOES)
    mira = cast.table.get(player.key)
    assert (mira.sheet.level, mira.sheet.health, mira.sheet.armor.name) == (3, (6, 8), "Riding jack")
    assert mira.notes == "Owes the ferryman.\nPlayed by Zoë"
    assert "6 of 8 left" in player.page()
    for screen in screens:
        screen.assert_current()
    assert not any(secret in "".join(screens[0].received) for secret in ("Kiln", "Zoë", "Imported"))


def test_a_hit_that_lands_while_the_file_is_read_is_kept(cast):
    order = review.Order(cast.book.key, review.holdings(cast.book, cast.table))
    step = storing.step_for(cast.book, review.review(order, PARTY.encode()), order)
    cast.gm.do("hit", targets=[cast.named("Mira").key], amount=9)
    rooms.run(cast.campaign.id, "import", step)
    mira = cast.named("Mira").sheet
    assert (mira.hp, [hit.damage for hit in mira.waiting]) == (8, [9])


def test_each_row_that_cannot_be_used_is_listed_with_why(cast):
    rows = [
        "Name,Level,HP,Hope",
        "Pip,1,13",
        "Odo,1,5",
        "",
        "ODO,2,5",
        f"{'n' * 61},1,5",
        "Una,x,5",
        "Ede,11,5",
    ]
    box = Box(cast.gm, "\n".join(rows))
    assert box.rows("rejected") == [
        "Row 2: Pip HP must be a whole number from 1 to 12.",
        "Row 5: ODO Row 3 has the same name. Rename one of them.",
        f"Row 6: {'n' * 60} Name must be text of 1 to 60 characters.",
        "Row 7: Una Level is “x”. Write one whole number of up to four digits, such as 8.",
        "Row 8: Ede Level must be a whole number from 1 to 10.",
    ]
    assert box.agree() == "Imported 1 character."


def test_rows_past_a_full_campaign_are_listed(cast):
    room = 500 - len([*cast.table.characters])
    box = Box(cast.gm, "Name,Level\n" + "".join(f"Guest {n},2\n" for n in range(room + 1)) + "Mira,2")
    (rejected,) = box.rows("rejected")
    assert rejected.startswith(f"Row {room + 2}: Guest {room} A campaign holds at most 500")
    box.agree()
    assert (len([*cast.table.characters]), cast.named("Mira").sheet.level) == (500, 2)


def test_unknown_columns_can_be_matched_and_the_kind_chosen(cast):
    text = "Nom;PV;Stress\nGrue;7;2\n"
    box = Box(cast.gm, text)
    assert not box.page.select("[name=agree]")
    assert [field["name"] for field in box.page.select("#columns > div select")] == [
        "column:Nom",
        "column:PV",
    ]
    box = imported(cast, text, columns={"Nom": "name", "PV": "hp", "Stress": "-"}, kind="foe")
    assert [option["value"] for option in box.page.select("option[selected]")] == ["name", "hp", "-"]
    sheet = in_library(cast, "bestiary", "Grue").sheet
    assert (sheet.hp, sheet.stress) == (7, 3)


def test_every_format_gives_the_same_foes(cast):
    messy = [["Bêtes de l’hiver"], [], [h.upper() for h in grid(FOES)[0]], [], *grid(FOES)[1:]]
    files = [
        (FIXTURES / "foes.json").read_bytes(),
        delimited(messy, ";").encode("cp1252"),
        delimited(messy, "\t").encode("utf-16"),
        saved(workbook(Foes=messy)),
    ]
    imported(cast, FOES)
    clean = cast.table.records
    for data in files:
        assert len(imported(cast, data).rows("replacing")) == 3
        assert cast.table.records == clean


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b" ", "empty"),
        (b'{\n  "app": "scathe", "format": 1, "kind": "campaign"}', "restored on the host’s page"),
        (b"%PDF-1.7", "PDF is damaged"),
        (b"x" * (MAX_BYTES + 1), "larger than 10 MB"),
        (b"Name,HP\n" + b"Pip,4\n" * 5001, "more than 5,000 rows"),
    ],
    ids=["empty", "export", "pdf", "bytes", "rows"],
)
def test_a_file_that_cannot_be_read_says_why(cast, data, why):
    assert why in Box(cast.gm, data).refusal


def test_a_choice_of_field_that_does_not_exist_is_refused(cast):
    assert "“wingspan”" in Box(cast.gm, FOES, columns={"HP": "wingspan"}).refusal


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.parametrize("rulebook", ["thresholds", "pressure", "chains", "hellsgate"])
def test_a_campaigns_own_roster_changes_nothing(cast_for, rulebook):
    cast = cast_for(rulebook)
    cast.gm.do("rename", who=cast.party[0].key, name="=Ada")
    before = cast.table.records
    box = imported(cast, b"".join(cast.gm.get("export/roster.csv")))
    assert len(box.rows("replacing")) == len(cast.party)
    assert cast.table.records == before


def test_text_stays_text(cast):
    box = Box(cast.gm, "Name,HP,Level,<i>Tent</i>\n<b>Pip</b>,4,1,<u>x</u>\n<s>Odo</s>,99,1\n")
    assert box.rows("new-character")[0].startswith("<b>Pip</b>")
    assert not box.page.select("i, u, s")


def test_only_the_gm_imports(cast):
    assert cast.player.get("import").status_code == Box(cast.player, FOES).response.status_code == 403
    assert cast.stranger.get(f"{cast.gm.home}import").status_code == 403
    assert 'href="import"' in cast.gm.page("panel/menu")
    assert 'href="import"' not in cast.player.page("panel/menu")


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_the_example_in_the_empty_box_imports(cast_for, rulebook):
    cast = cast_for(rulebook)
    example = cast.gm.page("import").partition('placeholder="')[2].partition('"')[0]
    assert Box(cast.gm, example).agree().startswith("Imported 1 ")


def test_a_rulebook_without_a_mapping_says_so(cast_for, monkeypatch):
    fifth = dataclasses.replace(RULEBOOKS["pressure"], key="fifth", title="Fifth")
    monkeypatch.setitem(RULEBOOKS, "fifth", fifth)
    cast = cast_for("fifth")
    assert "Fifth campaigns cannot import files" in cast.gm.page("import")
    assert "Fifth campaigns cannot import files" in Box(cast.gm, FOES).refusal
