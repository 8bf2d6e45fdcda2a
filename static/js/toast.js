// A passing message, for a refusal that has no form to stand in.

const box = document.getElementById("toast");
let timer = 0;

export function toast(text, action) {
  box.replaceChildren(text);
  for (const [label, act] of action ? [action, ["Leave it", () => {}]] : []) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.onclick = () => (box.replaceChildren(), act());
    box.append(button);
  }
  box.querySelector("button")?.focus();
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), action ? 30000 : 5000);
}

/** Takes a message down early, if it is still the one showing. */
export function retract(text) {
  if (box.textContent === text) box.replaceChildren();
}
