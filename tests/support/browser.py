"""Phones and desks in a real browser."""

import os
import shutil

from playwright.sync_api import expect

from tests.support.services import require

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1360, "height": 800}}
# Puts a drawing of a screen or a panel in its place on an open page.
SHOW = """([name, html]) => {
  const panel = document.getElementById("panel");
  if (name === "screen") document.getElementById("screen").outerHTML = html;
  else document.getElementById("panel-body").innerHTML = html;
  panel.open = name !== "screen";
}"""


def find_chromium():
    # The shell is the same engine with no window to draw for each device, which is most of a test's time.
    names = ["chromium-headless-shell", "chromium", "chromium-browser"]
    names += ["google-chrome", "google-chrome-stable", "chrome"]
    names += ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"]
    names += [r"C:\Program Files\Google\Chrome\Application\chrome.exe"]
    found = next(filter(None, map(shutil.which, [os.environ.get("SCATHE_CHROME", ""), *names])), None)
    return require(found, "Install Chrome or Chromium (apt install chromium), or set SCATHE_CHROME to it.")


def launch(playwright):
    # Every other name fails to resolve, so that a page which leans on the internet fails here too.
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=[rules, "--no-proxy-server", "--disable-quic"]
    )


def button(where, name, exact=True):
    return where.get_by_role("button", name=name, exact=exact)


def tap(where, *names):
    for name in names:
        button(where, name).click()


def reach(*controls):
    """Tap each where it stands. A plain click scrolls the page about while a control is not yet ready."""
    for control in controls:
        control.click(scroll="none")


def reach_for(where, *names):
    reach(*(button(where, name) for name in names))


def choose(where, start):
    """Tap an option by the start of its name, which goes on to state its outcome."""
    button(where, start, exact=False).first.click()


def live(page):
    expect(page.locator("#link")).to_have_attribute("data-state", "live")
    return page


def card(page, name):
    return page.locator(".card").filter(has=button(page, name))


class Screens:
    def __init__(self, browser, server, **defaults):
        self.browser, self.server = browser, server
        self.defaults = {"color_scheme": "dark"} | defaults
        self.contexts, self.errors = [], []

    def open(self, path, device=PHONE, **options):
        """A new device, with cookies of its own."""
        context = self.browser.new_context(**self.defaults | device | options)
        context.set_default_timeout(20_000)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))
        page.goto(path if "://" in path else self.server.named_url + path)
        return page

    def desk(self, rulebook="thresholds", device=DESK, **options):
        """The GM's dashboard of a new sample campaign."""
        self.gm = self.server.sample(rulebook)
        return live(self.open(self.gm.link("k"), device, **options))

    def phone(self, name, device=PHONE, **options):
        """A player who takes up the last desk's invitation."""
        page = self.open(self.gm.link("join"), device, **options)
        tap(page, name)
        return live(page)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for context in self.contexts:
            context.close()
        assert self.errors == [], self.errors
