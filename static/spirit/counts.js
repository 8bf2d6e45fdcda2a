// A Gate's ten-counts. Each runs for data-seconds from its data-from, and without one has not begun.

import { serverNow } from "../js/clock.js";
import { link } from "../js/link.js";

function count() {
  for (const item of document.querySelectorAll(".ten-counts > li")) {
    const seconds = Number(item.dataset.seconds);
    const gone = item.dataset.from ? serverNow() - item.dataset.from : -Infinity;
    const phase = gone < -0.25 ? "waiting" : gone < seconds ? "running" : "over";
    const left = String(Math.min(seconds, Math.max(0, Math.ceil(seconds - gone))));
    if (item.dataset.localPhase !== phase) item.dataset.localPhase = phase;
    if (item.firstChild.textContent !== left) item.firstChild.textContent = left;
    const isTargets = item === item.parentElement.children[1];
    if (isTargets) item.closest(".gate").toggleAttribute("data-local-overdue", phase === "over");
  }
}

link.addEventListener("frame", count);
setInterval(count, 250);
count();
