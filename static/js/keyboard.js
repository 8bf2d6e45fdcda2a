// The GM's keys. templates/shared/gm/keys.html lists them.

import { amountOf, entry, reset, select, selectAll, selected } from "./keypad.js";
import { closePanel, openPanel } from "./panel.js";

function step(by, keep) {
  const targets = [...document.querySelectorAll("[data-target]")].filter((target) => target.offsetParent);
  // A roster may be put in order by its stylesheet.
  const rank = (target) => target.closest("[data-rank]")?.dataset.rank ?? 99;
  targets.sort((a, b) => rank(a) - rank(b));
  const from = targets.indexOf(targets.includes(document.activeElement) ? document.activeElement : selected().at(-1));
  const next = targets.at((from < 0 && by < 0 ? -1 : from + by) % targets.length);
  if (!next) return;
  select([...new Set([...(keep ? selected() : []), next])]);
  next.focus();
}

const KEYS = {
  "?": () => openPanel("panel/keys"),
  ArrowLeft: ({ shiftKey }) => step(-1, shiftKey),
  ArrowRight: ({ shiftKey }) => step(1, shiftKey),
  a: () => selectAll("#party"),
  p: () => document.querySelector("main [data-prompt] button")?.focus(),
  u: () => [...document.querySelectorAll("#log button")].find((button) => button.textContent === "Undo")?.click(),
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") return closePanel() || reset();
  if (!entry() || event.ctrlKey || event.metaKey || event.altKey || target.closest("#panel")) return;
  const amount = amountOf(entry());
  const idle = target === amount && !amount.value && amount.inputMode === "none";
  if (target.matches("select, textarea, input:not([type=checkbox], [type=radio])") && !idle) return;
  if (target.type === "radio" && key.startsWith("Arrow")) return;
  if (/^\d$/.test(key)) amount.focus();
  else if (key in KEYS) {
    event.preventDefault();
    KEYS[key](event);
  }
});
