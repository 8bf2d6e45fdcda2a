"""Features and truths, whether a JSON list or several in one cell."""

import re

from msgspec.structs import replace

from combat.rules.imports.items import Action, FeatureText, Form, Truth
from transfer.reading import cells
from transfer.reading.limits import MAX_LIST_LENGTH
from transfer.reading.results import UnusableRow

_FORMS: dict[str, Form] = {"action": "action", "reaction": "reaction", "passive": "passive"}
_FORM = re.compile(r"(?: [-–—] | \()(passive|action|reaction)\)?(?:: (.{1,60}))?$", re.IGNORECASE)
_LINKS = re.compile(r"(.*\D)(\d{1,2})(?: links?)?\)?", re.IGNORECASE)
_BOLD_NAME = re.compile(r"^\*{2,3}([^*:\n]{1,60})(?::\*{2,3}|\*{2,3}:) *", re.MULTILINE)


def feature(name: str, text: str = "", form: str = "") -> FeatureText:
    """Some sources put a feature's form after its name. Without it, the name is the same in all."""
    if found := _FORM.search(name):
        name, form = name[: found.start()], found[1]
        text = f"{found[2].rstrip('.')}. {text}".strip() if found[2] else text
    return FeatureText(name, text, _FORMS.get(form.casefold(), ""))


def features(value: object) -> tuple[FeatureText, ...]:
    written = value if isinstance(value, str) else ""
    # A feature's own text may hold commas and semicolons, so they divide only a list of bare names.
    found = (_feature(entry) for entry in entries(value, r"\n" if ":" in written else r"[\n;,]"))
    return tuple(one for one in found if one.name or one.text)


def of_card(name: str, text: str) -> tuple[FeatureText, ...]:
    """A card is one feature, unless it is a book of spells that each have a name in bold."""
    before, *parts = _BOLD_NAME.split(text, maxsplit=MAX_LIST_LENGTH)
    if before or len(parts) < 4:
        return (FeatureText(name, text),)
    return tuple(FeatureText(one, rest.strip()) for one, rest in zip(parts[::2], parts[1::2], strict=True))


def words(value: object) -> tuple[str, ...]:
    return tuple(cells.line(entry) for entry in entries(value, r"[\n;,/&]| and "))


def truths(value: object) -> tuple[Truth, ...]:
    # A truth is a phrase and may hold a comma, so one divides only after a number of links.
    return tuple(truth(entry) for entry in entries(value, r"[\n;|]|(?<=[\d)]),"))


def truth(entry: object, links: object = None) -> Truth:
    if isinstance(entry, dict):
        parts = lowered(entry)
        entry, links = parts.get("name"), parts.get("links", parts.get("value"))
    name, count = cells.line(entry), cells.number(links)
    if count is None and (both := _LINKS.fullmatch(name)):
        name, count = both[1].rstrip(" (:=-–"), int(both[2])
    if not name or not count:
        raise UnusableRow(f"The truth “{cells.excerpt(name)}” needs a name and links, such as Oath 4.")
    return Truth(name, count)


def entries(value: object, divider: str) -> list[object]:
    found: list[object]
    if isinstance(value, list):
        found = value
    elif isinstance(value, dict) and not cells.is_localised(value):
        named = "name" in lowered(value)
        found = [value] if named else [_filed(name, rest) for name, rest in value.items()]
    else:
        found = list(re.split(divider, cells.text(value), maxsplit=MAX_LIST_LENGTH))
    if len(found) > MAX_LIST_LENGTH:
        raise UnusableRow(f"It lists more than {MAX_LIST_LENGTH} things. Keep fewer.")
    return [entry for entry in found if isinstance(entry, dict) or cells.optional_text(entry)]


def _filed(name: str, rest: object) -> dict[str, object]:
    """An entry that stands under its name, or under a key such as `primary`."""
    return rest if isinstance(rest, dict) and "name" in rest else {"name": name, "value": rest}


def lowered(entry: dict[str, object]) -> dict[str, object]:
    return {name.casefold(): value for name, value in entry.items()}


def _feature(entry: object) -> FeatureText:
    if not isinstance(entry, dict) or cells.is_localised(entry):
        name, _, text = cells.text(entry).partition(":")
        return feature(cells.line(name), text.strip())
    parts = lowered(entry)
    # A cost that is kept apart is the start of the text's first sentence.
    pieces = (cells.text(parts.get(name)) for name in ("cost", "text", "desc", "description", "value"))
    form = cells.line(parts.get("type") or parts.get("kind") or parts.get("form"))
    read = feature(cells.line(parts.get("name")), " ".join(filter(None, pieces)), form)
    actions = parts.get("foundry_actions")
    stated = isinstance(actions, tuple) and all(isinstance(action, Action) for action in actions)
    return replace(read, actions=actions) if stated else read
