// Buttons and forms with data-do send that command, with data-args and the form's fields.

import { clearError, read, showError } from "./fields.js";
import { link, live } from "./link.js";
import { outbox, post } from "./outbox.js";
import { afterCommand } from "./panel.js";
import { retract, toast } from "./toast.js";

const DOUBLE_TAP = 350;
const NO_SIGNAL = "No signal. This will be sent when it returns.";
const lastTap = new WeakMap();

export const argsOf = (element) => JSON.parse(element?.dataset.args ?? "{}");

/** A field called "command" chooses among the commands that one form can send. */
export function commandOf(form, button) {
  const { command, ...fields } = read(form);
  return { name: button?.dataset.do ?? command ?? form.dataset.do, args: { ...argsOf(form), ...fields, ...argsOf(button) } };
}

function refused(answer) {
  toast(answer.error, answer.undo && ["Undo those as well", () => run(null, "undo", answer.undo)]);
}

/** Sends a command and shows it as pending on its button. Resolves with whether it landed. */
export async function run(button, name, args, form, restore) {
  button?.setAttribute("aria-busy", "true");
  const answer = await post(name, args);
  button?.removeAttribute("aria-busy");
  if (!answer.error) return true;
  restore?.();
  if (form?.isConnected && form.checkVisibility?.() !== false && answer.field) showError(form, answer);
  else refused(answer);
  return false;
}

/** A button with data-repeat may be tapped again after that many milliseconds, even while pending. */
function isDoubleTap(button, args = button.dataset.args) {
  const { repeat } = button.dataset;
  const last = lastTap.get(button);
  const again = last && last.args === args;
  if (again && (Date.now() - last.at < (repeat ?? DOUBLE_TAP) || (!repeat && button.ariaBusy))) return true;
  lastTap.set(button, { at: Date.now(), args });
  return false;
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-do]:not([data-aims])");
  if (!button || (button.form && button.type === "submit") || isDoubleTap(button)) return;
  if (await run(button, button.dataset.do, argsOf(button))) afterCommand(button);
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.matches(".keypad, [action], [hx-post]")) return;
  event.preventDefault();
  const { name, args } = commandOf(form, submitter);
  if (!name || isDoubleTap(submitter ?? form, JSON.stringify(args))) return;
  clearError(form);
  if (!live) toast(NO_SIGNAL);
  if (!(await run(submitter, name, args, form))) return;
  for (const field of form.querySelectorAll("input, textarea")) field.value = field.defaultValue;
  afterCommand(form, submitter);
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
