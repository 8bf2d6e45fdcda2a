// A passing message, for a refusal that has no form to stand in.

const box = document.getElementById("toast");
let timer = 0;

export function toast(text) {
  box.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (box.textContent = ""), 5000);
}

/** Takes a message down early, if it is still the one showing. */
export function retract(text) {
  if (box.textContent === text) box.textContent = "";
}
