"""From the bytes of a file or a paste to a reading."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from bs4 import UnicodeDammit
from msgspec.structs import replace

from combat.rules.imports.items import Kind
from transfer.reading import blocks, cells, delimited, documents, notes
from transfer.reading.limits import MAX_BYTES, MAX_PDF_BYTES, MAX_ROWS, PDF_TOO_LARGE, TOO_LARGE
from transfer.reading.mapper import map_records
from transfer.reading.matching import Matcher
from transfer.reading.records import SourceRow
from transfer.reading.results import Reading, Unreadable

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_NO_STAT_BLOCK = (
    "The PDF has text, but no stat block was found in it. One has a name, and under it a line such as "
    "“Difficulty: 12 | Thresholds: 6/11 | HP: 4”."
)
_SAVE_AS = "Save it as xlsx, JSON or UTF-8 CSV."
_NOT_UNICODE = f"The file does not say which alphabet it uses. Do accents or names look wrong? {_SAVE_AS}"


def read(
    data: bytes,
    *,
    columns: Mapping[str, str] = {},
    kind: Kind | None = None,
    progress: Callable[[int, int], None] = lambda page, pages: None,
) -> Reading:
    """Read a file, or raise `Unreadable`.

    `columns` matches headings to the names in `FIELDS`, or to "" to leave a column out.
    `kind` is what every row is, whatever the file suggests. `progress` hears of each page of a PDF.
    """
    check_size(data, len(data))
    matcher = Matcher(columns)
    # Loading PDFium or openpyxl takes longer than reading most files.
    if is_pdf(data):
        from transfer.reading import pdfs

        if not (found := list(blocks.records(blocks.lines_of(pdfs.lines(data, progress))))):
            raise Unreadable(_NO_STAT_BLOCK)
        return replace(map_records(found, Matcher({}), None, "Page"), columns=())
    if is_workbook(data):
        from transfer.reading.workbooks import Workbook

        workbook = Workbook(data)
        reading = map_records(workbook.records(matcher), matcher, kind)
        return replace(reading, notes=(*workbook.notes, *reading.notes))
    text, remarks = _text(data)
    records, unit = _records(text, matcher)
    reading = map_records(records, matcher, kind, unit)
    return replace(reading, notes=(*remarks, *reading.notes))


def check_size(opening: bytes, size: int) -> None:
    most, refusal = (MAX_PDF_BYTES, PDF_TOO_LARGE) if is_pdf(opening) else (MAX_BYTES, TOO_LARGE)
    if size > most:
        raise Unreadable(refusal)


def is_pdf(data: bytes) -> bool:
    return data.startswith(b"%PDF")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _records(text: str, matcher: Matcher) -> tuple[Iterable[SourceRow], str]:
    """With the word for what their numbers count."""
    bare = _unfenced(text)
    if documents.OPENING.match(bare):
        return documents.records(bare, matcher), "Row"
    if not delimited.has_headings(bare, matcher):
        written, lines = notes.parted(cells.COLOUR_CODE.sub("", text).replace("\xa0", " "), matcher)
        if found := [*written, *islice(blocks.records(blocks.lines_of(lines)), MAX_ROWS + 1)]:
            return found, "Line"
    return delimited.records(bare, matcher), "Row"


def _text(data: bytes) -> tuple[str, list[str]]:
    """With a note for the review, if its letters had to be guessed."""
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Unreadable(f"The file is {name}. {_SAVE_AS}")
    # A roster has too few accents for a statistical guess, which misreads even sound UTF-8.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup
    if text is None or "\0" in text:
        raise Unreadable(f"The file is not text that can be read. {_SAVE_AS}")
    if not text.strip():
        raise Unreadable("The file is empty.")
    return text, [] if str(decoded.original_encoding).startswith("utf") else [_NOT_UNICODE]


def _unfenced(text: str) -> str:
    """Text copied from a chat may come inside a Markdown code fence. Line numbers stay as they were."""
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"^```\w*", "", text, flags=re.MULTILINE)
