// A table's page: hands each push to htmx, and keeps the status strip true.

import "./awake.js";
import { clock, confirmed } from "./clock.js";
import { draw } from "./draw.js";
import { giveFeedback } from "./feedback.js";
import { keepingEdits } from "./edits.js";
import { connect, crowded, link } from "./link.js";
import { outbox, waited, waiting } from "./outbox.js";

link.addEventListener("push", ({ detail: { html } }) => {
  keepingEdits(() => draw(html));
  giveFeedback();
});

let slow = 0;
// Commands wait for the table's clock, which comes a round trip after the snapshot.
function showLink() {
  const strip = document.getElementById("link");
  const late = waiting.length && (!confirmed || waited(waiting[0]) > 500);
  const unsent = late ? ` · ${waiting.length} waiting` : "";
  const text = (confirmed ? "Live" : crowded ? "Paused: tap to resume" : "Reconnecting") + unsent;
  if (strip && strip.textContent !== text) strip.textContent = text;
  if (strip) strip.dataset.state = confirmed && !late ? "live" : "waiting";
  clearTimeout(slow);
  if (waiting.length && !late) slow = setTimeout(showLink, 550);
}
clock.addEventListener("set", showLink);
link.addEventListener("lost", showLink);
outbox.addEventListener("change", showLink);

giveFeedback();
connect();
