// Draws a push: htmx morphs each piece over the one with its id.

const LOG_LENGTH = 40;

// A push sends a stub for each piece inside it that has not changed.
htmx.registerExtension("same", { htmx_before_morph_node: (_, { newNode }) => !newNode.hasAttribute?.("data-same") });

export function draw(html) {
  htmx.swap({ sourceElement: document.body, target: document.body, swap: "none", text: html });
  for (const old of document.querySelectorAll(`#log > :nth-child(n + ${LOG_LENGTH + 1})`)) old.remove();
}
