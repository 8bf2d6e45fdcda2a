"""Classes, subclasses, ancestries, communities, Beastforms and domain cards, found by their headings."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from transfer.reading.blocks import typesetting
from transfer.reading.blocks.lines import Line, named, paragraphs, sections
from transfer.reading.records import SourceRow

_CARD = re.compile(r"level (\d{1,2}) (.{1,30}) (spell|ability|grimoire)", re.IGNORECASE)
_RECALL = re.compile(r"recall cost:? ?\d", re.IGNORECASE)
_STARTING = re.compile(r"(starting (?:evasion|hit points)) ?[-–—:] ?(\S+)", re.IGNORECASE)
_PART = re.compile(
    r"(?:.{1,40} )?(hope|class|foundation|specialization|mastery|ancestry|community) features?"
    r"|spellcast trait",
    re.IGNORECASE,
)
_FORM = re.compile(r"[a-z]{5,9} \+\d ?\| ?evasion \+\d", re.IGNORECASE)
_TIER = re.compile(r"tier ([1-4])", re.IGNORECASE)
# What bears on taking or keeping a form stays in the form's own text.
_OF_THE_FORM = re.compile(r"you drop out|to transform into", re.IGNORECASE)
_FIRST_LEVELS = {"1": "1", "2": "2", "3": "5", "4": "8"}
_COLUMNS = {"foundation": "Foundations", "specialization": "Specializations", "mastery": "Masteries"}


def records(lines: Sequence[Line]) -> Iterator[SourceRow]:
    for at, values in _options(lines):
        if "Kind" in values:
            yield SourceRow(at, tuple(values), tuple(values.values()))


def _options(lines: Sequence[Line]) -> Iterator[tuple[int, dict[str, Any]]]:
    """A heading of features adds to the last heading that was anything else."""
    at, values, tier = 0, dict[str, Any](), "1"
    for heading, body in sections(lines):
        tier = found[1] if (found := _TIER.fullmatch(heading.plain)) else tier
        if part := _PART.fullmatch(heading.plain):
            _add(values, (part[1] or "").casefold(), body)
        else:
            yield at, values
            at, name = heading.at, typesetting.titled(heading.plain)
            values = {"Name": name, **(_form(name, tier, body) or _opening(body))}
    yield at, values


def _form(name: str, tier: str, body: list[Line]) -> dict[str, Any]:
    """Its examples, bonuses, attack and advantages each have a line, and its features follow."""
    body = [line for line in body if line.plain]
    start = next((at for at, line in enumerate(body[:3]) if _FORM.fullmatch(line.plain)), None)
    if start is None:
        return {}
    end = start + 2 + any(line.plain.lower().startswith("gain advantage") for line in body[start + 2 :][:1])
    own, features = [line.plain for line in (*body[start:end], *body[:start])], []
    for feature in _features(body[end:]):
        if _OF_THE_FORM.search(feature["text"]):
            own.append(f"{feature['name']}: {feature['text']}")
        else:
            features.append(feature)
    features.insert(0, {"name": name, "text": "\n\n".join(own)})
    return {"Kind": "card", "Level": _FIRST_LEVELS[tier], "Domain": "Beastform", "Features": features}


def _opening(body: list[Line]) -> dict[str, Any]:
    filled = [at for at, line in enumerate(body) if line.plain][:2]
    card = _CARD.fullmatch(body[filled[0]].plain) if filled[1:] else None
    if card and _RECALL.match(body[filled[1]].plain):
        rest = body[filled[1] + 1 :]
        text = {"Features": _features(rest)} if "rimoire" in card[3] else {"Text": paragraphs(rest)}
        return {"Kind": "card", "Level": card[1], "Domain": card[2], **text}
    numbers = {found[1].title(): found[2] for line in body if (found := _STARTING.fullmatch(line.plain))}
    return numbers | {"Kind": "class"} if numbers else {}


def _add(values: dict[str, Any], part: str, body: list[Line]) -> None:
    if not part and len(said := [line.plain for line in body if line.plain]) == 1:
        values["Spellcast trait"] = said[0]
    features = _features(body)
    # A chapter's introduction has the same headings, over plain prose.
    if not (part and features and features[0]["name"]):
        return
    if part in ("hope", "class"):
        if values.get("Kind") != "class":
            return
    else:
        values |= {"Kind": "card", "Domain": "Subclass" if part in _COLUMNS else part.title()}
    values.setdefault(_COLUMNS.get(part, "Features"), []).extend(features)


def _features(body: list[Line]) -> list[dict[str, str]]:
    return [{"name": name, "text": paragraphs(part)} for name, part in named(body)]
