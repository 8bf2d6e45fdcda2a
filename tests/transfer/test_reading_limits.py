"""Files past the limits are refused, and files at them are read."""

import io
import zipfile

import pytest

from tests.support.samples import ROSTER, from_json, grid, paste, saved, workbook
from transfer.reading import MAX_BYTES, MAX_ROWS, Unreadable, read


def test_empty_rows_do_not_count():
    assert len(paste("Name,HP\n" + "Eel,3\n\n" * MAX_ROWS).items) == MAX_ROWS


@pytest.mark.parametrize(
    "rows", ["Eel,3\n" * (MAX_ROWS + 1), "---\n" * (3 * MAX_ROWS)], ids=["foes", "lines"]
)
def test_too_many_rows(rows):
    with pytest.raises(Unreadable, match="more than 5,000 rows"):
        paste("Name,HP\n" + rows)


def test_rows_count_across_lists():
    half = [{"name": "Eel", "hp": 3}] * (MAX_ROWS // 2 + 1)
    with pytest.raises(Unreadable, match="more than 5,000 rows"):
        from_json({"foes": half, "party": half})


def test_too_many_bytes():
    with pytest.raises(Unreadable, match="larger than 10 MB"):
        read(b" " * (MAX_BYTES + 1))


def test_too_many_columns():
    with pytest.raises(Unreadable, match="more than 250 columns"):
        paste("Name,HP" + ",Extra" * 300 + "\nEel,3")


@pytest.mark.parametrize("depth", [50, 100_000])
def test_too_deep(depth):
    with pytest.raises(Unreadable, match="nested more than"):
        read(b"[" * depth + b"]" * depth)


def test_too_large_unpacked():
    packed = io.BytesIO(saved(workbook(Roster=grid(ROSTER))))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * MAX_BYTES)
    with pytest.raises(Unreadable, match="unpacks to more than 10 MB"):
        read(packed.getvalue())


def test_one_far_away_cell_costs_only_its_row():
    book = workbook(Roster=grid(ROSTER))
    book["Roster"]["XFD1048576"] = "stray"
    reading = read(saved(book))
    assert reading.items == paste(ROSTER).items
    assert [rejected.row for rejected in reading.rejected] == [1_048_576]


def test_a_far_away_column_is_refused():
    book = workbook(Roster=grid(ROSTER))
    for row in range(2, 400):
        book["Roster"].cell(row, 16_384, "stray")
    with pytest.raises(Unreadable, match="cells far outside its table"):
        read(saved(book))
