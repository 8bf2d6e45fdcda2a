"""What only a browser can measure: page to page, and all that a new player downloads."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.browser import Screens, button, launch, live, tap

NOW = "performance.timeOrigin + performance.now()"
MARK_SEND = f"addEventListener('click', () => window.sent = {NOW}, true)"
MARK_CHANGE = f"""() => {{ window.changed = new Promise(resolve => new MutationObserver(() => resolve({NOW}))
  .observe(document.querySelector('.sheet'), {{attributeFilter: ['data-health']}})) }}"""


def first_load(screens):
    """From the invitation to a live sheet: headers, bodies and socket frames, as sent."""
    page, sizes = screens.open("/healthz"), []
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


def measure(server, hits):

    with (
        sync_playwright() as playwright,
        Screens(launch(playwright), server) as screens,
    ):
        gm = screens.desk()
        phone, kilobytes = first_load(screens)
        gm.evaluate(MARK_SEND)
        times = []
        for number in range(hits):
            tap(gm, "Mira", "3")
            gm.get_by_label("Heal" if number % 2 else "Direct", exact=True).check()
            phone.evaluate(MARK_CHANGE)
            button(gm, "Send").click()
            times.append(phone.evaluate("window.changed") - gm.evaluate("window.sent"))
        return {"page_to_page_ms": median(times), "first_load_kb": kilobytes}
