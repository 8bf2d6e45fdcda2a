"""A screen kept up to date by pushes alone, to hold against a fresh page."""

from bs4 import BeautifulSoup

from combat.history.log import PAGE


def parse(html):
    return BeautifulSoup(html, "html.parser")


class Mirror:
    def __init__(self, page):
        self.page = parse(page)

    def apply(self, html):
        """Do what htmx does with each out-of-band element."""
        for new in list(parse(html).children):
            style, _, selector = new.attrs.pop("hx-swap-oob").partition(":")
            old = self.page.find(id=selector[1:] or new["id"])
            assert old is not None, f"A push has no target on this page: {str(new)[:200]}"
            if style == "outerMorph":
                for stub in new.find_all(attrs={"data-same": True}):
                    stub.replace_with(self.page.find(id=stub["id"]))
                old.replace_with(new)
                continue
            if style == "innerMorph":
                old.clear()
            for child in reversed(list(new.children)):
                old.insert(0, child)

    def _parts(self):
        screen = parse(str(self.page.find(id="screen")))
        log = screen.find(id="log")
        receipts = [str(item) for item in log.extract().children] if log else []
        return screen.prettify(), receipts[:PAGE]

    def assert_equals(self, page):
        (pushed, pushed_log), (fresh, fresh_log) = self._parts(), Mirror(page)._parts()
        assert pushed == fresh
        # A fresh page reads a fixed number of entries, and the viewer may not see them all.
        assert pushed_log[: len(fresh_log)] == fresh_log

    @property
    def text(self):
        return self.page.find(id="screen").get_text(" ")
