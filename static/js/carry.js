// When the table moves to another address, unsent actions go along in the new link's fragment.
// They keep their ids, so each lands once. The seat's mark shows that nobody else made the link.

import { live } from "./link.js";
import { adopt, waited, waiting } from "./outbox.js";
import { toast } from "./toast.js";

const STRANDED = 10_000;
const box = document.getElementById("carry");
const { mark } = box.dataset;

setInterval(() => {
  box.hidden = live || !navigator.onLine || !waiting.length || waited(waiting[0]) < STRANDED;
}, 1000);

box.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation();
  // A link may be pasted with the message around it, and a laptop's address is typed with no scheme.
  const typed = event.target.elements.to.value.trim();
  const [link] = typed.match(/https?:\/\/[^\s#]+/i) ?? [`${/:\d/.test(typed) ? "http" : "https"}://${typed}`];
  try {
    // In another tab, so that a wrong link loses nothing.
    open(new URL(`#carry=${encodeURIComponent(JSON.stringify({ mark, waiting }))}`, link), "_blank", "noopener");
  } catch {
    toast("That is not a link. Paste the GM’s new invitation.");
  }
});

const [, carried] = location.hash.match(/^#carry=(.+)/) ?? [];
if (carried) {
  history.replaceState(null, "", location.pathname + location.search);
  const brought = JSON.parse(decodeURIComponent(carried));
  if (brought.mark === mark) adopt(brought.waiting);
  toast(brought.mark === mark ? "Your unsent actions came with you." : "Those unsent actions were another seat’s.");
}
