// What a change feels like: the flash, the buzz, the moment's guard on a new prompt, and countdowns.

import { serverNow } from "./clock.js";

const SETTLING = 350;
const health = new WeakMap();
const prompts = new WeakMap();
const timers = new WeakMap();

function briefly(element, attribute, value, ms) {
  clearTimeout(timers.get(element));
  element.setAttribute(attribute, value);
  timers.set(element, setTimeout(() => element.removeAttribute(attribute), ms));
}

function buzz(element, pattern) {
  if (element.closest(".hand .sheet") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

export function giveFeedback() {
  for (const element of document.querySelectorAll("[data-health]")) {
    const [before, now] = [health.get(element), Number(element.dataset.health)];
    health.set(element, now);
    if (before === undefined || before === now) continue;
    const flashed = element.closest("[data-flashes]") ?? element;
    briefly(flashed, "data-local-felt", now < before ? "hurt" : "mended", 600);
    if (now < before) buzz(element, 120);
  }
  for (const prompt of document.querySelectorAll("[data-prompt]")) {
    const buttons = [...prompt.querySelectorAll("button")];
    const offer = buttons.map((button) => button.dataset.args + button.textContent).join();
    if (prompts.get(prompt) === offer) continue;
    prompts.set(prompt, offer);
    briefly(prompt, "data-local-settling", "", SETTLING);
    document.getElementById("panel")?.removeAttribute("data-local-over");
    buzz(prompt, [80, 60, 80]);
  }
  countDown();
}

/** An element with data-until shows the seconds left until that moment on the server's clock. */
function countDown() {
  for (const element of document.querySelectorAll("[data-until]")) {
    const left = String(Math.max(0, Math.ceil(element.dataset.until - serverNow())));
    if (element.textContent !== left) element.textContent = left;
  }
}
setInterval(countDown, 250);
