// From a form's fields to a command's arguments, and from a refusal back to its field.
//
// "a.b" nests, "a[]" gathers ticked boxes into a list, and "a[,]" splits one value at its commas.
// A field left empty is left out, so that the command's own default applies. One whose value
// was deleted sends its data-emptied.

import { preset, shown } from "./edits.js";

function gather(form, valueOf) {
  const values = {};
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled, button, [data-unsent]")) continue;
    const [, path, list] = field.name.match(/^(.*?)(\[,?\])?$/);
    const state = valueOf(field);
    const value = (typeof state === "string" ? state : field.value).trim();
    if (list === "[]") (values[path] ??= []).push(...(state ? [value] : []));
    else if (field.type === "checkbox") values[path] = state;
    else if (field.type === "radio" && !state) continue;
    else if (list) values[path] = value.split(",").map((word) => word.trim()).filter(Boolean);
    else if (value) values[path] = value;
    else if (field.type !== "radio" && preset(field)) values[path] = field.dataset.emptied ?? "";
  }
  return values;
}

/** A form with data-changes gives only what was changed, so it cannot overwrite someone else's edit. */
export function read(form) {
  const before = form.matches("[data-changes]") ? gather(form, preset) : {};
  const args = {};
  for (const [path, value] of Object.entries(gather(form, shown))) {
    if (JSON.stringify(before[path]) === JSON.stringify(value)) continue;
    const names = path.split(".");
    const last = names.pop();
    names.reduce((outer, name) => (outer[name] ??= {}), args)[last] = value;
  }
  return args;
}

export function clearError(form) {
  form.querySelector(".error")?.remove();
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

export function showError(form, { error, field: name }) {
  clearError(form);
  const note = Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: error });
  const field = name && [...form.elements].find((one) => one.name?.split("[")[0] === name);
  if (field) {
    field.setAttribute("aria-invalid", "true");
    field.closest("details")?.setAttribute("open", "");
    field.closest("form > *").after(note);
  } else form.append(note);
  note.scrollIntoView({ block: "nearest" });
}
