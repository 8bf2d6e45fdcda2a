"""The same rows read the same, however they were saved."""

import datetime
import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.samples import (
    FIXTURES,
    FOES,
    ROSTER,
    delimited,
    from_json,
    grid,
    only,
    paste,
    saved,
    workbook,
)
from transfer.reading import Kind, Reading, Unreadable, read

FOES_JSON = json.loads((FIXTURES / "foes.json").read_bytes())
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


@seeded
@given(
    clean=st.sampled_from([ROSTER, FOES]),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    above=st.sampled_from([[], [["Spring, year 3; all of us"], []], [["[Draft] Characters", "", ""]]]),
    case=st.sampled_from([str, str.upper, str.lower]),
    point=st.sampled_from(["", ".0", ",00"]),
    order=st.randoms(use_true_random=False),
)
def test_untidy_tables_read_like_clean_ones(clean, separator, encoding, line_end, above, case, point, order):
    headings, *rows = grid(clean)
    rows = [[cell + point if cell.isdigit() and cell != "0" else cell for cell in row] for row in rows]
    places = order.sample(range(len(headings)), len(headings))
    table = [[row[at] for at in places] for row in [list(map(case, headings)), *rows]]
    text = delimited([*above, *table[:2], [], [""] * 3, *table[2:]], separator).replace("\r\n", line_end)
    reading = read(text.encode(encoding))
    assert (reading.items, reading.rejected) == (paste(clean).items, ())


@seeded
@given(name=st.text("éèëçñöüßøåÉÖæœ’", min_size=1, max_size=3), encoding=st.sampled_from(["utf-8", "cp1252"]))
def test_accents_survive_in_a_tiny_file(name, encoding):
    assert only(read(f"Name;HP\nRa{name}l;8".encode(encoding))).name == f"Ra{name}l"


def test_a_row_of_words_is_not_taken_for_headings():
    assert only(paste("Name,Type,Undead,Truths\nAsh,Character,Undead,Oath 4")).undead


def test_two_tables_in_one_paste():
    assert len(paste(f"Name,HP\nPip,8\n{FOES}").items) == 4
    assert paste(f"{ROSTER}\n{FOES}").items == paste(ROSTER).items + paste(FOES).items


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(FOES_JSON),
        json.dumps({"name": "My bestiary", "version": 2, "adversaries": FOES_JSON}),
        json.dumps({"meta": {"page": 1}, "data": {"results": FOES_JSON}}),
        json.dumps({f"id{at}": foe for at, foe in enumerate(FOES_JSON)}),
        "\n".join(map(json.dumps, FOES_JSON)),
        f"```json\n{json.dumps(FOES_JSON)}\n```\n",
    ],
    ids=["list", "wrapped", "wrapped twice", "keyed", "lines", "fenced"],
)
def test_json_agrees_with_csv(text):
    reading = paste(text)
    assert (reading.items, reading.rejected) == (paste(FOES).items, ())


def test_a_single_object():
    assert [only(from_json(foe)) for foe in FOES_JSON] == list(paste(FOES).items)


def test_items_printed_as_json_read_back_the_same():
    worn = "Name,Level,Armor,Base Thresholds,Armor Score,Armor Features,Truths\n"
    worn += "Pip,3,Eelskin,4/12,2,Slick,Oath 4"
    items = paste(ROSTER).items + paste(FOES).items + paste(worn).items
    assert read(msgspec.json.encode(items)).items == items


def test_a_workbook_of_several_sheets():
    book = workbook(
        About=[["Ask before editing"]],
        Roster=[["Spring"], [], *grid(ROSTER)],
        Foes=grid(FOES),
        Old=grid(ROSTER),
    )
    book["Old"].sheet_state = "hidden"
    reading = read(saved(book))
    assert reading.items == paste(ROSTER).items + paste(FOES).items
    assert sorted(note.split()[2] for note in reading.notes) == ["“About”", "“Old”"]


def test_a_sheets_name_tells_the_kind():
    assert only(read(saved(workbook(NPCs=[["Name", "Level", "HP"], ["Eel", 2, 8.0]])))).kind is Kind.FOE


def test_thresholds_that_became_a_date_in_a_workbook():
    book = workbook(Foes=[[], ["Name", "HP", "Thresholds"], ["Eel", 3, datetime.date(2026, 8, 15)]])
    (rejected,) = read(saved(book)).rejected
    assert str(rejected).startswith("Row 3 of “Foes” (Eel): Thresholds is “2026-08-15”. A spreadsheet")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"[]", "no rows"),
        (b"Name,HP\n", "no rows"),
        (b"Once upon a time", "No table"),
        (b'[{"name": "Eel",\n"hp": }]', "broken at line 2"),
        (b'Name,HP\n"Eel,3\nPike,4\n', "Row 2 has a quotation mark"),
        (b"PK\x03\x04 and no more", "damaged workbook"),
        (b"%PDF-1.7", "PDF is damaged"),
        (bytes(range(256)), "not text"),
    ],
)
def test_an_unreadable_file_names_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


KEYS = st.sampled_from(
    ["name", "hp", "thresholds", "attack", "armor", "features", "truths", "en", "stats", "x"]
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text("d/+-08 :;(²", max_size=6)


@seeded
@given(
    st.dictionaries(
        KEYS,
        st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=6),
    )
)
def test_any_entry_is_read_or_explained(entry):
    reading = from_json([{"name": "Eel", "hp": 3} | entry])
    assert isinstance(reading, Reading)
    assert reading.items or reading.rejected


@pytest.mark.parametrize("encoding", ["cp1250", "mac_roman", "utf-8", "utf-16"])
def test_the_review_warns_when_letters_had_to_be_guessed(encoding):
    notes = read("Name;HP\nRené;8".encode(encoding)).notes
    assert any("which alphabet" in note for note in notes) == (not encoding.startswith("utf"))


def test_numbers_may_be_written_as_people_say_them():
    item = only(paste("Name,Level,HP\nCal,5th,9 HP"))
    assert (item.level, item.hp) == (5, 9)
