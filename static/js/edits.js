// What a form shows: whatever the person changed stays through a redraw, and all else follows the server.

import { search } from "./search.js";

const FIELDS = "input:not([type=hidden]):not([type=file]), select, textarea";

const isBox = (field) => field.type === "checkbox" || field.type === "radio";
export const shown = (field) => (isBox(field) ? field.checked : field.value);

/** What the server drew in a field. */
export function preset(field) {
  if (isBox(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

function show(field, value) {
  // Setting it again would move the caret.
  if (shown(field) !== value) field[isBox(field) ? "checked" : "value"] = value;
  if (field.selectedIndex < 0) field.value = preset(field);
}

/** A redraw may reuse an element for another field, so a field is known by what it is for. */
function purpose(field) {
  const { form, name } = field;
  const command = form?.getAttribute("id") ?? [form?.dataset.do, form?.dataset.args];
  return [field.closest("[id]")?.getAttribute("id"), command, name, isBox(field) && field.value].join();
}

/** A fieldset with data-for counts only while its form's "command", or the field in its data-by, is one of those. */
export function showFieldsets(root) {
  for (const set of root.querySelectorAll("fieldset[data-for]")) {
    set.disabled = !set.dataset.for.split(" ").includes(set.form.elements[set.dataset.by ?? "command"]?.value);
  }
}

export function keepingEdits(redraw) {
  const edited = [...document.querySelectorAll(FIELDS)].filter((field) => shown(field) !== preset(field));
  const edits = new Map(edited.map((field) => [purpose(field), shown(field)]));
  const drawn = redraw();
  const fields = [...document.querySelectorAll(FIELDS)];
  const wanted = fields.map((field) => (edits.size ? edits.get(purpose(field)) : undefined));
  // Edits go last, because ticking one radio button clears the others.
  fields.forEach((field, at) => wanted[at] === undefined && show(field, preset(field)));
  fields.forEach((field, at) => wanted[at] !== undefined && show(field, wanted[at]));
  showFieldsets(document);
  for (const field of fields) if (field.dataset.search && field.value) search(field);
  return drawn;
}

/** What a form shows now, to `clear` or to `restore` later. */
export const snapshot = (form) => new Map([...form.querySelectorAll(FIELDS)].map((field) => [field, shown(field)]));

/** Puts the server's values back, except inside data-kept and where something has been typed since. */
export function clear(form, sent) {
  const done = [...sent].filter(([field, value]) => shown(field) === value && !field.closest("[data-kept]"));
  for (const [field] of done) if (!field.dataset.search) show(field, preset(field));
  showFieldsets(form);
}

export function restore(form, sent) {
  for (const [field, value] of sent) show(field, value);
  showFieldsets(form);
}

document.addEventListener("input", ({ target: { form } }) => form && showFieldsets(form));
