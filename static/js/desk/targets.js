// Whom the GM's keypad is aimed at: target, digits, Send.

import { argsOf, run } from "../commands.js";
import { clearError } from "../fields.js";
import { amountOf, preview } from "../keypad.js";
import { link } from "../link.js";

const MOST_LETTERS = 52;

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const entry = () => document.querySelector("form[data-targets]");
export const selected = () => all('[data-target][aria-pressed="true"]');
export const targetOf = (key) => document.querySelector(`[data-target="${key}"]`);
export const aiming = () => document.querySelector("[data-local-aiming]");

/** Fires "change" with every choice, "tap" with a target that was tapped, and "reset". */
export const targets = new EventTarget();

/** As many whole names as the keypad has room for. */
function inBrief(names) {
  const shown = names.filter((_, at) => !at || names.slice(0, at + 1).join(", ").length <= MOST_LETTERS);
  return shown.join(", ") + (shown.length < names.length ? ` and ${names.length - shown.length} more` : "");
}

/** A keypad may cover its target's card, so it repeats the defences. */
function showChosen() {
  const form = entry();
  const buttons = selected();
  const chosen = form.querySelector("[data-chosen]");
  const idle = form.matches("[data-local-move]") ? "It needs no target" : "Tap a character to begin";
  const prompt = aiming() || form.matches('[data-local-move="aimed"]') ? "Tap who it is aimed at" : idle;
  chosen.textContent = inBrief(buttons.map((button) => button.textContent)) || prompt;
  chosen.toggleAttribute("data-local-some", buttons.length > 0);
  const defences = buttons.length === 1 ? buttons[0].closest(".card").querySelector("[data-defences]") : null;
  form.querySelector("[data-against]")?.replaceChildren(defences?.dataset.defences || defences?.textContent || "");
}

/** Makes exactly these buttons the targets. */
export function select(buttons) {
  for (const button of selected()) button.setAttribute("aria-pressed", "false");
  for (const button of buttons) button.setAttribute("aria-pressed", "true");
  showChosen();
  clearError(entry());
  preview(entry());
  targets.dispatchEvent(new Event("change"));
}

export function toggle(button) {
  const others = selected().filter((one) => one !== button);
  select(button.matches('[aria-pressed="true"]') ? others : [...others, button]);
}

export function stopAiming() {
  aiming()?.removeAttribute("data-local-aiming");
}

/** A button with data-aims acts on the targets, whichever of the two is tapped first. */
function fire(button, buttons) {
  stopAiming();
  run(button, button.dataset.do, { ...argsOf(button), targets: buttons.map((one) => one.dataset.target) });
  select([]);
}

function aim(button) {
  // A foe whose name was tapped on the way to its attack is not attacking itself.
  const others = selected().filter((one) => one.closest(".card") !== button.closest(".card"));
  if (others.length) return fire(button, others);
  const again = aiming() === button;
  reset();
  button.toggleAttribute("data-local-aiming", !again);
  showChosen();
}

export function reset() {
  stopAiming();
  amountOf(entry()).value = "";
  targets.dispatchEvent(new Event("reset"));
  select([]);
}

export function selectAll(within) {
  const standing = all(`${within} [data-vitality="standing"]:not([data-local-unfound]) [data-target]`);
  if (aiming()) fire(aiming(), standing);
  else select(standing.every((button) => button.matches('[aria-pressed="true"]')) ? [] : standing);
}

function tap(button) {
  if (aiming()) return fire(aiming(), [button]);
  toggle(button);
  targets.dispatchEvent(new CustomEvent("tap", { detail: button }));
  // On a phone the keypad has just risen, and may have covered it.
  button.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button, a, input, select, label, summary, .stat-block");
  const card = control ? null : target.closest(".card");
  const button = control?.closest("[data-target]") ?? card?.querySelector("[data-target]");
  if (button) tap(button);
  else if (control?.matches("[data-target-none]")) reset();
  else if (control?.dataset.targetAll) selectAll(control.dataset.targetAll);
  else if (control?.matches("[data-aims]")) aim(control);
});

document.addEventListener("compose", ({ target: form, detail: command }) => {
  if (form !== entry() || form.querySelector("[data-aimless] :checked")) return;
  command.args.targets = selected().map((button) => button.dataset.target);
  if (command.args.targets.length) command.idle = false;
  else command.lacks ||= "Choose who first.";
});

document.addEventListener("sent", ({ target: form, detail: putBack }) => {
  if (form !== entry()) return;
  const buttons = selected();
  putBack.push(() => select(buttons.filter((button) => button.isConnected)));
  select([]);
});

link.addEventListener("frame", ({ detail: { header, html } }) => html && !header.preview && showChosen());
