// The GM's keys. templates/shared/gm/keys.html lists them.

import { amountOf, ready } from "../keypad.js";
import { closePanel, openPanel } from "../panel.js";
import { undoLatest } from "./dock.js";
import { all, entry, reset, select, selectAll, selected } from "./targets.js";

const inSight = (selector) => all(selector).filter((element) => element.offsetParent);

/** The one `by` places on from `from`, round the end. With no `from`, the first or the last. */
function onFrom(elements, from, by) {
  const at = elements.indexOf(from);
  return elements.at((at < 0 && by < 0 ? -1 : at + by) % elements.length);
}

function step(by, keep) {
  // A roster may be put in order by its stylesheet.
  const rank = (target) => target.closest("[data-rank]")?.dataset.rank ?? 99;
  const buttons = inSight("[data-target]").sort((a, b) => rank(a) - rank(b));
  const from = buttons.includes(document.activeElement) ? document.activeElement : selected().at(-1);
  const next = onFrom(buttons, from, by);
  if (!next) return;
  select([...new Set([...(keep ? selected() : []), next])]);
  next.focus();
}

const focusNext = (selector) => onFrom(inSight(selector), document.activeElement, 1)?.focus();

const KEYS = {
  "?": () => openPanel("panel/keys"),
  ArrowLeft: ({ shiftKey }) => step(-1, shiftKey),
  ArrowRight: ({ shiftKey }) => step(1, shiftKey),
  ArrowUp: ({ shiftKey }) => step(-1, shiftKey),
  ArrowDown: ({ shiftKey }) => step(1, shiftKey),
  a: () => selectAll("#party"),
  p: () => focusNext("main [data-prompt] button:first-of-type, #offers button:first-of-type"),
  u: undoLatest,
};

/** Adds a key, for a rulebook's own script. */
export function bind(key, action) {
  KEYS[key] = action;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") return closePanel() || reset();
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("#panel")) return;
  const amount = amountOf(entry());
  const typing = amount.value && !amount.matches("[data-local-loaded]");
  const idle = target === amount && !typing && amount.inputMode === "none";
  if (target.matches("select, textarea, input:not([type=checkbox], [type=radio])") && !idle) return;
  if (key.startsWith("Arrow") && target.matches("[type=radio], [tabindex='0']")) return;
  const [shortcut] = inSight(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  // Enter on a card sends what is loaded or typed, and does not take the target off again.
  const loaded = entry().matches("[data-local-move]") || (selected().includes(target) && ready(entry()));
  const sends = key === "Enter" && target.matches("[data-target]") && loaded;
  if (/^[\dd]$/.test(key)) return amount.focus();
  if (!sends && !shortcut && !Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  if (sends) entry().requestSubmit();
  else if (shortcut) shortcut.click();
  else KEYS[key](event);
});
