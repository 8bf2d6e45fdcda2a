"""The lines of a PDF, without what is printed on every page."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from transfer.reading.limits import MAX_BYTES, MAX_PAGES
from transfer.reading.results import Unreadable

_LOCKED = "The PDF is locked with a password. Open it, print it to a new PDF, and choose that one."
_DAMAGED = "The PDF is damaged, or was not downloaded to its end. Download it again."
_SCAN = (
    "The PDF holds pictures of its pages and no text, as a scan does. Use the publisher’s own PDF, or type "
    "the stat blocks into the box."
)
# A scanner's stamp or a page number is all the text that a scan may have.
_LEAST_LETTERS = 40
_RUNNING = 3


def lines(data: bytes, progress: Callable[[int, int], None]) -> list[tuple[int, str]]:
    """Each with its page. `progress` hears of each page that is done, and how many there are."""
    try:
        with pdfium.PdfDocument(data) as document:
            pages = list(_pages(document, progress))
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise Unreadable(_LOCKED if locked else _DAMAGED) from error
    if all(sum(map(len, page)) < _LEAST_LETTERS for page in pages):
        raise Unreadable(_SCAN)
    edges = Counter(shape for page in pages for shape in set(map(_shape, page[:1] + page[-1:])))
    return [
        (number, line)
        for number, page in enumerate(pages, 1)
        for at, line in enumerate(page)
        if at not in (0, len(page) - 1) or not _is_running(line, number, edges, len(pages))
    ]


def _pages(document: pdfium.PdfDocument, progress: Callable[[int, int], None]) -> Iterator[list[str]]:
    count, letters = len(document), 0
    if count > MAX_PAGES:
        raise Unreadable(f"The PDF has {count:,} pages, and at most {MAX_PAGES:,} are read. Split it.")
    for index in range(count):
        page = document[index]
        text = page.get_textpage()
        if (letters := letters + text.count_chars()) > MAX_BYTES:
            raise Unreadable("The PDF holds more text than a dozen rulebooks. Split it.")
        yield _page(text)
        page.close()
        progress(index + 1, count)


def _page(text: pdfium.PdfTextPage) -> list[str]:
    """A heading that wraps is one line again: its lines are capitals of one height."""
    found: list[str] = []
    last = 0.0
    for line in re.finditer(r"\S[^\r\n]*", text.get_text_range()):
        height = 0.0
        if (
            line[0].isupper()
            and not re.search(r"\d|[-–] |\.$", line[0])
            and line.start() < text.count_chars()
        ):
            _, bottom, _, top = text.get_charbox(line.start(), loose=True)
            height = round(top - bottom, 1)
        if height and height == last and not re.search("FEATURE|TRAIT", found[-1] + line[0]):
            found[-1] += f" {line[0].strip()}"
        else:
            found.append(line[0].strip())
        last = height
    return found


def _shape(line: str) -> str:
    return re.sub(r"[\d\s|·•–-]+", "", line)


def _is_running(line: str, page: int, edges: Counter[str], pages: int) -> bool:
    """A page's number, or words at its top or foot that most pages have there."""
    shape = _shape(line)
    if re.fullmatch(r"(?i)(?:page(?:of)?)?", shape):
        return True
    labels = ":" in line and "chapter" not in line.casefold()
    if labels or line.endswith(".") or shape.casefold().startswith(("tier", "features", "name")):
        return False
    numbered = str(page) in (line.split()[0], line.split()[-1]) and "+" not in line
    return edges[shape] >= min(_RUNNING, max(2, pages)) or (numbered and len(line) < 60)
