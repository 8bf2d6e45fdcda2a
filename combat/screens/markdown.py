"""Users' Markdown as safe HTML, with chosen phrases marked."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

Span = tuple[int, int]
# Given the words without their Markdown, says which stretches to mark, in order.
Marker = Callable[[str], Iterable[Span]]

# Indented lines are how files wrap their text, and never code.
_MARKDOWN = MarkdownIt("zero").enable(
    ["emphasis", "list", "newline", "escape", "heading", "blockquote", "table"]
)


@lru_cache(maxsize=4096)
def markdown(text: str, marker: Marker | None = None) -> Markup:
    """Emphasis, lists and tables. Raw HTML, links and images stay the text that they were."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            # A user's heading is no part of the page's outline.
            token.tag, token.attrs = "p", {"class": "heading"} if token.nesting == 1 else {}
    if marker:
        _mark([token for token in tokens if token.children], marker)
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _words(token: Token) -> str:
    return "\n" if token.type.endswith("break") else token.content


def _mark(paragraphs: list[Token], marker: Marker) -> None:
    spans = list(marker("\n\n".join("".join(map(_words, p.children or ())) for p in paragraphs)))
    at = 0
    for paragraph in paragraphs:
        children: list[Token] = []
        for child in paragraph.children or ():
            children += _split(child.content, at, spans) if child.type == "text" else [child]
            at += len(_words(child))
        paragraph.children, at = children, at + 2


def _split(words: str, at: int, spans: list[Span]) -> Iterator[Token]:
    done = 0
    for start, end in spans:
        start, end = max(done, start - at), min(len(words), end - at)
        if start < end:
            yield Token("text", "", 0, content=words[done:start])
            yield Token("mark_open", "mark", 1)
            yield Token("text", "", 0, content=words[start:end])
            yield Token("mark_close", "mark", -1)
            done = end
    yield Token("text", "", 0, content=words[done:])
