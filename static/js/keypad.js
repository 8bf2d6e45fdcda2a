// A keypad: its keys type an amount, the server previews what that would do, and Send clears it for the next.
//
// Its form fires "compose", whose listeners may change the command or say what it `lacks`, and "sent",
// whose listeners may add a way to put their own part back if the command is refused.

import { commandOf, run } from "./commands.js";
import { clear, restore, snapshot } from "./edits.js";
import { clearError, showError } from "./fields.js";
import { link, send } from "./link.js";
import { afterCommand } from "./panel.js";

let previewing = { id: "", form: null };
let previews = 0;

export const amountOf = (form) => form.querySelector(".amount input");

function tell(form, event, detail) {
  form.dispatchEvent(new CustomEvent(event, { detail, bubbles: true }));
  return detail;
}

function command(form) {
  const idle = !amountOf(form).value;
  return tell(form, "compose", { ...commandOf(form), idle, lacks: idle ? "Type an amount first." : "" });
}

/** Whether Send would send something. */
export const ready = (form) => !command(form).lacks;

/** The server works the preview out, with the same rules that will land the hit. */
export function preview(form) {
  const { name, args, lacks } = command(form);
  previewing = { id: String(++previews), form };
  const box = form.querySelector("[data-preview]");
  if (lacks) box?.replaceChildren();
  else if (box) send({ id: previewing.id, preview: true, name, args });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-key]");
  if (!button) return;
  const { key } = button.dataset;
  const input = amountOf(button.form);
  input.dispatchEvent(new InputEvent("beforeinput", { data: key, bubbles: true }));
  input.value = key === "Backspace" ? input.value.slice(0, -1) : input.value + key;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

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
  const { name, args, idle, lacks } = command(form);
  if (idle) return;
  if (lacks) return showError(form, { error: lacks, field: input.name });

  // Cleared at once, so that the next hit can be typed.
  const sent = snapshot(form);
  clear(form, sent);
  const others = tell(form, "sent", []);
  preview(form);
  const giveBack = () => {
    if (!command(form).idle) return;
    for (const putBack of others) putBack();
    restore(form, sent);
  };
  if (await run(null, name, args, form, giveBack)) afterCommand(form);
});

link.addEventListener("frame", ({ detail: { header, html } }) => {
  const { id, form } = previewing;
  const box = form?.querySelector("[data-preview]");
  if (header.preview === id && box) {
    if (header.error) box.replaceChildren(header.field ? "" : header.error);
    else box.innerHTML = html;
  } else if (html && !header.preview && form?.isConnected) {
    // The table has changed under the keypad.
    preview(form);
  }
});
