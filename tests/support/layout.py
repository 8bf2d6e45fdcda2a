"""Broken words, cut or overlapping text, sideways scrolling, raw Markdown and bare disclosures on a page."""

from pathlib import Path

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
PHONES = ((320, 640), (375, 667))
SIZES = (*PHONES, (768, 1024), (1366, 680), (1920, 1080))


def as_it_stands(page, within="html"):
    return page.evaluate(SCRIPT, within)


def misfits(page, within="html", sizes=None):
    """At each size, with the browser's own setting for text at 100% and at 200%."""
    browser, before, found = page.context.new_cdp_session(page), page.viewport_size, {}
    page.evaluate("document.fonts.ready.then(() => {})")
    for percent in (200, 100):
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
        for width, height in sizes or [tuple(before.values())]:
            page.set_viewport_size({"width": width, "height": height})
            found |= dict.fromkeys(as_it_stands(page, within), f"{width} px, {percent}%")
    page.set_viewport_size(before)
    browser.detach()
    return [f"{fault} ({where})" for fault, where in found.items()]
