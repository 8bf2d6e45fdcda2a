// The result of a roll by or against one of this player's characters: its dice, large, over what it came to.

import { element } from "../js/elements.js";
import { link } from "../js/link.js";
import { fillPanel } from "../js/panel.js";
import { toast } from "../js/toast.js";

function show(line) {
  const name = line.querySelector("b");
  const words = `${name.textContent} ${name.nextSibling.textContent.trim()}`;
  // A choice that waits must not have to wait behind it.
  if (document.querySelector(".hand .prompt")) return toast(words);
  const faces = line.dataset.dice?.split(" ") ?? [];
  const dice = element("p", "pool", ...faces.map((face) => element("b", "", face)));
  const result = element("div", "result stack", dice, element("h2", "", words), line.querySelector("small") ?? "");
  // A roll in a fight is mostly followed by its damage, unless it was against a peril.
  const hits = [...document.querySelectorAll("#foes [data-panel]")].map((button) => button.cloneNode());
  for (const button of hits) button.textContent = button.ariaLabel;
  if (line.dataset.dice && !words.includes(" rolls against ")) result.append(element("div", "chips", ...hits));
  result.dataset.rises = "";
  fillPanel(result);
}

link.addEventListener("frame", ({ detail: { header, html } }) => {
  if (header.preview || !html.includes('class="roll"')) return;
  const pushed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const mine = [...document.querySelectorAll(".sheet > header h2")].map((name) => name.textContent);
  const rolls = [...pushed.querySelectorAll('[hx-swap-oob^="afterbegin"] .roll')];
  const line = rolls.find((one) => mine.includes(one.querySelector("b").textContent));
  if (line) show(line);
});
