// A player's screen in the field: whom a call is on, the marshal's message, and reopening with no signal.

import { link, live } from "../js/link.js";
import { stored } from "../js/stored.js";
import { toast } from "../js/toast.js";
import { hear, shouted } from "./answers.js";
import { rulesOf } from "./gauge.js";

const AFTER_LOADING = 4000;
const NAMES_LAST = 300_000;
const [names, dismissed] = [stored("names"), stored("dismissed")];
let party = names.get() ?? [];
// The call being typed, if it is on someone else. The gauge will not answer that one.
let aimed = "";
let fetchedAt = -Infinity;

function listOthers() {
  const foes = [...document.querySelectorAll("[data-foe]")].map((foe) => [foe.dataset.foe, foe.textContent]);
  for (const select of document.querySelectorAll("select[name=on]")) {
    const others = party.filter(([key]) => key !== select.closest(".sheet").dataset.keyOf);
    const [chosen, drawn] = [select.value, String([foes, others])];
    if (select.dataset.localDrawn === drawn) continue;
    select.dataset.localDrawn = drawn;
    [foes, others].forEach((people, at) => {
      select.children[at + 1].replaceChildren(...people.map(([key, name]) => new Option(`On ${name}`, key)));
    });
    select.value = chosen;
    if (select.selectedIndex < 0) select.value = "";
  }
}

/** A long roster would weigh on every page and push, so it is fetched apart, and kept for when there is no signal. */
async function fetchNames() {
  fetchedAt = performance.now();
  const response = await fetch("panel/names").catch(() => {});
  if (!response?.ok) return (fetchedAt = -Infinity);
  names.set((party = await response.json()));
  listOthers();
}

const isPlayer = (select) => select.selectedOptions[0].parentElement === select.lastElementChild;

document.addEventListener("focusin", ({ target }) => target.name === "on" && fetchNames());
document.addEventListener("input", ({ target }) => {
  const { kind } = target.form?.elements ?? {};
  if (target.name === "on" && isPlayer(target) && kind.value !== "revive") kind.value = "heal";
});

document.addEventListener("compose", ({ target: form, detail: command }) => {
  const article = form.closest(".sheet");
  if (!article || command.idle) return;
  const { on, ...args } = command.args;
  const heard = hear(rulesOf(article), shouted(args));
  command.args = on ? { ...args, targets: [on], by: article.dataset.keyOf } : args;
  aimed = on ? `${shouted(args)} ${form.elements.on.selectedOptions[0].text.replace("On", "on")}` : "";
  if (!heard && !live) command.lacks = "With no signal, use the keys or a plain call, such as “9 fire stun”.";
  if (on && isPlayer(form.elements.on) && !/^(heal|revive)$/.test(heard?.kind)) {
    command.lacks = "Only Heal and Revive go on another player. They enter their own damage.";
  }
});

// The phone's own keyboard makes way for the answer, and so does the drawer.
document.addEventListener("sent", ({ target }) => {
  target.elements.text.blur();
  if (aimed && target.closest(".sheet")) toast(`${aimed}.${live ? "" : " It will be sent when the signal returns."}`);
});
document.addEventListener("click", ({ target }) => {
  if (target.matches(".drawer button")) target.closest(".drawer").open = false;
  if (!target.matches("#stakes button")) return;
  dismissed.set(target.dataset.seq);
  target.parentElement.dataset.localRead = target.dataset.seq;
  showMessage();
});

function showMessage() {
  const message = document.getElementById("stakes");
  const seq = message.querySelector("button")?.dataset.seq;
  const unread = Boolean(seq) && seq !== (message.dataset.localRead ?? dismissed.get());
  if (unread && !message.matches("[data-local-unread]") && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.([200, 100, 200]);
  }
  message.toggleAttribute("data-local-unread", unread);
}

// A red card brings the keypad back, which pushes the news of it off the screen.
const newestCard = () => document.querySelector("#log > :first-child .card")?.textContent;
let card = newestCard();

link.addEventListener("frame", ({ detail: { html } }) => {
  if (!html) return;
  listOthers();
  showMessage();
  const before = card;
  card = newestCard();
  if (card && card !== before) toast(card);
});
link.addEventListener("live", () => {
  setTimeout(() => performance.now() - fetchedAt > NAMES_LAST && fetchNames(), AFTER_LOADING);
});
listOthers();
showMessage();

// Browsers allow a service worker only over https, or on localhost.
if (navigator.serviceWorker) import("./keeping.js");
