"""Foes and places: a name, a head of labelled numbers, and features."""

import re
from collections.abc import Iterator, Sequence

from transfer.reading.blocks import typesetting
from transfer.reading.blocks.lines import Line, named, paragraphs
from transfer.reading.records import SourceRow

Values = list[tuple[str, object]]

_RANK = re.compile(
    r"(?:(?P<name>.{1,80}?)(?: [-–—|] |, | \())?(?:tier:? ?|t)(?P<tier>[0-9\ue000-\uf8ff]{1,2})"
    r"(?:[ ,|·•–—-]{1,3}(?:type: )?(?P<role>[a-z]{2,20}(?: [a-z]{2,20})?(?: ?\([^()]{1,12}\))?))?\)?",
    re.IGNORECASE,
)
_NUMBERS = "difficulty|(?:damage )?thresholds?|major|severe|hp|hit points|stress|atk"
_WORDS = "motives(?: (?:&|and) tactics)?|impulses|potential adversaries|experiences?|description"
_OTHERS = "attack(?: modifier| bonus)?|tier|type|role|damage|range|weapon"
_LABEL = re.compile(
    rf"(?:^|(?<=[ |,;]))({_NUMBERS}|{_OTHERS}|{_WORDS})(?: ?: ?| (?=[-+−–]?\d|none))",
    re.IGNORECASE,
)
_PROSE = re.compile(rf"({_WORDS}) ?:", re.IGNORECASE)
_VITAL = re.compile(r"(?:^|[ |,;])(?:difficulty|hp|hit points)(?: ?: ?\S| \d{1,3} ?(?:[|,;]|$| [A-Z]))", re.I)
_RANGE = r"melee|very close|close|very far|far"
_WEAPON = re.compile(rf"(?:^|\| ?)([^|:]{{1,60}})(?::| -| \|) ?({_RANGE}) ?[|,-] ?([^|]+)", re.IGNORECASE)
_FEATURE = re.compile(
    r"([^:]{1,80}?)(?: ?[-–—] ?| \()(passive|action|reaction)\)?(?: ?[:.] ?| [-–—] |$)", re.IGNORECASE
)
_FEATURES = re.compile(r"(?:fear )?(?:features?|actions|reactions|passives|moves):?", re.IGNORECASE)
_ROLES = re.compile(
    r"(bruiser|horde|leader|minion|ranged|skulk|solo|standard|support)|social|event|exploration|traversal",
    re.IGNORECASE,
)
# How far a block's numbers may stand from its name.
_REACH = 14
_LONGEST = 300
_LONGEST_HEAD = 80


def records(lines: Sequence[Line]) -> Iterator[SourceRow]:
    starts = sorted({*_starts(lines), *_ranked(lines)})
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        headings, values = zip(*_block(lines[start:end]), strict=True)
        yield SourceRow(lines[start].at, headings, values)


def _is_labelled(line: Line) -> bool:
    return bool(_LABEL.match(line.plain.lstrip("| ")))


def _starts(lines: Sequence[Line]) -> Iterator[int]:
    """Where each block's name stands. A block is known by its Difficulty or HP, and found from there."""
    floor, seen = 0, set[str]()
    for at, line in enumerate(lines):
        if not (len(line.plain) < _LONGEST and _is_labelled(line) and _VITAL.search(line.plain)):
            continue
        labels = {label.casefold() for label in _LABEL.findall(line.plain)}
        same_head = seen and not labels & seen and all(not one.heading for one in lines[floor:at])
        if not (same_head and at - floor < _REACH):
            seen = set()
            yield _name_above(lines, at, max(floor, at - _REACH))
        floor, seen = at + 1, seen | labels


def _ranked(lines: Sequence[Line]) -> Iterator[int]:
    """Blocks by their tier and type, so that one whose numbers are garbled is reported and not lost."""
    for at, line in enumerate(lines):
        if (rank := _RANK.fullmatch(line.plain)) and _ROLES.match(rank["role"] or "") and not line.heading:
            below = lines[at + 1 : at + _REACH]
            if any(_FEATURES.fullmatch(one.plain) or _FEATURE.match(one.plain) for one in below):
                yield _name_above(lines, at + 1, max(0, at - _REACH))


def _name_above(lines: Sequence[Line], at: int, floor: int) -> int:
    """Failing any name, the numbers' own line, so that the block is reported and not lost."""
    above = [index for index in range(at - 1, floor - 1, -1) if lines[index].plain]
    for step, index in enumerate(above):
        if rank := _RANK.fullmatch(lines[index].plain):
            over = above[step + 1 : step + 3]
            if rank["name"] or not over:
                return index
            wrapped = over[1:] and lines[over[1]].heading and lines[over[1]].plain.endswith(":")
            return over[1] if wrapped else over[0]
    names = (i for i in above if lines[i].heading or _could_be_name(lines[i]))
    return next(names, at)


def _could_be_name(line: Line) -> bool:
    short = len(line.plain) <= 60 and not line.ends_sentence
    return short and not _is_labelled(line) and not line.plain[0].islower()


