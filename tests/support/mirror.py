"""A screen kept up to date by pushes alone, to hold against a fresh page."""

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser

from combat.history.log import PAGE


def parse(html):
    return BeautifulSoup(html, "html.parser")


def _by_id(root, name):
    return root.css_first(f'[id="{name}"]')


def _lines(html):
    """A tag a line, so that a difference can be read."""
    return html.replace("><", ">\n<").splitlines()


class Mirror:
    """It parses as a browser does, and some fifty times faster than `parse`."""

    def __init__(self, page):
        self._tree = LexborHTMLParser(page)

    def apply(self, html):
        """Do what htmx does with each out-of-band element."""
        for new in list(LexborHTMLParser(f"<body>{html}").body.iter(include_text=True)):
            style, _, selector = new.attrs["hx-swap-oob"].partition(":")
            del new.attrs["hx-swap-oob"]
            old = _by_id(self._tree, selector[1:] or new.id)
            assert old is not None, f"A push has no target on this page: {new.html[:200]}"
            if style == "outerMorph":
                for stub in new.css("[data-same]"):
                    stub.replace_with(_by_id(self._tree, stub.id))
                old.replace_with(new)
            else:
                old.inner_html = new.inner_html + ("" if style == "innerMorph" else old.inner_html)

    def _parts(self):
        screen, log = _by_id(self._tree, "screen").html, _by_id(self._tree, "log")
        if log is None:
            return _lines(screen), []
        return _lines(screen.replace(log.html, "")), [item.html for item in log.iter()][:PAGE]

    def assert_equals(self, page):
        (pushed, pushed_log), (fresh, fresh_log) = self._parts(), Mirror(page)._parts()
        assert pushed == fresh
        # A fresh page reads a fixed number of entries, and the viewer may not see them all.
        assert pushed_log[: len(fresh_log)] == fresh_log

    @property
    def page(self):
        return parse(self._tree.html)

    @property
    def text(self):
        return self.page.find(id="screen").get_text(" ")
