// A Hell's Gate sheet with no signal: it lists the calls that wait, and Again repeats the newest of them.

import { link, live } from "./link.js";
import { outbox, waiting } from "./outbox.js";
import { toast } from "./toast.js";

const LATE = 500;

const spoken = ({ text, kind, effects = [] }) =>
  [...(/^(heal|revive)$/.test(kind) ? [kind, text] : [text, kind === "basic" && /\D/.test(text) ? "" : kind]), ...effects].filter(Boolean).join(" ");

function showQueue(sheet) {
  const targets = [sheet.dataset.keyOf];
  const calls = waiting.filter(({ name, args }) => name === "call" && args.targets.includes(targets[0]));
  const [queue, again] = [sheet.querySelector(".queue"), sheet.querySelector("[data-again]")];
  if (!queue) return;
  const texts = calls.map(({ args }) => spoken(args));
  const text = texts.at(-1) ?? again.dataset.again;
  Object.assign(again, { disabled: !text, textContent: text ? `Again: ${text}` : "Again" });
  again.dataset.args = JSON.stringify(calls.at(-1)?.args ?? { targets, text });

  queue.hidden = !calls.length || (live && Date.now() - calls[0].at < LATE);
  const runs = [];
  for (const one of texts) runs.at(-1)?.text === one ? runs.at(-1).times++ : runs.push({ text: one, times: 1 });
  const lines = runs.map(({ text, times }) => (times > 1 ? `${text} ×${times}` : text));
  const list = queue.querySelector("ol");
  if (list.textContent === lines.join("")) return;
  list.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

const show = () => document.querySelectorAll("[data-key-of]").forEach(showQueue);
for (const event of ["frame", "live", "lost", "beat"]) link.addEventListener(event, show);
outbox.addEventListener("change", show);

// A red card brings the keypad back, which pushes the news of it off the screen.
const newestCard = () => document.querySelector(".hand #log > :first-child .card")?.textContent;
let card = newestCard();
link.addEventListener("frame", () =>
  setTimeout(() => {
    const before = card;
    card = newestCard();
    if (card && card !== before) toast(card);
  }),
);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-undo-last]")) document.querySelector("#log .own > button")?.click();
});

// Calls begin with letters too, so the field must let go for the desk's keys to work, and a phone's keyboard to close.
document.addEventListener("submit", ({ target }) => target.matches(".keypad") && target.elements.text.blur());
