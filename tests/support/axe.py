"""What axe-core finds on a page in either theme, and what overflows or breaks at 200% text."""

from axe_playwright_python.base import AXE_SCRIPT

AXE = """async ([within, only]) => {
  const options = {resultTypes: ["violations"], preload: false, runOnly: only ?? undefined};
  const found = await axe.run(within, options);
  return found.violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 150)}`));
}"""
OVERFLOW = """() => ["100%", "200%"].flatMap(size => {
  document.documentElement.style.fontSize = size;
  const boxes = [document.documentElement, ...document.querySelectorAll("#panel[open], .prompt, .card")];
  const wide = boxes.filter(box => box.scrollWidth > box.clientWidth + 1);
  document.documentElement.style.fontSize = "";
  return wide.map(box => `${box.id || box.tagName} overflows at ${size}`);
})"""
BROKEN_WORDS = """() => {
  document.documentElement.style.fontSize = "200%";
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range(), broken = [];
  for (let text; (text = texts.nextNode()); ) {
    for (const { 0: word, index } of text.data.matchAll(/\\b[A-Za-z]{2,12}\\b/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1 && text.parentElement.offsetWidth > 1) broken.push(word);
    }
  }
  document.documentElement.style.fontSize = "";
  return broken;
}"""


def faults(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    found = page.evaluate(AXE, [within, None]) + page.evaluate(OVERFLOW)
    page.emulate_media(color_scheme="light")
    return found + page.evaluate(AXE, [within, ["color-contrast"]])
