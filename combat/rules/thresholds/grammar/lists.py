"""A card that holds several features in one text, such as a grimoire's spells or a choice of elements."""

import re

from combat.rules.thresholds.grammar.spelling import MOST_TEXT

_TITLE = r"\*{0,2}(?P<title>[A-Z][^\W\d](?:[^\W\d_]|[ '’-]){0,30})(?::\*{0,2}|\*{2}:) "
_SPELL = re.compile(rf"^{_TITLE}", re.MULTILINE)
_ITEM = re.compile(rf"^[ \t]{{0,8}}[-*•] (?:{_TITLE})?(?P<words>.+)", re.MULTILINE)
_PICKED = re.compile(r"\b(?:two|three) of the following benefits", re.IGNORECASE)
_OUTCOME = re.compile(r"success|fail|\bhit\b|tip|note|example", re.IGNORECASE)


def parts(name: str, text: str) -> list[tuple[str, str]]:
    """The name and text of each. A choice from a list keeps the words around the list."""
    text = text[:MOST_TEXT].strip()
    spells = [found for found in _SPELL.finditer(text) if not _OUTCOME.search(found["title"])]
    if 1 < len(spells) <= 6 and spells[0].start() == 0:
        ends = [*(spell.start() for spell in spells[1:]), len(text)]
        return [(s["title"], text[s.end() : end].strip()) for s, end in zip(spells, ends, strict=True)]
    items = list(_ITEM.finditer(text))
    titled = all(item["title"] and not _OUTCOME.search(item["title"]) for item in items)
    if not 1 < len(items) <= 6 or not (titled or _PICKED.search(text)):
        return [(name, text)]
    head, tail = text[: items[0].start()], text[items[-1].end() :]
    return [
        (f"{name}: {item['title'] or _shortened(item['words'])}", head + item[0] + tail) for item in items
    ]


def _shortened(words: str) -> str:
    return re.sub(r"[*_]|\b(?:bonus to|your|damage|a character|of your choice)\b ?", "", words).strip(" .")
