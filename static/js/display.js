// The table display: it fits itself to the screen, and holds a fall, a death or a card up for a moment.

import { link } from "./link.js";

const MOMENTS = ".fall, .death, .scar, .card, .return";
const LASTS = 7000;
const LASTS_WITH_MORE_WAITING = 3500;
const MOST_LINES = 5;
const SMALLEST = 0.4;

let moments = [];
let timer = 0;
let scale = 1;
let fitted = "";
let fitting = 0;

/** Each try lays the whole page out, so it starts from full size only when what must fit has changed. */
function fit() {
  const main = document.querySelector("main");
  const count = main.querySelectorAll("section li").length;
  const shape = [innerWidth, innerHeight, count, document.getElementById("invitation")?.hidden, document.fonts.status].join();
  if (shape !== fitted) scale = 1;
  fitted = shape;
  for (; ; scale *= 0.9) {
    document.documentElement.style.setProperty("--scale", scale);
    if (main.scrollHeight <= main.clientHeight + 1 || scale < SMALLEST) break;
  }
}

function fitSoon() {
  cancelAnimationFrame(fitting);
  fitting = requestAnimationFrame(fit);
}

function showNext() {
  clearTimeout(timer);
  const lines = moments.shift();
  const stage = document.getElementById("moment");
  stage.replaceChildren();
  timer = lines && setTimeout(showNext, moments.length ? LASTS_WITH_MORE_WAITING : LASTS);
  if (lines) stage.appendChild(document.createElement("div")).append(...lines);
}

function notice(receipt) {
  const lines = [...receipt.querySelectorAll("p:not(.hit)")];
  if (!lines.some((line) => line.matches(MOMENTS))) return;
  // In a long receipt, such as an area hit, the plain lines make way.
  const kept = lines.length > MOST_LINES ? lines.filter((line) => line.matches(MOMENTS)) : lines;
  const copies = kept.slice(0, MOST_LINES).map((line) => line.cloneNode(true));
  // A name is announced once, however many lines follow it.
  const names = kept.map((line) => line.querySelector("b")?.textContent);
  copies.forEach((line, index) => index && names[index] === names[index - 1] && line.querySelector("b")?.remove());
  moments = [...moments.slice(-2), copies];
  if (!timer) showNext();
}

link.addEventListener("frame", ({ detail: { html } }) => {
  if (!html) return;
  if (html.includes('hx-swap-oob="afterbegin:#log"')) notice(document.querySelector("#log > li"));
  else if (html.includes('hx-swap-oob="innerMorph:#log"')) {
    // The log is rewritten after an undo, or when a foe is hidden, and a moment must not outlive that.
    moments = [];
    showNext();
  }
  fitSoon();
});

link.addEventListener("live", () => navigator.wakeLock?.request().catch(() => {}));
addEventListener("resize", fitSoon);
document.fonts.addEventListener("loadingdone", fitSoon);
fit();
