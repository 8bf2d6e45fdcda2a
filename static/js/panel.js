// The side panel. One whose content has data-live is fetched again whenever the table changes.

import { link } from "./link.js";
import { toast } from "./toast.js";

const dialog = document.getElementById("panel");
const body = document.getElementById("panel-body");
let address = "";
let opener = null;
let pending = 0;

async function load(url, swap) {
  const response = await fetch(url);
  const text = await response.text();
  if (url !== address) return false;
  if (!response.ok) closePanel();
  else await htmx.swap({ sourceElement: body, target: body, swap, text });
  return response.ok;
}

export async function openPanel(url) {
  if (!dialog.contains(document.activeElement)) opener = document.activeElement;
  address = url;
  try {
    if (!(await load(url, "innerHTML"))) return;
  } catch {
    return toast("That needs a signal. Try again in a moment.");
  }
  dialog.show();
  dialog.scrollTop = 0;
  body.focus({ preventScroll: true });
}

export function closePanel() {
  const wasOpen = dialog.open;
  const hadFocus = dialog.contains(document.activeElement);
  address = "";
  dialog.close();
  body.replaceChildren();
  if (hadFocus) opener?.focus({ preventScroll: true });
  return wasOpen;
}

function refresh() {
  pending ||= setTimeout(() => {
    pending = 0;
    if (address) load(address, "innerMorph").catch(() => {});
  }, 60);
}

/** After a command from the panel: close it if the sender has data-close, or else show the result. */
export function afterCommand(...senders) {
  if (!dialog.contains(senders[0])) return;
  if (senders.some((sender) => sender?.matches("[data-close]"))) closePanel();
  else refresh();
}

link.addEventListener("frame", ({ detail: { header, html } }) => {
  if (html && !header.preview && body.querySelector("[data-live]")) refresh();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-panel]");
  if (button) openPanel(button.dataset.panel);
  else if (target.closest("[data-close-panel]")) closePanel();
  else if (target.matches("[data-copy]")) {
    target.select();
    // The clipboard API needs https.
    if (document.execCommand("copy")) toast("Copied.");
  }
});

// What htmx itself puts in the panel has no address to fetch again.
document.addEventListener("htmx:before:request", ({ target }) => dialog.contains(target) && (address = ""));

const [, asked] = location.search.match(/^\?panel=([\w/-]+)$/) ?? [];
if (asked) {
  history.replaceState(null, "", location.pathname);
  openPanel(`panel/${asked}`);
}
