"""Screens are made of pieces. Pages and pushes draw the same pieces, each once for its audience."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache, partial
from typing import Any

from markupsafe import Markup, escape

from combat.history.log import Page
from combat.rules.rulebook import Rulebook
from combat.screens import visibility
from combat.screens.templating import template
from combat.screens.view import Scene, View
from combat.screens.visibility import Receipt, Viewer

# An audience, a template's name, and the key of the record that it shows, if any.
Piece = tuple[Viewer, str, str]
# Users' text is escaped, so it cannot pass for one of these.
_NESTED = re.compile(r"<!--piece ([\w/]+) ([\w-]*) (shared)?-->")
# Every piece is one element, which opens with its id.
_ROOT = re.compile(r'<(\w+) id="[^"]+"')


def _nest(name: str, key: str = "", shared: bool = False) -> Markup:
    """In a template: put a piece here. A shared one is drawn once for all players."""
    return Markup(f"<!--piece {name} {escape(key)} {'shared' * shared}-->")


def out_of_band(html: str) -> str:
    """Have htmx morph this element over the one with its id, which keeps focus and typed text."""
    return html.replace(" ", ' hx-swap-oob="outerMorph" ', 1)


@lru_cache(maxsize=4096)
def receipt_html(book: Rulebook, receipt: Receipt) -> Markup:
    return Markup(template(book, "receipt").render(receipt=receipt))


class Screens:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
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

    def receipts(self, viewer: Viewer, page: Page) -> Markup:
        read = (visibility.receipt(e, viewer, self.scene.table, e.seq in page.undone) for e in page.entries)
        return Markup("".join(receipt_html(self.scene.book, receipt) for receipt in read if receipt))

    def screen(self, viewer: Viewer, page: Page) -> Markup:
        return self.whole(viewer, f"screens/{viewer.role}", log=self.receipts(viewer, page))

    def advance(self, scene: Scene, topics: Iterable[str], watching: Container[Viewer]) -> dict[Viewer, str]:
        """Move to a new scene. For each audience, the swaps that bring its screens up to date."""
        self.scene = scene
        stale = {piece for topic in topics for piece in self._readers.pop(topic, ())}
        old = {piece: html for piece in stale if (html := self._drawn.pop(piece, None))}
        swaps: dict[Viewer, str] = defaultdict(str)
        for piece, was in old.items():
            viewer = piece[0]
            if viewer in watching and (now := self._html(piece)) not in ("", was):
                shown = {match[0] for match in _NESTED.finditer(was)}
                swaps[viewer] += out_of_band(self._filled(now, viewer, shown))
        return swaps
