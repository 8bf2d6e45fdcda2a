// A tap on a move loads the keypad with its parts. Send plays it as read, with whatever the GM has changed.

import { run } from "../js/commands.js";
import { bind } from "../js/desk/keyboard.js";
import { all, entry, select, selected, stopAiming, targetOf, targets, toggle } from "../js/desk/targets.js";
import { clear, showFieldsets, snapshot } from "../js/edits.js";
import { read } from "../js/fields.js";
import { amountOf } from "../js/keypad.js";
import { open, opened } from "./stat_blocks.js";

/** The move on the keypad, and what the form read just after it was loaded. */
let loaded = null;
let asLoaded = {};

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function fill(form, parts) {
  for (const field of form.elements) {
    const value = parts[field.name?.split("[")[0]];
    if (value === undefined || field.matches(":disabled, fieldset")) continue;
    if (field.type === "checkbox") field.checked = value;
    else if (field.type === "radio") field.checked = field.value === String(value);
    else field.value = Array.isArray(value) ? value.join(", ") : value || "";
  }
}

/** A part that the move has, or that the GM has given it, stays in sight. The rest are under More. */
function markParts(form) {
  const { roll, trait } = form.elements;
  // An attack's bonus says that it is one, and so does a reaction roll's trait.
  const implied = { roll: roll.value !== "reaction" || trait.value, bonus: roll.value !== "attack" };
  for (const field of all(".part [name]:enabled", form)) {
    const set = field.type === "checkbox" ? field.checked : !["", "0"].includes(field.value);
    if (set && !implied[field.name]) field.closest(".part").toggleAttribute("data-local-set", true);
  }
}

function experience([name, bonus]) {
  const chip = make("label", { className: "chip" });
  const box = make("input", { type: "checkbox", name: "experiences[]", value: name });
  chip.append(box, make("span", { textContent: `${name} +${bonus} · 1 Fear` }));
  return chip;
}

/** On a phone the keypad covers the party, so it has its own button for each hero. */
function picker(target) {
  const button = make("button", { type: "button", ariaLabel: `Aim at ${target.textContent}` });
  button.append(target.closest(".card").querySelector(".avatar").cloneNode());
  button.dataset.picks = target.dataset.target;
  button.onclick = () => toggle(target);
  return button;
}

function unload() {
  const form = entry();
  loaded = null;
  for (const mark of ["move", "more", "typing", "set", "loaded"]) {
    for (const element of all(`[data-local-${mark}]`)) element.removeAttribute(`data-local-${mark}`);
  }
  form.querySelector("[data-more]").setAttribute("aria-pressed", false);
  for (const list of all("[data-experiences], [data-pickers]", form)) list.replaceChildren();
}

function putAway() {
  unload();
  clear(entry(), snapshot(entry()));
}

function load(button) {
  const form = entry();
  const move = JSON.parse(button.dataset.move);
  stopAiming();
  putAway();
  form.elements.command.value = "use";
  showFieldsets(form);
  fill(form, move.parts);
  form.querySelector("[data-experiences]").append(...move.experiences.map(experience));
  form.querySelector("[data-pickers]").append(...all('#party [data-vitality="standing"] [data-target]').map(picker));
  form.querySelector("[data-move-name]").replaceChildren(move.name, make("small", { textContent: move.user }));
  form.dataset.localMove = move.aimed ? "aimed" : "";
  for (const element of [button, amountOf(form)]) element.toggleAttribute("data-local-loaded", true);
  markParts(form);
  loaded = { ...move, button };
  asLoaded = read(form);
  // A foe that was tapped beforehand was tapped to be read, and not to be struck by its own side.
  const aimedAt = move.target ? [targetOf(move.target)] : selected().filter((target) => target.closest("#party"));
  select(aimedAt.filter((target) => target && target.dataset.target !== move.who));
}

/** Only the differences are sent, so that the rules' own reading stands for all the rest. */
function changes(form) {
  const now = read(form);
  const names = Object.keys({ ...asLoaded, ...now });
  const changed = names.filter((name) => JSON.stringify(now[name]) !== JSON.stringify(asLoaded[name]));
  const emptied = (name) => (all(`select[name="${name}"]`, form).length ? "" : 0);
  return Object.fromEntries(changed.map((name) => [name, now[name] ?? emptied(name)]));
}

document.addEventListener("compose", ({ target: form, detail: command }) => {
  if (form !== entry() || command.name !== "use") return;
  const { targets: keys } = command.args;
  if (loaded) {
    command.args = { who: loaded.who, feature: loaded.feature, targets: keys, ...changes(form) };
    command.idle = false;
  }
  // A move or a reaction roll needs no amount.
  command.lacks = keys.length || (loaded && !loaded.aimed) ? "" : "Choose who first.";
});

document.addEventListener("sent", ({ target: form, detail: putBack }) => {
  if (form !== entry()) return;
  const button = loaded?.button;
  if (button) putBack.push(() => load(button));
  unload();
  select([]);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.move) load(button);
  else if (button?.matches("[data-more]")) {
    button.setAttribute("aria-pressed", entry().toggleAttribute("data-local-more"));
  } else if (loaded && target.closest("#entry :is(.amount, .aim)")) {
    entry().toggleAttribute("data-local-typing", target === amountOf(entry()));
  }
});

// Enter sends a loaded move, and does not load it again or undo Select all.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !loaded) return;
  if (event.target !== loaded.button && !event.target.matches("[data-target-all]")) return;
  event.preventDefault();
  entry().requestSubmit();
});

// The first digit replaces a move's damage, as on a calculator. A plus adds to it.
document.addEventListener("beforeinput", ({ target, data }) => {
  if (!target.matches("input[data-local-loaded]")) return;
  target.removeAttribute("data-local-loaded");
  if (/^[\dd]/.test(data ?? "")) target.value = "";
});

document.addEventListener("input", ({ target }) => target.form === entry() && markParts(entry()));
targets.addEventListener("reset", putAway);
targets.addEventListener("change", () => {
  for (const button of all("[data-picks]")) button.ariaPressed = targetOf(button.dataset.picks)?.ariaPressed;
});

bind("f", () => run(null, "fear", { change: -1 }));
bind("F", () => run(null, "fear", { change: 1 }));
bind("o", () => {
  const row = document.activeElement.closest("[data-unfolds]") ?? selected().at(-1)?.closest("[data-unfolds]");
  open(row === opened() ? null : row);
});
bind("m", () => {
  const row = selected().at(-1)?.closest("[data-unfolds]") ?? opened();
  if (!row) return;
  open(row);
  const moves = all("[data-move]", row);
  moves[(moves.indexOf(loaded?.button) + 1) % moves.length]?.click();
  amountOf(entry()).focus();
});
