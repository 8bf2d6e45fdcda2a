"""From the bytes of a file or a paste to a reading."""

from collections.abc import Mapping

import charset_normalizer
from msgspec.structs import replace

from . import delimited, documents
from .items import Kind
from .limits import MAX_BYTES, MAX_MEGABYTES
from .mapper import map_records
from .matching import Matcher
from .results import Reading, Unreadable
from .workbooks import Workbook

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_SAVE_AS = "Save it as xlsx, JSON or UTF-8 CSV."


def read(data: bytes, *, columns: Mapping[str, str] = {}, kind: Kind | None = None) -> Reading:
    """Read a file, or raise `Unreadable`.

    `columns` matches headings to the names in `FIELDS`, or to "" to leave a column out.
    `kind` is what every row is, whatever the file suggests.
    """
    if len(data) > MAX_BYTES:
        raise Unreadable(f"The file is larger than {MAX_MEGABYTES} MB. Split it into smaller files.")
    matcher = Matcher(columns)
    if data.startswith(b"PK\x03\x04"):
        workbook = Workbook(data)
        reading = map_records(workbook.records(matcher), matcher, kind)
        return replace(reading, notes=(*workbook.notes, *reading.notes))
    text = _text(data)
    source = documents if documents.OPENING.match(text) else delimited
    return map_records(source.records(text, matcher), matcher, kind)


def _text(data: bytes) -> str:
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Unreadable(f"The file is {name}. {_SAVE_AS}")
    # A roster has too few accents to tell one code page from another, so only Western Windows is offered.
    decoded = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise Unreadable(f"The file is not text that can be read. {_SAVE_AS}")
    if not text.strip():
        raise Unreadable("The file is empty.")
    return text
