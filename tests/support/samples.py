"""The fixtures, and ways to write them again in other formats."""

import csv
import io
import json
from pathlib import Path

import openpyxl

from transfer.reading import read

FIXTURES = Path(__file__).parents[1] / "transfer" / "fixtures"
ROSTER = (FIXTURES / "roster.csv").read_text("utf-8")
FOES = (FIXTURES / "foes.csv").read_text("utf-8")


def grid(text):
    return list(csv.reader(io.StringIO(text)))


def delimited(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def paste(text, **options):
    return read(text.encode(), **options)


def from_json(document, **options):
    return paste(json.dumps(document), **options)


def only(reading):
    assert reading.rejected == ()
    (item,) = reading.items
    return item
