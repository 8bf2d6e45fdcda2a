"""From the bytes of a file or a paste to a reading."""

import re
from collections.abc import Mapping

from bs4 import UnicodeDammit
from msgspec.structs import replace

from combat.rules.imports.items import Kind
from transfer.reading import delimited, documents
from transfer.reading.limits import MAX_BYTES, TOO_LARGE
from transfer.reading.mapper import map_records
from transfer.reading.matching import Matcher
from transfer.reading.results import Reading, Unreadable

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_SAVE_AS = "Save it as xlsx, JSON or UTF-8 CSV."
_NOT_UNICODE = f"The file does not say which alphabet it uses. Do accents or names look wrong? {_SAVE_AS}"


def read(data: bytes, *, columns: Mapping[str, str] = {}, kind: Kind | None = None) -> Reading:
    """Read a file, or raise `Unreadable`.

    `columns` matches headings to the names in `FIELDS`, or to "" to leave a column out.
    `kind` is what every row is, whatever the file suggests.
    """
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    matcher = Matcher(columns)
    if is_workbook(data):
        # Loading openpyxl takes longer than reading most files.
        from transfer.reading.workbooks import Workbook

        workbook = Workbook(data)
        reading = map_records(workbook.records(matcher), matcher, kind)
        return replace(reading, notes=(*workbook.notes, *reading.notes))
    text, notes = _text(data)
    source = documents if documents.OPENING.match(text) else delimited
    reading = map_records(source.records(text, matcher), matcher, kind)
    return replace(reading, notes=(*notes, *reading.notes))


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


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
    return _unfenced(text), [] if str(decoded.original_encoding).startswith("utf") else [_NOT_UNICODE]


def _unfenced(text: str) -> str:
    """Text copied from a chat may come inside a Markdown code fence. Line numbers stay as they were."""
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"^```\w*", "", text, flags=re.MULTILINE)
