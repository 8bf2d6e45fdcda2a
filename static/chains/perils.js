// On the GM's keypad, a peril and a recovery need targets but no amount.

import { entry } from "../js/desk/targets.js";

document.addEventListener("compose", ({ target: form, detail: command }) => {
  if (form !== entry() || command.name === "hit") return;
  command.idle = false;
  command.lacks = command.args.targets.length ? "" : "Choose who first.";
});
