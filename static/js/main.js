// A table's page: hands each push to htmx, and keeps the status strip true.

import "./awake.js";
import { draw } from "./draw.js";
import { giveFeedback } from "./feedback.js";
import { keepingEdits } from "./edits.js";
import { connect, crowded, link, live } from "./link.js";
import { outbox, waited, waiting } from "./outbox.js";

link.addEventListener("push", ({ detail: { html } }) => {
  keepingEdits(() => draw(html));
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
