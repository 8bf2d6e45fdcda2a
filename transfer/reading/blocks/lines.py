"""Text as lines, each with and without its Markdown, and wrapped lines as paragraphs again."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from transfer.reading.blocks import typesetting

_OPENING = re.compile(r"[\s>]*(#{1,6}\s+)?")
_EMPHASIS = re.compile(r"\*+|(?<!\w)_+|(?<!_)_+(?!\w)|`")
_MARKUP = re.compile(r"</?(?:br|b|i|em|strong|p|div|span)\b[^<>]{0,200}>|\\$|^\[![\w-]{1,30}\][+-]?")
_RULE = re.compile(r"([-*_=] ?){3,}")
_TABLE_RULE = re.compile(r"\|[-:| ]{3,}")
_BULLET = re.compile(r"[•◦▪●‣]\s*|[-*+]\s+")
_NUMBERED = re.compile(r"\d{1,2}[.)] [A-Z*]")
_SENTENCE_END = (".", "!", "?", ":", ".”", ".)", '."', "?”")
_NAMED = re.compile(r"([^:.]{1,60})[:.](?: |$)")
_ASIDES = frozenset({"tip", "note", "example"})


class Line(NamedTuple):
    # Its page in a PDF, or else its line.
    at: int
    plain: str
    # With its emphasis, which a feature's text keeps.
    marked: str
    heading: bool = False
    bullet: bool = False

    @property
    def ends_sentence(self) -> bool:
        return self.plain.endswith(_SENTENCE_END)

    def after(self, count: int) -> "Line":
        """What follows its first so many plain characters, such as a feature's name."""
        at = 0
        for character in self.plain[:count]:
            at = self.marked.find(character, at) + 1
        # Emphasis that closes the name stands before the space, and any that opens the text after it.
        rest = self.marked[at:] if self.plain[count - 1] == " " else self.marked[at:].lstrip("*_")
        return Line(self.at, self.plain[count:].strip(), rest.strip())


def lines_of(numbered: Iterable[tuple[int, str]]) -> list[Line]:
    """From lines with their places. Blank ones stay, since they part paragraphs."""
    places, texts = [], []
    for at, text in numbered:
        places.append(at)
        texts.append(text)
    lines = map(_line, places, typesetting.mended("\n".join(texts)).split("\n"))
    return _untabled([line for line in lines if not typesetting.FOOTER.fullmatch(line.plain)])


def _untabled(lines: list[Line]) -> list[Line]:
    """A Markdown table of one row becomes labelled numbers: "HP: 4 | Stress: 2"."""
    for at in range(1, len(lines) - 1):
        if _TABLE_RULE.fullmatch(lines[at].plain) and not any(
            "|" in one.plain for one in lines[at + 2 : at + 3]
        ):
            labels, values = (
                re.split(r" ?\| ?", one.plain.strip("| ")) for one in (lines[at - 1], lines[at + 1])
            )
            text = " | ".join(f"{label}: {value}" for label, value in zip(labels, values, strict=False))
            lines[at - 1 : at + 2] = [Line(lines[at].at, words, words) for words in (text, "", "")]
    return lines


def _line(at: int, text: str) -> Line:
    opening = _OPENING.match(text)
    assert opening
    marked = " ".join(_MARKUP.sub(" ", text[opening.end() :].rstrip()).split())
    if _RULE.fullmatch(marked):
        return Line(at, "", "")
    bullet = _BULLET.match(marked)
    marked = marked[bullet.end() :] if bullet else marked
    plain = " ".join(_EMPHASIS.sub("", marked).split())
    capitals = plain.isupper() and re.search("[A-Z]{3}", plain) and not re.search(r"[.,]$|[-:] ?\+?\d", plain)
    return Line(at, plain, marked, bool(opening[1] or capitals or _is_tier_title(plain)), bool(bullet))


def _is_tier_title(plain: str) -> bool:
    return plain.startswith("TIER ") and "(LEVEL" in plain


def paragraphs(lines: Sequence[Line]) -> str:
    """As Markdown. Where no blank line says so, a sentence that leaves room on its line ends a paragraph."""
    width = max((len(line.plain) for line in lines[1:]), default=0)
    text, previous, blank = [], None, False
    for line in lines:
        if not line.plain:
            blank = True
            continue
        listed = line.bullet or (_NUMBERED.match(line.plain) and previous and previous.ends_sentence)
        if previous is None:
            joint = ""
        elif listed:
            joint = "\n"
        elif blank or (previous is not lines[0] and _stops_short(previous, line, width)):
            joint = "\n\n"
        else:
            joint = "" if re.search(r"\w[-—]$", previous.plain[-2:]) else " "
        text += [joint, "- " if line.bullet else "", line.marked]
        previous, blank = line, False
    return "".join(text)


def _stops_short(line: Line, following: Line, width: int) -> bool:
    return line.ends_sentence and len(line.plain) + len(following.plain.partition(" ")[0]) < width * 0.85


def named(lines: Sequence[Line]) -> Iterator[tuple[str, list[Line]]]:
    """Parts that each open with a name: "Rally: Once per…". What comes before the first has the name ""."""
    name, part = "", list[Line]()
    may_open = True
    for line in lines:
        found = _NAMED.match(line.plain) if may_open and not (line.bullet and part) else None
        if found and typesetting.is_title(found[1]) and _is_name(found[1]):
            if name or any(one.plain for one in part):
                yield name, part
            name, part = found[1], [line.after(found.end())]
        else:
            part.append(line)
        may_open = not line.plain or line.ends_sentence
    if name or any(one.plain for one in part):
        yield name, part


def _is_name(words: str) -> bool:
    return words[0].isalpha() and words.casefold() not in _ASIDES


def sections(lines: Sequence[Line]) -> Iterator[tuple[Line, list[Line]]]:
    """Each heading, with the lines under it."""
    heading, body = Line(1, "", ""), list[Line]()
    for line in lines:
        if line.heading:
            yield heading, body
            heading, body = line, []
        else:
            body.append(line)
    yield heading, body
