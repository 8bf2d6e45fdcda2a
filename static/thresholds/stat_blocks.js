// A foe's stat block opens, one at a time, and shows the text of one feature.

import { all, entry, selected, targets } from "../js/desk/targets.js";
import { amountOf } from "../js/keypad.js";

export const opened = () => document.querySelector("[data-local-open]");

export function open(row) {
  const top = row?.getBoundingClientRect().top;
  for (const one of all("[data-unfolds]")) {
    one.toggleAttribute("data-local-open", one === row);
    one.querySelector("[data-unfold]")?.setAttribute("aria-pressed", one === row);
  }
  if (!row) return;
  // As far as the list can scroll, the row stays under the finger when one above it closes.
  for (const list of [row.closest(".scrolls"), row.closest("main"), row.closest(".desk")]) {
    list.scrollTop += row.getBoundingClientRect().top - top;
  }
  row.scrollIntoView({ block: "nearest" });
}

function showText(button) {
  for (const part of all("[data-feature]", button.closest("[data-unfolds]"))) {
    part.toggleAttribute("data-local-shown", part.dataset.feature === button.dataset.feature);
  }
}

document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-unfolds]");
  if (target.closest("[data-unfold]")) open(row === opened() ? null : row);
  else if (target.closest("button[data-feature]")) showText(target.closest("button"));
});

// Once the GM is gathering targets, rows must stay where they are.
targets.addEventListener("tap", ({ detail: button }) => {
  const row = button.closest("[data-unfolds]");
  const begun = entry().matches("[data-local-move]") || amountOf(entry()).value;
  if (row && !begun && selected().length === 1 && selected()[0] === button) open(row);
});
