// On a small screen the keypad and the log wait behind the dock, and rise one at a time.

import { toast } from "../toast.js";
import { all, entry, selected, targets } from "./targets.js";

const desk = () => document.getElementById("screen");

function raise(part) {
  if (part === "entry" && desk().dataset.localRaised !== part) requestAnimationFrame(() => entry().scrollTo(0, 0));
  desk().dataset.localRaised = part;
  for (const button of all("[data-raise]")) button.setAttribute("aria-pressed", button.dataset.raise === part);
}

export function undoLatest() {
  const button = all("#log button").find((one) => one.textContent === "Undo");
  if (!button) return toast("There is nothing to undo.");
  button.click();
  // The log may be out of sight.
  if (!button.offsetParent) toast(`Undoing: ${button.closest("li").querySelector("p").textContent}`);
}

document.addEventListener("click", ({ target }) => {
  const { raise: part, undoLatest: undo } = target.closest("button")?.dataset ?? {};
  if (part) raise(desk().dataset.localRaised === part ? "" : part);
  else if (undo !== undefined) undoLatest();
  else if (target.closest(".dock a")) raise("");
});

targets.addEventListener("change", () => {
  raise(selected().length || entry().matches("[data-local-move]") ? "entry" : "");
});
