// A Hell's Gate sheet. With no signal it lists the calls that wait, and Again repeats the newest of them.

import { link, live } from "../js/link.js";
import { outbox, settle, unsent, waited, waiting } from "../js/outbox.js";
import { toast } from "../js/toast.js";

const LATE = 500;

const spoken = ({ text, kind, effects = [] }) =>
  [...(/^(heal|revive)$/.test(kind) ? [kind, text] : [text, kind === "basic" && /\D/.test(text) ? "" : kind]), ...effects].filter(Boolean).join(" ");

function showQueue(sheet) {
  const targets = [sheet.dataset.keyOf];
  const calls = waiting.filter(({ name, args }) => name === "call" && args.targets.includes(targets[0]));
  const [queue, again] = [sheet.querySelector(".queue"), sheet.querySelector("[data-again]")];
  if (!queue) return;
  const text = calls.length ? spoken(calls.at(-1).args) : again.dataset.again;
  Object.assign(again, { disabled: !text, textContent: text ? `Again: ${text}` : "Again" });
  again.dataset.args = JSON.stringify(calls.at(-1)?.args ?? { targets, text });

  queue.hidden = !calls.length || (live && waited(calls[0]) < LATE);
  const list = queue.querySelector("ol");
  const drawn = calls.map((call) => call.id + unsent(call)).join();
  if (list.dataset.drawn === drawn) return;
  list.dataset.drawn = drawn;
  list.replaceChildren(...runsOf(calls).map(item));
  queue.scrollTop = queue.scrollHeight;
}

function runsOf(calls) {
  const runs = [];
  for (const call of calls) {
    const text = spoken(call.args);
    if (runs.at(-1)?.text !== text) runs.push({ text, calls: [] });
    runs.at(-1).calls.push(call);
  }
  return runs;
}

/** A run of like calls. A tap withdraws the newest, unless it may have reached the server, where Undo does that. */
function item({ text, calls }) {
  const [row, last] = [document.createElement("li"), calls.at(-1)];
  const words = calls.length > 1 ? `${text} ×${calls.length}` : text;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: words, disabled: !unsent(last) });
  button.ariaLabel = `Take back ${words}`;
  button.onclick = () => {
    if (!waiting.includes(last) || !unsent(last)) return;
    settle(last);
    toast(`One “${text}” is taken back.`);
  };
  row.append(button);
  return row;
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
