// A player's answer shortens a card, but the rows keep their height until the GM's hand is back on the keypad.

import { link } from "./link.js";

const grids = document.getElementsByClassName("cards");

function hold() {
  for (const grid of grids) {
    if (!grid.querySelector(".asks")) continue;
    grid.style.gridTemplateRows = getComputedStyle(grid).gridTemplateRows.replace(/[\d.]+px/g, "minmax($&, auto)");
  }
}

function release() {
  for (const grid of grids) grid.removeAttribute("style");
}

// This is imported before main.js listens, so it measures the page as it was before the push.
link.addEventListener("push", hold);
document.addEventListener("input", release);
matchMedia("(orientation: portrait)").addEventListener("change", release);
