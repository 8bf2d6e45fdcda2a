"""Stat blocks as a book prints them, from a PDF, a paste or a Markdown note."""

from collections.abc import Iterator, Sequence

from transfer.reading.blocks import gear, hero_options, stat_blocks
from transfer.reading.blocks.lines import Line, lines_of
from transfer.reading.records import SourceRow

__all__ = ["Line", "lines_of", "records"]


def records(lines: Sequence[Line]) -> Iterator[SourceRow]:
    yield from stat_blocks.records(lines)
    yield from gear.records(lines)
    yield from hero_options.records(lines)
