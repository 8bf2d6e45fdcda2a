"""What axe-core finds on a page in either theme, and what does not fit it at 100% or 200% text."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.layout import misfits

AXE = """async ([within, only]) => {
  const options = {resultTypes: ["violations"], preload: false, runOnly: only ?? undefined};
  const found = await axe.run(within, options);
  return found.violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 150)}`));
}"""


def faults(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    found = page.evaluate(AXE, [within, None]) + misfits(page, within)
    page.emulate_media(color_scheme="light")
    return found + page.evaluate(AXE, [within, ["color-contrast"]])