def _block(lines: Sequence[Line]) -> Values:
    name, rest = "", lines
    if not _is_labelled(lines[0]):
        count = 2 if lines[0].plain.endswith(":") and lines[1].heading else 1
        name, rest = " ".join(line.plain for line in lines[:count]), lines[count:]
    if (rank := _RANK.fullmatch(name)) and rank["name"]:
        name, rest = rank["name"], [Line(0, name[rank.end("name") :].strip(" ,(-–—|"), ""), *rest]
    most = min(len(rest), _LONGEST_HEAD)
    head = next((at for at in range(most) if _opens_features(rest, at)), most)
    end = next((at for at in range(head, len(rest)) if _is_other_heading(rest[at])), len(rest))
    values = _head(rest[:head])
    is_foe = any(label.casefold() in ("hp", "hit points", "stress", "atk") for label, _ in values)
    role = _ROLES.match(str(dict(values).get("Type")))
    values += [("Kind", "foe")] if role and role[1] else []
    features = _features([line for line in rest[head:end] if not _FEATURES.fullmatch(line.plain)], is_foe)
    name = typesetting.titled(re.sub(r"(?i)^name: ?", "", name).rstrip(":"))
    return [("Name", name), *values, ("Features", features)]


def _opens_features(lines: Sequence[Line], at: int) -> bool:
    line = lines[at]
    if _FEATURES.fullmatch(line.plain) or _FEATURE.match(line.plain):
        return True
    if _is_labelled(line) or _RANK.fullmatch(line.plain) or _WEAPON.match(line.plain):
        return False
    opens = line.heading or (line.plain and next(named([line]))[0] and ":" in line.plain)
    return bool(opens) and any(_VITAL.search(above.plain) for above in lines[max(0, at - _REACH) : at])


def _is_other_heading(line: Line) -> bool:
    return line.heading and not (_FEATURES.fullmatch(line.plain) or _FEATURE.match(line.plain))


def _head(lines: Sequence[Line]) -> Values:
    entries: list[str] = []
    wraps = False
    for line in lines:
        text = line.plain.lstrip("| ")
        opens = _is_labelled(line) or _RANK.fullmatch(text) or _WEAPON.match(text)
        if text and wraps and not opens:
            entries[-1] += text if entries[-1].endswith("-") else f" {text}"
        elif text:
            entries.append(text)
        prose = entries and (_PROSE.match(entries[-1]) or not opens)
        wraps = bool(text) and (bool(prose) or _is_cut_short(line.plain))
    return [pair for entry in entries for pair in _pairs(entry)]


def _is_cut_short(text: str) -> bool:
    """An attack's line is the one line of numbers that is long enough to wrap."""
    return text.casefold().startswith("atk") and "|" in text and not re.search(r"(?:phy|mag)\w*$", text)


def _pairs(entry: str) -> Values:
    if rank := _RANK.fullmatch(entry):
        return [("Tier", rank["tier"]), ("Type", rank["role"])]
    if prose := _PROSE.match(entry):
        return [(prose[1], entry[prose.end() :])]
    pairs: Values = []
    if len(entry) < _LONGEST and (weapon := _WEAPON.search(entry)):
        pairs += [("Attack name", weapon[1]), ("Range", weapon[2]), ("Damage", weapon[3])]
        entry = entry[: weapon.start()] + entry[weapon.end() :]
    before, *parts = _LABEL.split(entry)
    if before.strip("| "):
        return [*pairs, ("Description", entry)]
    values = (value.strip(" |,;·•") for value in parts[1::2])
    return [*zip(parts[::2], values, strict=True), *pairs]


def _features(lines: Sequence[Line], is_foe: bool) -> list[dict[str, str]]:
    openings = [(at, found) for at, line in enumerate(lines) if (found := _FEATURE.match(line.plain))]
    # One that follows a colon is a feature that the one before it hands out.
    openings = [(at, found) for at, found in openings if not (at and _hands_out(lines[at - 1]))]
    first = openings[0][0] if openings else len(lines)
    parts = [(name, "", part) for name, part in named(lines[:first])]
    for (at, found), end in zip(openings, [*(at for at, _ in openings[1:]), len(lines)], strict=False):
        # Among features that say their kind, one that does not is known by its bold name.
        own = next((i for i in range(at + 1, end) if _has_bold_name(lines[i])), end)
        parts.append((found[1], found[2], [lines[at].after(found.end()), *lines[at + 1 : own]]))
        parts += [(name, "", part) for name, part in named(lines[own:end])]
    text = paragraphs if is_foe else _with_questions
    return [{"name": name, "type": kind, "text": text(part)} for name, kind, part in parts]


def _hands_out(line: Line) -> bool:
    return line.plain.endswith(":") and not _FEATURE.fullmatch(line.plain)


def _has_bold_name(line: Line) -> bool:
    return not line.bullet and bool(re.match(r"[*_]{2,3}[^*_:]{1,60}(?::[*_]{2,3}|[*_]{2,3}:)", line.marked))


def _with_questions(lines: Sequence[Line]) -> str:
    """A place's feature ends in questions for the GM, whose italics a PDF's text has lost."""
    start = len(lines)
    for at in range(len(lines) - 1, 0, -1):
        line = lines[at]
        if line.bullet or line.marked != line.plain or re.search(r"[.!](?: |$)", line.plain):
            break
        if lines[at - 1].ends_sentence:
            start = at
    questions = " ".join(line.plain for line in lines[start:]).strip()
    return f"{paragraphs(lines[:start])}\n\n*{questions}*" if questions.endswith("?") else paragraphs(lines)
