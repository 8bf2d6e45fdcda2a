// The side panel. One whose content has data-live is fetched again whenever the table changes.

import { keepingEdits } from "./edits.js";
import { link } from "./link.js";
import { toast } from "./toast.js";

const dialog = document.getElementById("panel");
const body = document.getElementById("panel-body");
let address = "";
let opener = null;
let pending = null;
let leaving = false;

export function draw(target, text, swap = "innerMorph") {
  return keepingEdits(() => htmx.swap({ sourceElement: target, target, swap, text }));
}

async function load(url, swap) {
  const response = await fetch(url);
  const text = await response.text();
  if (url !== address) return false;
  if (!response.ok) closePanel();
  else await draw(body, text, swap);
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
  show();
}

/** Opens the panel on something that the page has made itself. */
export function fillPanel(content) {
  address = "";
  dialog.removeAttribute("data-local-over");
  body.replaceChildren(content);
  show();
}

function show() {
  dialog.show();
  matchHistory();
  dialog.scrollTop = 0;
  (body.querySelector("[autofocus]") ?? body).focus({ preventScroll: true });
}

export function closePanel() {
  const wasOpen = dialog.open;
  const hadFocus = dialog.contains(document.activeElement);
  address = "";
  dialog.close();
  body.replaceChildren();
  matchHistory();
  if (hadFocus) opener?.focus({ preventScroll: true });
  return wasOpen;
}

const openDrawer = () => document.querySelector(".hand .drawer[open]");

/** An open panel or drawer is one step of the browser's history, so that Back closes it. */
function matchHistory() {
  const open = Boolean(dialog.open || openDrawer());
  if (leaving || open === (history.state === "panel")) return;
  leaving = !open;
  if (leaving) history.back();
  else history.pushState("panel", "");
}

export function closeTopmost() {
  if (dialog.open) closePanel();
  else openDrawer()?.removeAttribute("open");
}

addEventListener("popstate", () => {
  const byPerson = !leaving;
  leaving = false;
  if (byPerson) closeTopmost();
  else matchHistory();
});
document.addEventListener("toggle", matchHistory, { capture: true });

function refresh() {
  pending ??= new Promise((resolve) => setTimeout(resolve, 60)).then(() => {
    pending = null;
    return address && load(address).catch(() => {});
  });
  return pending;
}

/** After a command from the panel: close it on data-close, go to its data-then, or show the result. */
export async function afterCommand(...senders) {
  if (!dialog.contains(senders[0])) return;
  const next = senders.find((sender) => sender?.dataset.then)?.dataset.then;
  if (senders.some((sender) => sender?.matches("[data-close]"))) closePanel();
  else await (next ? openPanel(next) : refresh());
}

// A form with data-asks is drawn again by the server as it changes, from its own fields.
body.addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.asks) return;
  address = `${form.dataset.asks}?${new URLSearchParams(new FormData(form))}`;
  refresh();
});
body.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.type === "search") event.preventDefault();
});

link.addEventListener("push", () => body.querySelector("[data-live]") && refresh());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-panel]");
  if (button) {
    if (!dialog.contains(button)) dialog.toggleAttribute("data-local-over", button.matches(".prompt *"));
    openPanel(button.dataset.panel);
  } else if (target.closest("[data-close-panel]")) closePanel();
  else if (target.matches("[data-copy]")) {
    target.select();
    // The clipboard API needs https.
    if (document.execCommand("copy")) toast("Copied.");
  }
});

// What htmx itself puts in the panel has no address to fetch again.
document.addEventListener("htmx:before:request", ({ target }) => dialog.contains(target) && (address = ""));

const [, asked] = location.search.match(/^\?panel=([\w/-]+)$/) ?? [];
history.replaceState(null, "", asked ? location.pathname : "");
if (asked) openPanel(`panel/${asked}`);
