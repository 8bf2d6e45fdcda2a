// Buttons and forms with data-do send that command, with data-args and the form's fields.

import { clear, snapshot } from "./edits.js";
import { clearError, read, showError } from "./fields.js";
import { link, live } from "./link.js";
import { outbox, post } from "./outbox.js";
import { afterCommand, openPanel } from "./panel.js";
import { busy } from "./taps.js";
import { retract, toast } from "./toast.js";

const NO_SIGNAL = "No signal. This will be sent when it returns.";

export const argsOf = (element) => JSON.parse(element?.dataset.args ?? "{}");

/** A field called "command" chooses among the commands that one form can send. */
export function commandOf(form, button) {
  const { command, ...fields } = read(form);
  const name = button?.dataset.do ?? command ?? form.dataset.do;
  return { name, args: { ...argsOf(form), ...fields, ...argsOf(button) } };
}

function refused(answer) {
  if (answer.undo) openPanel(`undo/${answer.undo.seq}`);
  else toast(answer.error);
}

/**
 * Sends a command and shows it as pending on its button. Resolves with whether it landed.
 * A refusal that names a field is something to mend: it is shown there, after `giveBack` has put back what was typed.
 */
export async function run(button, name, args, form, giveBack) {
  busy(button, true);
  const answer = await post(name, args);
  busy(button, false);
  if (!answer.error) return true;
  if (answer.field) giveBack?.();
  if (form?.isConnected && form.checkVisibility?.() !== false && answer.field) showError(form, answer);
  else refused(answer);
  return false;
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-do]:not([data-aims])");
  if (!button || (button.form && button.type === "submit")) return;
  if (await run(button, button.dataset.do, argsOf(button))) afterCommand(button);
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.matches(".keypad, [action], [hx-post]")) return;
  event.preventDefault();
  const { name, args } = commandOf(form, submitter);
  if (!name) return;
  const sent = snapshot(form);
  clearError(form);
  if (!live) toast(NO_SIGNAL);
  if (!(await run(submitter ?? form, name, args, form))) return;
  await afterCommand(form, submitter);
  clear(form, sent);
});

// A form that has been changed since it was sent has something new to send.
document.addEventListener("input", ({ target: { form } }) => {
  for (const element of form ? [form, ...form.elements] : []) busy(element, false);
});

// Enter in a field would press the form's first button, which on a prompt is a choice not yet made.
document.addEventListener("keydown", (event) => {
  const choices = event.target.form?.querySelectorAll("button[data-do]:not([type=button])");
  if (event.key === "Enter" && event.target.matches("input") && choices?.length > 1) event.preventDefault();
});

link.addEventListener("live", () => retract(NO_SIGNAL));
outbox.addEventListener("refused", ({ detail }) =>
  toast(detail.retry ? `${detail.error} It is kept, and will be sent again.` : detail.error),
);
