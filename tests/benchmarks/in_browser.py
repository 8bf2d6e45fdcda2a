"""What only a browser can measure: page to page, and all that a new player downloads."""

from contextlib import ExitStack
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks import heavy
from tests.support.browser import DESK, Screens, button, launch, live, tap

NOW = "performance.timeOrigin + performance.now()"
MARK_SEND = f"addEventListener('click', () => window.sent = {NOW}, true)"
MARK_CHANGE = f"""() => {{ window.changed = new Promise(resolve => new MutationObserver(() => resolve({NOW}))
  .observe(document.querySelector('.sheet [data-health]'), {{attributeFilter: ['data-health']}})) }}"""
# A direct hit, or the healing that follows it.
SET_UP = """heals => document.querySelector(
  heals ? '#entry [name=command][value=clear]' : '#entry [name=direct]').click()"""


def first_load(screens):
    """From the invitation to a live sheet: headers, bodies and socket frames, as sent."""
    # The browser's search for this blank page's icon is no part of the load.
    page, sizes = screens.open("/healthz"), []
    page.wait_for_load_state("networkidle")
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived", lambda e: sizes.append(len(e["response"]["payloadData"].encode()))
    )
    network.send("Network.enable")
    page.goto(screens.server.named_url + screens.gm.link("join"), wait_until="networkidle")
    tap(page, "Mira")
    live(page).wait_for_load_state("networkidle")
    return page, sum(sizes) / 1000


def make_heavy(server):
    """The sample campaign, filled out to the heavy table. Returns the GM's device."""
    gm = server.sample()
    with gm.connect(max_queue=None) as wire:
        wire.do("clear_foes", standing=True)
        for number in range(6 - len(gm.keys())):
            wire.do("add_character", name=f"Hireling {number}")
        for name, args in heavy.commands(gm, list(gm.keys().values())):
            assert "error" not in wire.do(name, **args)
    return gm


def page_to_page(gm, phone, hits):
    gm.evaluate(MARK_SEND)
    times = []
    for number in range(hits):
        tap(gm, "Mira", "3")
        gm.evaluate(SET_UP, bool(number % 2))
        phone.evaluate(MARK_CHANGE)
        button(gm, "Send").click()
        times.append(phone.evaluate("window.changed") - gm.evaluate("window.sent"))
    return times


def measure(server, hits):
    """It restarts the server, so that the first hit is the first since a start."""
    with (
        sync_playwright() as playwright,
        Screens(launch(playwright), server) as screens,
        ExitStack() as others,
    ):
        screens.gm = server.sample()
        _, kilobytes = first_load(screens)
        screens.gm = device = make_heavy(server)
        watching = [heavy.television(device), *map(device.invite, list(device.keys().values())[1:6])]
        server.kill()
        server.start()
        for watcher in watching:
            others.enter_context(watcher.connect(max_queue=None))
        times = page_to_page(live(screens.open(device.link("k"), DESK)), screens.phone("Mira"), hits)
        typical = median(times)
        return {"page_to_page_ms": typical, "first_hit_ratio": times[0] / typical, "first_load_kb": kilobytes}
