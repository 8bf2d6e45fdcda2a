// A table's page: hands each push to htmx, and keeps the status strip true.

import "./awake.js";
import { giveFeedback } from "./feedback.js";
import { keepingEdits } from "./edits.js";
import { connect, crowded, link, live } from "./link.js";
import { outbox, waited, waiting } from "./outbox.js";

const LOG_LENGTH = 40;

// A push sends a stub for each piece inside it that has not changed.
htmx.registerExtension("same", { htmx_before_morph_node: (_, { newNode }) => !newNode.hasAttribute?.("data-same") });

link.addEventListener("push", ({ detail: { html } }) => {
  keepingEdits(() => htmx.swap({ sourceElement: document.body, target: document.body, swap: "none", text: html }));
  for (const old of document.querySelectorAll(`#log > :nth-child(n + ${LOG_LENGTH + 1})`)) old.remove();
  giveFeedback();
});

let slow = 0;
function showLink() {
  const strip = document.getElementById("link");
  const late = waiting.length && (!live || waited(waiting[0]) > 500);
  const unsent = late ? ` · ${waiting.length} waiting` : "";
  const text = (live ? "Live" : crowded ? "Paused: tap to resume" : "Reconnecting") + unsent;
  if (strip && strip.textContent !== text) strip.textContent = text;
  if (strip) strip.dataset.state = live && !late ? "live" : "waiting";
  clearTimeout(slow);
  if (waiting.length && !late) slow = setTimeout(showLink, 550);
}
link.addEventListener("live", showLink);
link.addEventListener("lost", showLink);
outbox.addEventListener("change", showLink);

giveFeedback();
connect();
