// Has the service worker keep a copy of this page, afresh whenever the copy could no longer answer a call rightly.

import { link, live } from "../js/link.js";
import { stored } from "../js/stored.js";

const SETTLED = 1000;
const memory = stored("copy");
const all = (selector) => [...document.querySelectorAll(selector)];
let timer = 0;

/** What a copy must have right. HP and effects are not among it, as gauge.js remembers those. */
const essence = (sheet) => sheet.id + sheet.querySelector("[data-rules]")?.dataset.rules;
const essentials = () => String([import.meta.url, all(".sheet").map(essence)]);

async function keep() {
  const { active } = await navigator.serviceWorker.ready;
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  const shown = essentials();
  if (live) active.postMessage({ files, shown, outdated: memory.get() !== shown });
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(keep, SETTLED);
}

navigator.serviceWorker.addEventListener("controllerchange", soon);
navigator.serviceWorker.onmessage = ({ data }) => memory.set(data);
link.addEventListener("live", soon);
link.addEventListener("frame", ({ detail: { html } }) => html && memory.get() !== essentials() && soon());
// With no signal, the worker that served this page is already there.
navigator.serviceWorker.register("worker").then(soon, () => {});
