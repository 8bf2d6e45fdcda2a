// Keypads, and on the dashboard the choice of targets: target, digits, Send.

import { argsOf, commandOf, run } from "./commands.js";
import { clear, restore, snapshot } from "./edits.js";
import { clearError, showError } from "./fields.js";
import { link, send } from "./link.js";
import { afterCommand } from "./panel.js";
import "./steady.js";

let previewing = { id: "", form: null };
let previews = 0;

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const selected = () => all('[data-target][aria-pressed="true"]');
export const entry = () => document.querySelector("form[data-targets]");
export const amountOf = (form) => form.querySelector(".amount input");
const aiming = () => document.querySelector("[data-local-aiming]");

function command(form) {
  const { name, args } = commandOf(form);
  if (form.matches("[data-targets]")) args.targets = selected().map((button) => button.dataset.target);
  return { name, args };
}

/** The server works the preview out, with the same rules that will land the hit. */
function preview(form) {
  const { name, args } = command(form);
  previewing = { id: String(++previews), form };
  if (amountOf(form).value && args.targets?.length !== 0) send({ id: previewing.id, preview: true, name, args });
  else form.querySelector("[data-preview]")?.replaceChildren();
}

/** A keypad may cover its target's card, so it repeats the defences. */
function showDefences() {
  const [only, ...others] = selected();
  const defences = others.length ? null : only?.closest(".card")?.querySelector("[data-defences]");
  entry()?.querySelector("[data-against]")?.replaceChildren(defences?.textContent ?? "");
}

/** Makes exactly these buttons the targets. */
export function select(buttons) {
  for (const button of selected()) button.setAttribute("aria-pressed", "false");
  for (const button of buttons) button.setAttribute("aria-pressed", "true");
  const form = entry();
  if (!form) return;
  const chosen = form.querySelector("[data-chosen]");
  const prompt = aiming() ? "Tap who is attacked" : "Tap a character to begin";
  chosen.textContent = buttons.map((button) => button.textContent).join(", ") || prompt;
  chosen.toggleAttribute("data-some", buttons.length > 0);
  showDefences();
  clearError(form);
  preview(form);
}

function toggle(button) {
  if (button.ariaPressed === "true") return select(selected().filter((one) => one !== button));
  select([...selected(), button]);
  // On a phone its scroll margin lifts it clear of the rising keypad.
  button.scrollIntoView({ block: "nearest" });
}

/** A button with data-aims acts on the targets, whichever of the two is tapped first. */
function fire(button, targets) {
  aiming()?.removeAttribute("data-local-aiming");
  run(button, button.dataset.do, { ...argsOf(button), targets: targets.map((one) => one.dataset.target) });
  select([]);
}

export function reset() {
  aiming()?.removeAttribute("data-local-aiming");
  if (entry()) amountOf(entry()).value = "";
  select([]);
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button, a, input, select, label, summary");
  const pick = control ? control.closest("[data-target]") : target.closest(".card")?.querySelector("[data-target]");
  if (pick && aiming()) fire(aiming(), [pick]);
  else if (pick) toggle(pick);
  else if (control?.matches("[data-target-none]")) reset();
  else if (control?.dataset.targetAll) selectAll(control.dataset.targetAll);
  else if (control?.matches("[data-aims]")) {
    if (selected().length) return fire(control, selected());
    if (aiming() !== control) aiming()?.removeAttribute("data-local-aiming");
    control.toggleAttribute("data-local-aiming");
    select([]);
  } else if (control?.dataset.key) {
    const input = amountOf(control.form);
    input.value = control.dataset.key === "Backspace" ? input.value.slice(0, -1) : input.value + control.dataset.key;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

export function selectAll(within) {
  const standing = all(`${within} [data-vitality="standing"]:not([data-local-unfound]) [data-target]`);
  if (aiming()) fire(aiming(), standing);
  else select(standing.every((button) => button.ariaPressed === "true") ? [] : standing);
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(".keypad")) return;
  clearError(form);
  preview(form);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(".keypad")) return;
  event.preventDefault();
  const input = amountOf(form);
  const { name, args } = command(form);
  const [typed, targets] = [input.value, selected()];
  if (!typed && !targets.length) return;
  if (!typed) return showError(form, { error: "Type an amount first.", field: input.name });
  if (args.targets?.length === 0) return showError(form, { error: "Choose who first.", field: input.name });

  // Cleared at once, so that the next hit can be typed.
  const sent = snapshot(form);
  clear(form, sent);
  if (form === entry()) select([]);
  else preview(form);
  const mend = () => {
    if (input.value || selected().length) return;
    restore(form, sent);
    if (form === entry()) select(targets.filter((target) => target.isConnected));
  };
  if (await run(null, name, args, form, mend)) afterCommand(form);
});

link.addEventListener("frame", ({ detail: { header, html } }) => {
  const { id, form } = previewing;
  const box = form?.querySelector("[data-preview]");
  if (header.preview === id && box) header.error ? box.replaceChildren(header.field ? "" : header.error) : (box.innerHTML = html);
  else if (html && !header.preview) {
    // The table has changed under the keypad.
    showDefences();
    if (form?.isConnected && amountOf(form).value) preview(form);
  }
});
