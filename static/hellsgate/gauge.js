// The top of a sheet: what the server last said, with the calls that it has not yet heard worked out on top.

import { serverNow } from "../js/clock.js";
import { link, live } from "../js/link.js";
import { outbox, settle, waited, waiting } from "../js/outbox.js";
import { stored } from "../js/stored.js";
import { toast } from "../js/toast.js";
import { answer, asOf, shouted, statusOf } from "./answers.js";

const LATE = 500;
const memory = stored("sheet");
const bases = new Map();
const answers = new WeakMap();
// A copy that was kept for want of a signal is older than what this device remembers.
let pageIsCurrent = !document.documentElement.matches("[data-offline-copy]");

export const rulesOf = (article) => JSON.parse(article.querySelector("[data-rules]").dataset.rules);

const aimOf = ({ name, args }) => (name === "call" ? args.targets[0] : name === "end_effect" && args.who);
/** What this sheet's keys have sent, on itself or on another. */
const pendingFrom = (key) => waiting.filter((command) => aimOf(command) === key || command.args.by === key);

/** While a call is on its way, the page may or may not include it. So the sheet is read only between calls. */
function baseOf(article, pending) {
  const key = article.dataset.keyOf;
  const known = bases.get(key) ?? memory.get(key);
  const trusted = pageIsCurrent && !pending.some(({ sent }) => sent);
  const sheet = trusted || !known ? article.querySelector("[data-sheet]").dataset.sheet : known.sheet;
  const own = pending.findLast(({ name }) => name === "call");
  const base = { sheet, again: own ? shouted(own.args) : known?.again };
  if (base.sheet !== known?.sheet || base.again !== known.again) memory.set(base, key);
  bases.set(key, base);
  return base;
}

/** A day's calls may be waiting, so each is worked out once, unless what came before it has changed. */
function answered(rules, base, pending) {
  const premise = JSON.stringify([base.sheet, rules]);
  const first = answers.get(pending[0]);
  const start = first?.premise === premise ? first.before : JSON.parse(base.sheet);
  return pending.reduce((before, command) => {
    const { made } = command;
    const known = answers.get(command);
    if (known?.before === before && known.made === made) return known.after;
    return answers.set(command, { premise, before, made, after: answer(rules, before, command) }).get(command).after;
  }, start);
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function headline(rules, sheet, status) {
  if (status === "conscious" && sheet.countEnds && sheet.hp === rules.wakesAt) return "You are awake";
  if (sheet.reduced) return "Say “Reduced”";
  if (status !== "conscious") return status.replace(/./, (first) => first.toUpperCase());
  return sheet.call ? "Still standing" : rules.armor ? `Up to ${rules.armor} is “Reduced”` : "No armor";
}

function drawEffects(list, who, effects = []) {
  if (list.dataset.localDrawn === effects.join()) return;
  list.dataset.localDrawn = effects.join();
  list.replaceChildren();
  for (const effect of effects) {
    const button = list.appendChild(document.createElement("button"));
    Object.assign(button, { className: "effect", textContent: `${effect} ✕`, ariaLabel: `End ${effect}` });
    Object.assign(button.dataset, { do: "end_effect", args: JSON.stringify({ who, effect }) });
  }
}

function draw(gauge) {
  const article = gauge.closest(".sheet");
  const part = (name) => article.querySelector(`[data-part="${name}"]`);
  const [key, rules, now] = [article.dataset.keyOf, rulesOf(article), serverNow()];
  const pending = pendingFrom(key);
  const own = pending.filter((command) => aimOf(command) === key);
  const base = baseOf(article, own);
  const sheet = asOf(rules, answered(rules, base, own), now);
  const status = statusOf(rules, sheet);
  const unsent = pending.length > 0 && (!live || waited(pending[0]) > LATE);
  const words = headline(rules, sheet, status);
  const held = sheet.held ? `Not counted yet: ${sheet.held} for the marshal to rule on` : "";
  const left = status === "unconscious" && Math.ceil(sheet.countEnds - now);

  gauge.dataset.localStatus = status;
  gauge.toggleAttribute("data-local-unsent", unsent);
  gauge.toggleAttribute("data-local-reduced", words.startsWith("Say"));
  write(gauge.querySelector("[data-sheet] b"), String(sheet.hp).replace("-", "−"));
  write(part("headline"), words);
  write(part("count"), left ? `${sheet.reduced ? "and fall. " : ""}Wake in ${left}` : "");
  write(part("working"), sheet.call ? [sheet.call, sheet.working].filter(Boolean).join(": ") : "");
  write(part("unsent"), unsent ? `Worked out on this phone · ${pending.length} to send` : held);
  drawEffects(part("effects"), key, sheet.effects);
  // One that may have reached the server is for Undo to take back.
  part("take-back").hidden = !unsent || pending.at(-1).sent;

  const text = base.again ?? sheet.call;
  part("again").disabled = !text;
  part("again").dataset.args = JSON.stringify({ targets: [key], text, keep: true });
  write(part("again"), text ? `Again: ${text}` : "Again");
}

const drawAll = () => document.querySelectorAll(".gauge").forEach(draw);

link.addEventListener("frame", ({ detail: { header } }) => {
  pageIsCurrent ||= header.snapshot;
  drawAll();
});
outbox.addEventListener("change", drawAll);
setInterval(() => document.hidden || drawAll(), 250);
drawAll();

function takeBack(key) {
  const last = pendingFrom(key).at(-1);
  if (!last || last.sent) return;
  settle(last);
  toast(`“${last.args.effect ? `End ${last.args.effect}` : shouted(last.args)}” is taken back.`);
}

/** The log is out of sight, so this says which entry that is. */
function undoLast() {
  const button = document.querySelector("#log .own > button");
  button.click();
  toast(`Undoing: ${button.parentElement.querySelector("p").textContent}`);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-undo-last]")) undoLast();
  else if (target.matches('[data-part="take-back"]')) takeBack(target.closest(".sheet").dataset.keyOf);
});
