"""Entries written as YAML: a whole file, a note's front matter, or its fenced blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace

import yaml

from transfer.reading import documents
from transfer.reading.limits import MAX_DEPTH
from transfer.reading.matching import Matcher
from transfer.reading.records import SourceRow
from transfer.reading.results import Unreadable

_FENCE = re.compile(r"[ >]*(?:```|~~~)")
_NAME = re.compile(r"^[ -]*(?:name|title): ", re.MULTILINE)
_KEY = re.compile(r"(?:- +)?[a-z][\w-]*:(?: |$)|---|#")


def parted(text: str, matcher: Matcher) -> tuple[list[SourceRow], list[tuple[int, str]]]:
    """The records that the YAML holds, and the note's other lines with their numbers."""
    records: list[SourceRow] = []
    rest: list[tuple[int, str]] = []
    for part in _parts(list(enumerate(text.splitlines(), 1))):
        written = "\n".join(line for _, line in part)
        if _NAME.search(written) and _is_yaml(written):
            records += _records(written, part[0][0], matcher)
        else:
            rest += part
    return records, rest


def _is_yaml(text: str) -> bool:
    return all(line[0] in " \t" or _KEY.match(line) for line in text.split("\n") if line.strip())


def _parts(lines: list[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    start = 0
    in_front_matter = lines[0][1].strip() == "---"
    for at, (_, line) in enumerate(lines):
        if _FENCE.match(line) or (in_front_matter and at and line.strip() == "---"):
            yield lines[start:at]
            start, in_front_matter = at + 1, False
    yield lines[start:]


def _records(text: str, line: int, matcher: Matcher) -> list[SourceRow]:
    try:
        _check(text)
        # Every value stays text, so that +1 keeps its sign and a foe may be called No.
        loaded = [document for document in yaml.load_all(text, yaml.CBaseLoader) if document]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        fault = (
            f"The YAML is broken at line {line + (mark.line if mark else 0)}. Check its indentation, and put "
            "quotes around text that holds a colon or opens with a star."
        )
        name = re.search(r"name: *(.*)", text)
        return [SourceRow(line, ("name",), (name and name[1].strip("\"' "),), fault=fault)]
    found = documents.entries(loaded, matcher)
    # Front matter with a title and tags describes the note, and no entry.
    return [replace(one, row=line) for one in found if matcher.fields_among(one.headings) - {"name", "notes"}]


def _check(text: str) -> None:
    """Before anything is built: a few aliases can stand for billions of values."""
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise Unreadable(f"The YAML is nested more than {MAX_DEPTH} levels deep.")
        if isinstance(event, yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem_mark=event.start_mark)  # type: ignore[arg-type]
