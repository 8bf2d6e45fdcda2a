"""Screens are made of pieces. Pages and pushes draw the same pieces, each once for its audience."""

import re
from collections import defaultdict
from collections.abc import Container, Generator, Iterable
from functools import cache, lru_cache, partial
from hashlib import blake2b
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from combat.history.entries import Entry
from combat.history.log import Page
from combat.rules.rulebook import Rulebook
from combat.screens import visibility
from combat.screens.compiling import render
from combat.screens.narrowing import Narrowing, narrowing_at
from combat.screens.templating import jinja, template
from combat.screens.view import Scene, View
from combat.screens.visibility import Receipt, Viewer

# An audience, a template's name, and the key of the record that it shows, if any.
Piece = tuple[Viewer, str, str]
# Users' text is escaped, so it cannot pass for one of these.
_NESTED = "<!--piece "
# Every piece is one element, which opens with its id.
_ROOT = re.compile(r'<(\w+) id="[^"]+"')
# In place of a snapshot that would change nothing.
SAME_SCREEN = '<div hx-swap-oob="outerMorph" id="screen" data-same></div>'


@lru_cache(maxsize=8192)
def _nest(name: str, key: str = "", shared: bool = False) -> Markup:
    """In a template: put a piece here. A shared one is drawn once for all players."""
    return Markup(f"{_NESTED}{name} {escape(key)} {'shared' if shared else ''}-->")


class Drawing(NamedTuple):
    """A template's HTML, cut where its nested pieces go."""

    parts: list[str]
    nested: list[Piece]

    @classmethod
    def of(cls, html: str, viewer: Viewer) -> "Drawing":
        if _NESTED not in html:
            return cls([html], [])
        first, *rest = html.split(_NESTED)
        parts, nested = [first], []
        for part in rest:
            which, _, after = part.partition("-->")
            name, key, shared = which.split(" ")
            parts.append(after)
            nested.append((viewer.shared if shared else viewer, name, key))
        return cls(parts, nested)

    def own(self, viewer: Viewer) -> set[Piece]:
        """Less the shared pieces, which other players' screens may still hold."""
        return {piece for piece in self.nested if piece[0] == viewer}


_NOTHING = Drawing([""], [])


def out_of_band(html: str) -> str:
    """Have htmx morph this element over the one with its id, which keeps focus and typed text."""
    return html.replace(" ", ' hx-swap-oob="outerMorph" ', 1)


def digest(swap: str) -> str:
    """Names a whole screen, so that a page which already shows it need not be sent it again."""
    return blake2b(swap.encode(), digest_size=8).hexdigest()


@cache
def _names(book: Rulebook) -> dict[str, Any]:
    """What every one of a rulebook's templates may use."""
    return {**jinja().globals, "rules": book.for_templates, "piece": _nest, "own": partial(template, book)}


@lru_cache(maxsize=4096)
def receipt_html(book: Rulebook, receipt: Receipt) -> str:
    return render(template(book, "receipt"), {**_names(book), "receipt": receipt})


class Screens:
    def __init__(self, scene: Scene, shown: "Screens | None" = None) -> None:
        """With the pieces of screens already `shown`, to `redraw` for this scene. Those stay as they are."""
        self.scene = scene
        self._narrowing = Narrowing(scene.table) if shown else narrowing_at(scene.table)
        self._drawn: dict[Piece, Drawing] = shown._drawn.copy() if shown else {}
        # The sets are shared with `shown`. They only grow, and a reader too many is drawn to no effect.
        self._readers: dict[str, set[Piece]] = shown._readers.copy() if shown else defaultdict(set)

    def _render(self, view: View, name: str, **context: Any) -> Drawing:
        html = render(template(view.book, name), {**_names(view.book), "view": view, **context})
        return Drawing.of(html.strip(), view.viewer)

    def _drawing(self, piece: Piece) -> Drawing:
        if drawing := self._drawn.get(piece):
            return drawing
        viewer, name, key = piece
        view, table = View(self.scene, viewer), self.scene.table
        if key and not visibility.record(table.get(key), viewer, table):
            return _NOTHING
        drawing = self._drawn[piece] = self._render(view, name, key=key)
        for topic in view.read:
            self._readers[topic].add(piece)
        return drawing

    def _draw_nested(self, drawing: Drawing) -> Generator[None, None, None]:
        for piece in drawing.nested:
            if piece not in self._drawn:
                yield from self._draw_nested(self._drawing(piece))
                yield

    def _filled(self, drawing: Drawing, shown: Container[Piece] = ()) -> str:
        """With its nested pieces in place. One that is already `shown` goes as a stub, to be left alone."""
        if not drawing.nested:
            return drawing.parts[0]
        html = [drawing.parts[0]]
        for piece, after in zip(drawing.nested, drawing.parts[1:], strict=True):
            inner = self._drawing(piece)
            root = piece in shown and _ROOT.match(inner.parts[0])
            html += f"{root[0]} data-same></{root[1]}>" if root else self._filled(inner), after
        return "".join(html)

    def whole(self, viewer: Viewer, name: str, **context: Any) -> Markup:
        """A template that is not kept, such as a screen or a panel, with its pieces filled in."""
        return Markup(self._filled(self._render(View(self.scene, viewer), name, **context)))

    def receipt(self, entry: Entry, viewer: Viewer, undone: bool = False) -> str:
        read = visibility.receipt(self._narrowing.of(entry, viewer), viewer, self.scene.table, undone)
        return receipt_html(self.scene.book, read) if read else ""

    def receipts(self, viewer: Viewer, page: Page) -> Markup:
        return Markup("".join(self.receipt(e, viewer, e.seq in page.undone) for e in page.entries))

    def screen(self, viewer: Viewer, page: Page) -> Markup:
        return self.whole(viewer, f"screens/{viewer.role}", log=self.receipts(viewer, page))

    def log(self, viewer: Viewer, page: Page) -> Generator[None, None, Markup]:
        """The receipts, with a yield after each."""
        drawn = []
        for entry in page.entries:
            drawn.append(self.receipt(entry, viewer, entry.seq in page.undone))
            yield
        return Markup("".join(drawn))

    def snapshot(self, viewer: Viewer, page: Page) -> Generator[None, None, str]:
        """A screen as a swap. Like `redraw`, it yields between pieces, for a caller who may pause."""
        log = yield from self.log(viewer, page)
        drawing = self._render(View(self.scene, viewer), f"screens/{viewer.role}", log=log)
        yield from self._draw_nested(drawing)
        return out_of_band(self._filled(drawing))

    def redraw(
        self, topics: Iterable[str], watching: Container[Viewer]
    ) -> Generator[None, None, dict[Viewer, str]]:
        """For each audience, the swaps that bring its screens up to date on these topics."""
        stale = {piece for topic in topics for piece in self._readers.pop(topic, ())}
        old = {piece: self._drawn.pop(piece) for piece in stale if piece in self._drawn}
        changed: dict[Piece, str] = {}
        gone: list[Piece] = []
        for piece, was in old.items():
            viewer = piece[0]
            now = self._drawing(piece) if viewer in watching else _NOTHING
            if now.nested != was.nested:
                gone += was.own(viewer) - now.own(viewer)
                yield from self._draw_nested(now)
            if now not in (was, _NOTHING):
                changed[piece] = out_of_band(self._filled(now, set(was.nested)))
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
        nested = {inner for piece in changed for inner in self._drawn[piece].nested}
        while gone:
            piece = gone.pop()
            changed.pop(piece, None)
            if piece not in nested:
                gone += self._drawn.pop(piece, _NOTHING).own(piece[0])
