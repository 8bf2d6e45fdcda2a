// What is wrong with a page's layout as it stands: each fault is its kind, where it is, and the text.
(within) => {
  const root = document.querySelector(within);
  const faults = new Set();
  const range = new Range();
  const styles = new Map();
  const style = (box) => styles.get(box) ?? styles.set(box, getComputedStyle(box)).get(box);
  const named = (box) => box.localName + (box.classList[0] ? `.${box.classList[0]}` : "");
  const report = (kind, box, words) =>
    faults.add(`${kind} in ${named(box.parentElement ?? box)} > ${named(box)}: ${words.trim().slice(0, 50)}`);

  function rects(text, start = 0, end = text.length) {
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((rect) => rect.width > 1);
  }

  /** The boxes that a text is laid out in, from the innermost. What is fixed to the window has left the rest. */
  function around(box) {
    const last = !box.parentElement || style(box).position === "fixed";
    return last ? [box] : [box, ...around(box.parentElement)];
  }

  const forReadersOnly = (box) => style(box).clipPath.startsWith("inset(50%");
  const scrolls = (box) => ["auto", "scroll"].includes(style(box).overflowY);
  const clips = (box) => style(box).overflowX !== "visible" && box !== document.body;
  const opaque = (box) => style(box).position !== "static" && !style(box).backgroundColor.endsWith(", 0)");
  const framed = (box) => parseFloat(style(box).borderLeftWidth) > 0 || box.matches("button");

  /** A line's box is taller than its letters. */
  function ink({ left, right, top, bottom, height }) {
    return { left, right, top: top + height * 0.3, bottom: bottom - height * 0.25 };
  }
  const outSideways = (rect, edge) => rect.left < edge.left - 1 || rect.right > edge.right + 1;
  const outAbove = (rect, edge) => rect.top < edge.top - 1 || rect.bottom > edge.bottom + 1;

  function checkWords(text, box) {
    // A longer run of letters is an address or a key, which may break anywhere.
    for (const { 0: word, index } of text.data.matchAll(/(?<![\w/.-])[\p{L}\d’]{2,16}(?![\w/])/gu)) {
      const [first, ...rest] = rects(text, index, index + word.length);
      if (rest.some((rect) => rect.top > first.bottom - first.height / 2)) report("broken word", box, word);
    }
  }

  function checkEdges(text, lines, boxes) {
    let scrolled = false;
    for (const box of boxes) {
      if (style(box).display === "inline" || style(box).display === "contents") continue;
      if (!clips(box) && !framed(box)) continue;
      const edge = box.getBoundingClientRect();
      scrolled ||= scrolls(box);
      if (lines.some((line) => outSideways(line, edge) || (!scrolled && outAbove(line, edge) && clips(box)))) {
        return report(clips(box) ? "cut text" : "spilt text", boxes[0], text.data);
      }
    }
  }

  const layers = new Map();
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    let box = text.parentElement;
    while (style(box).display === "contents") box = box.parentElement;
    if (!text.data.trim() || box.closest("textarea, select, svg")) continue;
    if (!box.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const boxes = around(box);
    const lines = rects(text).map(ink);
    if (!lines.length || boxes.some(forReadersOnly) || boxes.some((one) => one.matches(".unseen"))) continue;
    if (/\*\*|__|(?<![\w*])[*_]\p{L}[\p{L} ]*[*_](?!\w)|^#+ /u.test(text.data)) report("raw Markdown", box, text.data);
    if (lines.length > 1) checkWords(text, box);
    checkEdges(text, lines, boxes);
    const layer = boxes.find((one) => opaque(one) || scrolls(one)) ?? boxes.at(-1);
    if (!layers.has(layer)) layers.set(layer, []);
    layers.get(layer).push(...lines.map((line) => ({ ...line, text })));
  }

  for (const lines of layers.values()) {
    lines.sort((one, other) => one.top - other.top);
    lines.forEach((one, at) => {
      for (let next = at + 1, other; (other = lines[next])?.top < one.bottom; next++) {
        if (one.text === other.text || Math.min(one.right, other.right) - Math.max(one.left, other.left) < 2) continue;
        report("overlap", one.text.parentElement, `${one.text.data.trim()} / ${other.text.data.trim()}`);
      }
    });
  }

  for (const box of [root, ...root.querySelectorAll("*")]) {
    const slides = box === document.documentElement || ["auto", "scroll"].includes(style(box).overflowX);
    const wide = (slides || box.matches(".card")) && box.scrollWidth > box.clientWidth + 1;
    if (wide && box.checkVisibility() && !box.matches("textarea")) report("too wide", box, "");
    if (box.matches("summary") && style(box).display === "list-item" && style(box).listStyleType !== "none") {
      report("bare disclosure", box, box.textContent);
    }
  }
  return [...faults];
}
