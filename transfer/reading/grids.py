"""Finding the headings in a grid of cells, and the records under them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from transfer.reading import cells
from transfer.reading.limits import MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS
from transfer.reading.matching import Matcher
from transfer.reading.records import SourceRow
from transfer.reading.results import Unreadable

NumberedRow = tuple[int, Sequence[object]]

# How many filled rows may stand above the headings.
HEAD = 20


def filled(rows: Iterable[Sequence[object]]) -> Iterator[NumberedRow]:
    for number, row in enumerate(rows, 1):
        if row and not all(map(cells.is_blank, row)):
            yield number, row


def likeness(row: Sequence[object], matcher: Matcher) -> tuple[int, int]:
    """How much a row looks like headings: by the fields it names, and failing that by its width."""
    words = [cells.line(cell) for cell in row[:MAX_COLUMNS] if not cells.is_blank(cell)]
    fields = matcher.fields_among(words)
    # One match may be chance, such as “Minion” in a row of data or “Characters” in a title.
    return (len(fields) if len(fields) > 1 else 0), len(words)


def records(
    rows: Iterator[NumberedRow], matcher: Matcher, *, sheet: str = "", ragged: bool = False
) -> Iterator[SourceRow]:
    """`ragged` says that a row may run past the headings without its cells having shifted."""
    head = list(islice(rows, HEAD))
    if not head:
        return
    scores = [likeness(row, matcher) for _, row in head]
    # The best match may head a second table, so an earlier row of headings comes first.
    best = scores.index(max(scores))
    start = next((at for at in range(best) if is_heading_row(head[at][1], matcher)), best)
    top = head[start][1]
    headings = _headings(top)
    for walked, (number, row) in enumerate(chain(head[start + 1 :], rows)):
        # Repeated headings and ruled lines never reach the mapper's count, but take as long.
        if walked > 2 * MAX_ROWS:
            raise Unreadable(TOO_MANY_ROWS)
        if is_heading_row(row, matcher):
            top, headings = row, _headings(row)
            continue
        if all(cells.is_blank(cell) or str(cell).strip(":-= ") == "" for cell in row):
            continue
        past = [at for at in range(len(headings), len(row)) if not cells.is_blank(row[at])]
        fault = ""
        if past and past[0] >= len(top) and not ragged:
            fault = (
                f"“{cells.excerpt(row[past[0]])}” stands past the last heading, so the cells may have "
                "shifted. Put quotes around text that holds the separator, or add a heading."
            )
        past = [] if fault else past[: MAX_COLUMNS + 1]
        yield SourceRow(
            number,
            headings + tuple(map(_unnamed, past)),
            [*row[: len(headings)], *(row[at] for at in past)],
            sheet,
            fault=fault,
        )


def is_heading_row(row: Sequence[object], matcher: Matcher) -> bool:
    """Headings come again where two lists were pasted together, or at the top of each printed page."""
    words = [cell for cell in row[:MAX_COLUMNS] if not cells.is_blank(cell)]
    if not all(isinstance(word, str) and not word.strip().isdigit() for word in words):
        return False
    fields = matcher.fields_among(map(cells.line, words))
    # Two matches may be data, such as “Character” and “Undead”, unless they are the whole row.
    return "name" in fields and (len(fields) == len(words) > 1 or len(fields) > max(2, len(words) // 3))


def _headings(row: Sequence[object]) -> tuple[str, ...]:
    width = max(at for at, cell in enumerate(row) if not cells.is_blank(cell)) + 1
    return tuple(
        cells.line(cell) or _unnamed(at) for at, cell in enumerate(row[: min(width, MAX_COLUMNS + 1)])
    )


def _unnamed(position: int) -> str:
    return f"Column {position + 1}"
