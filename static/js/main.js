// A table's page: hands each push to htmx, and keeps the status strip true.

import "./awake.js";
import "./keyboard.js";
import { giveFeedback } from "./feedback.js";
import { connect, crowded, link, live } from "./link.js";
import { outbox, waiting } from "./outbox.js";
import { search } from "./search.js";

const LOG_LENGTH = 40;

// A push sends a stub for each piece inside it that has not changed.
htmx.registerExtension("same", { htmx_before_morph_node: (_, { newNode }) => !newNode.hasAttribute?.("data-same") });

// Listeners that run after this one see the page as the frame left it.
link.addEventListener(
  "frame",
  ({ detail: { header, html } }) => {
    if (!html || header.preview) return;
    htmx.swap({ sourceElement: document.body, target: document.body, swap: "none", text: html });
    for (const old of document.querySelectorAll(`#log > :nth-child(n + ${LOG_LENGTH + 1})`)) old.remove();
    for (const field of document.querySelectorAll("[data-search]")) if (field.value) search(field);
    giveFeedback();
  },
  { capture: true },
);

let slow = 0;
function showLink() {
  const strip = document.getElementById("link");
  const late = waiting.length && (!live || Date.now() - waiting[0].at > 500);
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
