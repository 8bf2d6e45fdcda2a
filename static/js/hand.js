// A player's screen: its tabs, and the parts of them that are fetched only once they are seen.

import { link, live } from "./link.js";
import { closeTopmost, draw } from "./panel.js";

const hand = document.getElementById("screen");
const fetched = new WeakMap();

function fetchWhatIsSeen() {
  for (const part of hand.querySelectorAll("[data-fetch]")) {
    const address = part.dataset.fetch;
    if (!part.offsetParent || fetched.get(part) === address) continue;
    fetched.set(part, address);
    fetch(address)
      .then((response) => (response.ok ? response.text() : Promise.reject()))
      .then((html) => fetched.get(part) === address && draw(part, html))
      .catch(() => fetched.delete(part));
  }
}

document.addEventListener("click", ({ target }) => {
  const { tab } = target.dataset;
  if (!tab) return;
  hand.dataset.localTab = tab;
  for (const button of target.parentElement.children) button.setAttribute("aria-pressed", button === target);
  scrollTo(0, 0);
  fetchWhatIsSeen();
});

// A drawer has done its job once its keypad has been sent.
addEventListener("submit", ({ target }) => {
  if (!target.querySelector(".error")) target.closest(".drawer")?.removeAttribute("open");
});

link.addEventListener("frame", ({ detail: { header, html } }) => {
  if (!html || header.preview) return;
  // Asking what is seen would lay the page out now, and again for the next frame.
  requestAnimationFrame(fetchWhatIsSeen);
  if (hand.querySelector(".prompt")) import("./attention.js");
  if (hand.querySelector(".ten-counts")) import("../spirit/counts.js");
});
addEventListener("keydown", ({ key }) => key === "Escape" && closeTopmost());
addEventListener("resize", fetchWhatIsSeen);
// Safari lets a page sound only if it was made ready during a tap.
// It waits for a signal, because a browser never tries a failed import again.
addEventListener("pointerdown", () => live && import("./attention.js"));
