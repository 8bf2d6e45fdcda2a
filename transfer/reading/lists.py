"""Features and truths, whether a JSON list or several in one cell."""

import re

from combat.rules.imports.items import FeatureText, Truth
from transfer.reading import cells
from transfer.reading.limits import MAX_LIST_LENGTH
from transfer.reading.results import UnusableRow

_FORM = re.compile(r" [-–—] (?:passive|action|reaction)$", re.IGNORECASE)
_LINKS = re.compile(r"(.*\D)(\d{1,2})(?: links?)?\)?", re.IGNORECASE)


def feature(name: str, text: str = "") -> FeatureText:
    """Some sources put a feature's form after its name. Without it, the name is the same in all."""
    return FeatureText(_FORM.sub("", name), text)


def features(value: object) -> tuple[FeatureText, ...]:
    written = value if isinstance(value, str) else ""
    # A feature's own text may hold commas and semicolons, so they divide only a list of bare names.
    entries = _entries(value, r"\n" if ":" in written else r"[\n;,]")
    found = (_feature(entry) for entry in entries)
    return tuple(one for one in found if one.name or one.text)


def words(value: object) -> tuple[str, ...]:
    return tuple(cells.line(entry) for entry in _entries(value, r"[\n;,/&]| and "))


def truths(value: object) -> tuple[Truth, ...]:
    # A truth is a phrase and may hold a comma, so one divides only after a number of links.
    return tuple(truth(entry) for entry in _entries(value, r"[\n;|]|(?<=[\d)]),"))


def truth(entry: object, links: object = None) -> Truth:
    if isinstance(entry, dict):
        parts = _lowered(entry)
        entry, links = parts.get("name"), parts.get("links", parts.get("value"))
    name, count = cells.line(entry), cells.number(links)
    if count is None and (both := _LINKS.fullmatch(name)):
        name, count = both[1].rstrip(" (:=-–"), int(both[2])
    if not name or not count:
        raise UnusableRow(f"The truth “{cells.excerpt(name)}” needs a name and links, such as Oath 4.")
    return Truth(name, count)


def _entries(value: object, divider: str) -> list[object]:
    entries: list[object]
    if isinstance(value, list):
        entries = value
    elif isinstance(value, dict) and not cells.is_localised(value):
        named = "name" in _lowered(value)
        entries = [value] if named else [{"name": name, "value": rest} for name, rest in value.items()]
    else:
        entries = list(re.split(divider, cells.text(value), maxsplit=MAX_LIST_LENGTH))
    if len(entries) > MAX_LIST_LENGTH:
        raise UnusableRow(f"It lists more than {MAX_LIST_LENGTH} things. Keep fewer.")
    return [entry for entry in entries if isinstance(entry, dict) or cells.optional_text(entry)]


def _lowered(entry: dict[str, object]) -> dict[str, object]:
    return {name.casefold(): value for name, value in entry.items()}


def _feature(entry: object) -> FeatureText:
    if not isinstance(entry, dict) or cells.is_localised(entry):
        name, _, text = cells.text(entry).partition(":")
        return feature(cells.line(name), text.strip())
    parts = _lowered(entry)
    # A cost that is kept apart is the start of the text's first sentence.
    pieces = (cells.text(parts.get(name)) for name in ("cost", "text", "desc", "description", "value"))
    return feature(cells.line(parts.get("name")), " ".join(filter(None, pieces)))
