// A fall, a death, a card or a countdown's end takes over the display for a moment.

import { andMore, make, overflows } from "./stage.js";

const MOMENTS = ".fall, .death, .scar, .card, .return, .countdown";
// The gravest first.
const TONES = ["death", "return", "fall", "countdown"];
const LASTS = 7000;
const LASTS_WITH_MORE_WAITING = 3500;
const MOST_LINES = 5;
const SMALLEST = 0.2;

let moments = [];
let timer = 0;

function showNext() {
  clearTimeout(timer);
  const lines = moments.shift();
  const stage = document.getElementById("moment");
  stage.textContent = "";
  timer = lines && setTimeout(showNext, moments.length ? LASTS_WITH_MORE_WAITING : LASTS);
  if (!lines) return;
  stage.dataset.localTone = TONES.find((tone) => lines.some((line) => line.matches(`.${tone}`))) ?? "";
  const box = stage.appendChild(make("div", ""));
  box.append(...lines);
  for (let size = 1; overflows(box) && size > SMALLEST; size *= 0.9) box.style.fontSize = `${size}em`;
}

export function dropMoments() {
  moments = [];
  showNext();
}

export function notice(receipt) {
  const nameOf = (line) => line.querySelector("b")?.textContent;
  const concerned = [...receipt.querySelectorAll(MOMENTS)].map(nameOf);
  if (!concerned.length) return;
  // The others whom the same blow struck have no part in this moment.
  const lines = [...receipt.querySelectorAll("p:not(.hit)")].filter((line) => concerned.includes(nameOf(line)));
  // In a long receipt, such as an area hit, the plain lines make way.
  const kept = lines.length > MOST_LINES ? lines.filter((line) => line.matches(MOMENTS)) : lines;
  const copies = kept.slice(0, MOST_LINES).map((line) => line.cloneNode(true));
  // A name is announced once, however many lines follow it.
  const names = kept.map(nameOf);
  copies.forEach((line, index) => index && names[index] === names[index - 1] && line.querySelector("b")?.remove());
  if (kept.length > MOST_LINES) copies.push(andMore(kept.length - MOST_LINES));
  moments = [...moments.slice(-2), copies];
  if (!timer) showNext();
}
