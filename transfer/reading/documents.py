"""Records from JSON: a list, one entry, or lists inside a wrapper."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from combat.rules.imports.items import Kind
from transfer.reading import cells, foundry, gear, kinds, lists
from transfer.reading.limits import MAX_COLUMNS, MAX_DEPTH, MAX_ROWS
from transfer.reading.matching import Matcher
from transfer.reading.records import SourceRow
from transfer.reading.results import Unreadable

# A table's title may open with a bracket too: [Draft] roster.
OPENING = re.compile(r'\s*(\{|\[\s*([\[\]{"\d]|$))')

_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} levels deep. Send a plain list of entries."
_MERE_GROUPS = frozenset({"stats", "statblock", "attributes", "resources", "fields", "data"})
_SOMEONE_ELSE = frozenset({"companion", "pet", "mount", "familiar", "bonuses", "modifiers", "beastform"})
_TAKE_OBJECTS = (lists.features, lists.truths, gear.traits, gear.experiences, gear.skills, gear.weapons)
_SPACE = re.compile(r"\s*")


def records(text: str, matcher: Matcher) -> Iterator[SourceRow]:
    return entries(list(islice(_documents(text), MAX_ROWS + 1)), matcher)


def entries(documents: list[object], matcher: Matcher) -> Iterator[SourceRow]:
    _check_depth(documents)
    for row, (entry, sheet) in enumerate(_entries(documents, "", matcher), 1):
        if not isinstance(entry, dict):
            yield SourceRow(row, (), (), sheet, fault='It is not an entry with fields, such as {"name": …}.')
        elif foundry.is_document(entry):
            yield foundry.record(row, entry)
        else:
            flat = _flat(entry, matcher)
            yield SourceRow(row, tuple(name for name, _ in flat), [value for _, value in flat], sheet)


def _documents(text: str) -> Iterator[object]:
    """There may be several in a row, as in JSON Lines and Foundry's older packs."""
    decoder = json.JSONDecoder(strict=False)
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise Unreadable(
                f"The JSON is broken at line {error.lineno}, column {error.colno}: "
                f"{error.msg.removesuffix(' at').removesuffix(' starting').lower()}."
            ) from error
        except RecursionError as error:
            raise Unreadable(_TOO_DEEP) from error
        except ValueError as error:
            raise Unreadable("The JSON holds a number too long to read.") from error
        yield document


def _check_depth(level: list[object]) -> None:
    for _ in range(MAX_DEPTH + 1):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
            if child and isinstance(child, (dict, list))
        ]
    if level:
        raise Unreadable(_TOO_DEEP)


def _entries(node: object, sheet: str, matcher: Matcher) -> Iterator[tuple[object, str]]:
    if isinstance(node, list):
        for child in node:
            yield from _entries(child, sheet, matcher)
    elif isinstance(node, dict) and not foundry.is_document(node) and (inner := _wrapped(node, matcher)):
        for name, child in inner.items():
            label = cells.excerpt(name) if isinstance(child, list) or kinds.is_kind(name) else sheet
            yield from _entries(child, label, matcher)
    else:
        yield node, sheet


def _wrapped(node: dict[str, object], matcher: Matcher) -> dict[str, object]:
    """What a wrapper holds, or nothing if the object is itself an entry."""
    held: dict[str, object] = {}
    own = set()
    for name, value in islice(node.items(), MAX_ROWS + MAX_COLUMNS):
        lists_entries = _is_list_of_objects(value) and (kinds.is_kind(name) or not matcher.match(name))
        is_entry = _holds_a_sheet(name) and isinstance(value, dict) and "name" in matcher.fields_among(value)
        if lists_entries or is_entry:
            held[name] = value
        elif column := matcher.match(name):
            own.add(column.field.name)
    if own - {"name", "notes", "kind", "role"} and not any(map(_holds_a_sheet, held)):
        return {}
    if held or "name" in own:
        return {} if node.keys() & _MERE_GROUPS - held.keys() and "name" in own else held
    for name, value in islice(node.items(), MAX_ROWS + MAX_COLUMNS):
        if not isinstance(value, dict):
            continue
        fields = matcher.fields_among(islice(value, MAX_COLUMNS))
        if name.casefold() in _MERE_GROUPS and fields - {"name", "notes"} and "name" not in fields:
            return {}
        if fields - {"name", "notes"}:
            # Entries may be filed under their names.
            held[name] = value if "name" in fields else {"name": name, **value}
        elif any(isinstance(child, dict) or _is_list_of_objects(child) for child in value.values()):
            held[name] = value
    return held


def _holds_a_sheet(name: str) -> bool:
    """An entry may have its own weapons, armor or cards, but one that has characters or foes is a wrapper."""
    return kinds.is_kind(name) and kinds.named_by(name) in (Kind.CHARACTER, Kind.FOE) and name != "player"


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _flat(entry: dict[str, object], matcher: Matcher, prefix: str = "") -> list[tuple[str, object]]:
    """`{"attack": {"bonus": 3}}` becomes the column `attack.bonus`, which the table of fields knows."""
    flat: list[tuple[str, object]] = []
    for name, value in islice(entry.items(), MAX_COLUMNS + 1):
        heading = prefix + cells.excerpt(name)
        column = matcher.match(heading)
        if not isinstance(value, dict) or cells.is_localised(value):
            flat.append((heading, value))
        elif heading.casefold() in _MERE_GROUPS:
            flat += _flat(value, matcher)
        elif column and column.field.parse in _TAKE_OBJECTS:
            flat.append((heading, value))
        elif column and len(own := value.keys() & {"value", "total"}) == 1 and "max" not in value:
            flat.append((heading, value[own.pop()]))
        elif not (column or prefix) and _is_mere_group(heading, value, entry, matcher):
            flat += _flat(value, matcher)
        else:
            flat += _flat(value, matcher, f"{heading}.")
    return flat


def _is_mere_group(
    heading: str, group: dict[str, object], entry: dict[str, object], matcher: Matcher
) -> bool:
    """Such as `combat`: it holds fields that the entry lacks, and is nobody else's sheet."""
    if heading.casefold() in _SOMEONE_ELSE or matcher.fields_among(f"{heading}.{name}" for name in group):
        return False
    fields = matcher.fields_among(group)
    return bool(fields) and "name" not in fields and fields.isdisjoint(matcher.fields_among(entry))
