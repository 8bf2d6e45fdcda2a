// The result of a player's own roll: both dice, large, over what its receipt says followed.

import { element } from "../js/elements.js";
import { link } from "../js/link.js";
import { closePanel, fillPanel } from "../js/panel.js";
import { toast } from "../js/toast.js";

let again = null;
// Buttons for what may follow the last roll, if it succeeds.
let asides = null;
// Whose roll was last shown.
let roller = "";
// Whether this player was last seen in a tag team, whose outcome is theirs whoever chooses it.
let teamed = false;

/** Whether a question, or a chance to save an ally, is on the screen. */
const asked = () => document.querySelector(".hand [data-prompt]");

const standing = (foes = []) => !foes.some((key) => document.querySelector(`#foe-${key} :disabled`));

// Again repeats the plain roll, without the Experiences or real dice that were chosen for this one.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-do]");
  if (!button) return;
  again = button.dataset.rolls && { ...button.dataset };
  if (!button.closest(".result")) asides = document.querySelector("#if-it-succeeds > *");
});

function show(receipt, roll) {
  const [hope, fear] = roll.dataset.dice.split(" ");
  const [headline, sums] = [roll.querySelector("b").nextSibling.textContent.trim(), roll.querySelector("small")];
  const name = roll.querySelector("b").textContent;
  // A choice that follows the roll must not have to wait behind it.
  if (asked()) return toast(`${name} ${headline} Hope ${hope}, Fear ${fear}.`);

  const followed = [...receipt.querySelectorAll("p")].filter((line) => line !== roll);
  for (const note of receipt.querySelectorAll("small")) {
    note.textContent = note.textContent.replace(`From ${name}.`, "");
  }
  const [, words, side = ""] = headline.match(/^(?:rolls )?(.*?)(with (?:Hope|Fear))?\.$/);
  const die = (name, face) => element("p", name.toLowerCase(), element("b", "", face), name);
  const result = element(
    "div",
    "result",
    element("div", "duality", die("Hope", hope), die("Fear", fear)),
    element("h2", "", words, element("span", Number(hope) < Number(fear) ? "fear" : "hope", side)),
    sums,
    ...followed,
  );
  result.dataset.rises = "";
  roller = name;
  for (const ways of document.querySelectorAll(".retry .tiles")) result.append(ways.cloneNode(true));
  if (asides && /hit|success/.test(words)) result.append(asides.cloneNode(true));
  if (again && !teamed && standing(JSON.parse(again.args).targets)) {
    const button = element("button", "option", element("b", "", "Again "), element("span", "", again.rolls));
    Object.assign(result.appendChild(button).dataset, again);
  }
  fillPanel(result);
}

function showIfOwn(html) {
  const pushed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const roll = pushed.querySelector('[hx-swap-oob^="afterbegin"] > * [data-dice]');
  if (!roll) return;
  // An ally may have changed the roll that is on show.
  const changed = document.querySelector("#panel .result") && roll.querySelector("b").textContent === roller;
  const shared = teamed && !document.querySelector(".hand .team");
  if (changed || shared || roll.closest(".own")) show(roll.closest("li"), roll);
}

link.addEventListener("frame", ({ detail: { header, html } }) => {
  if (asked() && document.querySelector("#panel .result")) closePanel();
  if (!document.querySelector(".retry")) document.querySelector("#panel .result .tiles:not(.asides)")?.remove();
  if (!header.preview && html.includes("data-dice")) showIfOwn(html);
  teamed = Boolean(document.querySelector(".hand .team"));
});

// Of several targets, the one that was ticked first is the main one.
document.addEventListener("change", ({ target: { form, name } }) => {
  if (name !== "targets[]") return;
  const ticked = [...form.querySelectorAll('.aimed:has(.tick > :checked) [name="first"]')];
  if (ticked.length && !ticked.some((one) => one.checked)) ticked[0].checked = true;
});
