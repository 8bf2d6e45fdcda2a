"""Screens are made of pieces. Pages and pushes draw the same pieces, each once for its audience."""

import re
from collections import defaultdict
from collections.abc import Container, Generator, Iterable
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any

from markupsafe import Markup, escape

from combat.history.entries import Entry
from combat.history.log import Page
from combat.rules.rulebook import Rulebook
from combat.screens import visibility
from combat.screens.narrowing import Narrowing
from combat.screens.templating import template
from combat.screens.view import Scene, View
from combat.screens.visibility import Receipt, Viewer

# An audience, a template's name, and the key of the record that it shows, if any.
Piece = tuple[Viewer, str, str]
# Users' text is escaped, so it cannot pass for one of these.
_NESTED = re.compile(r"<!--piece ([\w/]+) ([\w-]*) (shared)?-->")
# Every piece is one element, which opens with its id.
_ROOT = re.compile(r'<(\w+) id="[^"]+"')
# In place of a snapshot that would change nothing.
SAME_SCREEN = '<div hx-swap-oob="outerMorph" id="screen" data-same></div>'


def _nest(name: str, key: str = "", shared: bool = False) -> Markup:
    """In a template: put a piece here. A shared one is drawn once for all players."""
    return Markup(f"<!--piece {name} {escape(key)} {'shared' * shared}-->")


def _nested(html: str, viewer: Viewer) -> list[Piece]:
    return [(viewer.shared if shared else viewer, name, key) for name, key, shared in _NESTED.findall(html)]


def _own_nested(html: str, viewer: Viewer) -> set[Piece]:
    """Less the shared ones, which other players' screens may still hold."""
    return {piece for piece in _nested(html, viewer) if piece[0] == viewer}


def out_of_band(html: str) -> str:
    """Have htmx morph this element over the one with its id, which keeps focus and typed text."""
    return html.replace(" ", ' hx-swap-oob="outerMorph" ', 1)


def digest(swap: str) -> str:
    """Names a whole screen, so that a page which already shows it need not be sent it again."""
    return blake2b(swap.encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=4096)
def receipt_html(book: Rulebook, receipt: Receipt) -> Markup:
    return Markup(template(book, "receipt").render(receipt=receipt))


class Screens:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._narrowing = Narrowing(scene.table)
        self._drawn: dict[Piece, str] = {}
        self._readers: dict[str, set[Piece]] = defaultdict(set)

    def _render(self, view: View, name: str, **context: Any) -> str:
        book = view.book
        own = partial(template, book)
        return own(name).render(view=view, rules=book.for_templates, piece=_nest, own=own, **context).strip()

    def _draw(self, piece: Piece) -> str:
        viewer, name, key = piece
        view, table = View(self.scene, viewer), self.scene.table
        if key and not visibility.record(table.get(key), viewer, table):
            return ""
        html = self._drawn[piece] = self._render(view, name, key=key)
        for topic in view.read:
            self._readers[topic].add(piece)
        return html

    def _html(self, piece: Piece) -> str:
        return self._drawn.get(piece) or self._draw(piece)

    def _draw_nested(self, html: str, viewer: Viewer) -> Generator[None, None, None]:
        for piece in _nested(html, viewer):
            if piece not in self._drawn:
                yield from self._draw_nested(self._draw(piece), piece[0])
                yield

    def _filled(self, html: str, viewer: Viewer, shown: Container[str] = ()) -> str:
        """With its nested pieces in place. One that is already `shown` goes as a stub, to be left alone."""

        def nested(match: re.Match[str]) -> str:
            piece = (viewer.shared if match[3] else viewer, match[1], match[2])
            inner = self._html(piece)
            if match[0] in shown and (root := _ROOT.match(inner)):
                return f"{root[0]} data-same></{root[1]}>"
            return self._filled(inner, piece[0])

        return _NESTED.sub(nested, html)

    def whole(self, viewer: Viewer, name: str, **context: Any) -> Markup:
        """A template that is not kept, such as a screen or a panel, with its pieces filled in."""
        return Markup(self._filled(self._render(View(self.scene, viewer), name, **context), viewer))

    def receipt(self, entry: Entry, viewer: Viewer, undone: bool = False) -> str:
        read = visibility.receipt(self._narrowing.of(entry, viewer), viewer, self.scene.table, undone)
        return receipt_html(self.scene.book, read) if read else ""

    def receipts(self, viewer: Viewer, page: Page) -> Markup:
        return Markup("".join(self.receipt(e, viewer, e.seq in page.undone) for e in page.entries))

    def screen(self, viewer: Viewer, page: Page) -> Markup:
        return self.whole(viewer, f"screens/{viewer.role}", log=self.receipts(viewer, page))

    def snapshot(self, viewer: Viewer, page: Page) -> Generator[None, None, str]:
        """A screen as a swap. Like `advance`, it yields between pieces, for a caller who may pause."""
        log = self.receipts(viewer, page)
        html = self._render(View(self.scene, viewer), f"screens/{viewer.role}", log=log)
        yield from self._draw_nested(html, viewer)
        return out_of_band(self._filled(html, viewer))

    def advance(
        self, scene: Scene, topics: Iterable[str], watching: Container[Viewer]
    ) -> Generator[None, None, dict[Viewer, str]]:
        """Move to a new scene. For each audience, the swaps that bring its screens up to date."""
        self.scene, self._narrowing = scene, Narrowing(scene.table)
        stale = {piece for topic in topics for piece in self._readers.pop(topic, ())}
        old = {piece: html for piece in stale if (html := self._drawn.pop(piece, None))}
        changed: dict[Piece, str] = {}
        gone: list[Piece] = []
        for piece, was in old.items():
            viewer = piece[0]
            if (now := self._html(piece) if viewer in watching else "") == was:
                continue
            if shown := {match[0] for match in _NESTED.finditer(was)}:
                gone += _own_nested(was, viewer) - _own_nested(now, viewer)
            if now:
                yield from self._draw_nested(now, viewer)
                changed[piece] = out_of_band(self._filled(now, viewer, shown))
            yield
        self._forget(gone, changed)
        swaps: dict[Viewer, str] = defaultdict(str)
        for piece, html in changed.items():
            swaps[piece[0]] += html
        return swaps

    def _forget(self, gone: list[Piece], changed: dict[Piece, str]) -> None:
        """Pieces that have left their screen are neither pushed nor kept, unless they only moved."""
        if not gone:
            return
        nested = {inner for piece in changed for inner in _nested(self._drawn[piece], piece[0])}
        while gone:
            piece = gone.pop()
            changed.pop(piece, None)
            if piece not in nested:
                gone += _own_nested(self._drawn.pop(piece, ""), piece[0])
