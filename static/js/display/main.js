// The table display: it only watches, and fits itself to the screen. All that it loads runs on Chromium 85.

import "../awake.js";
import { draw } from "../draw.js";
import { giveFeedback } from "../feedback.js";
import { connect, link } from "../link.js";
import { dropMoments, notice } from "./moments.js";
import { follow, overflows, showLatest } from "./stage.js";

const SMALLEST = 0.3;

let scale = 1;
let fitted = "";
let fitting = 0;

/** Each try lays the whole page out, so it starts from full size only when what must fit has changed. */
function fit() {
  const count = document.querySelectorAll("section li, .countdowns li, .badge").length;
  const inviting = document.getElementById("invitation")?.hidden;
  const shape = [innerWidth, innerHeight, count, inviting, document.fonts.status].join();
  if (shape !== fitted) scale = 1;
  fitted = shape;
  for (; ; scale *= 0.92) {
    document.documentElement.style.setProperty("--scale", scale);
    if (!overflows(document.querySelector("main")) || scale < SMALLEST) break;
  }
  showLatest();
}

function fitSoon() {
  cancelAnimationFrame(fitting);
  fitting = requestAnimationFrame(fit);
}

function showLink(state, text) {
  const strip = document.getElementById("link");
  strip.dataset.state = state;
  strip.textContent = text;
}

link.addEventListener("push", ({ detail: { html } }) => {
  draw(html);
  giveFeedback();
  if (html.includes('hx-swap-oob="afterbegin:#log"')) {
    const newest = document.querySelector("#log > li");
    notice(newest);
    follow(newest);
  } else if (html.includes('hx-swap-oob="innerMorph:#log"')) {
    // The log is rewritten after an undo, or when a foe is hidden, and nothing shown must outlive that.
    dropMoments();
    follow(null);
  }
  fitSoon();
});

link.addEventListener("live", () => showLink("live", "Live"));
link.addEventListener("lost", () => showLink("waiting", "Reconnecting"));
addEventListener("resize", fitSoon);
giveFeedback();
fit();
// The layout above has asked for the font.
document.fonts.ready.then(fitSoon);
connect();
