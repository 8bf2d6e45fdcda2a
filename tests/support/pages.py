"""Checks on pages in a real browser."""

from tests.support.server import until

_BOTH = """async () => {
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  return [document, fresh].map((page) => {
    const screen = page.getElementById("screen").cloneNode(true);
    screen.querySelectorAll("#link, [data-until], [data-preview], .keypad").forEach((own) => own.remove());
    return screen.textContent;
  });
}"""


def assert_fresh(*pages):
    """Each comes to read as a fresh page does, apart from what its own scripts write."""
    for page in pages:
        until(lambda page=page: len(set(page.evaluate(_BOTH))) == 1)


def stop_clock(page):
    """From here on the page's timers run only in `clock.run_for`, so a deadline holds on any machine."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
