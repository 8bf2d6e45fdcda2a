// Commands wait here, across reloads, until the server has answered them. They go one at a time, in order.

import { link, live, send } from "./link.js";

const PREFIX = `outbox ${location.pathname} `;
// Far past the server's own limit. A message this long could close the socket each time it was sent.
const MOST_CHARACTERS = 200_000;
const answers = new Map();
let sentAt = 0;

// Each command has its own key, so that two tabs of one seat cannot overwrite each other's.
export const waiting = Object.keys(localStorage)
  .filter((key) => key.startsWith(PREFIX))
  .map((key) => JSON.parse(localStorage[key]))
  .sort((a, b) => a.at - b.at);

// Only the first in line is ever sent, so only it may have landed with no answer yet.
let mayHaveLanded = waiting[0];
export const unsent = (command) => command !== mayHaveLanded;

/** Fires "change", and "refused" for an answer that nobody is waiting for or that will be retried. */
export const outbox = new EventTarget();

function flush() {
  sentAt = Date.now();
  const [first] = waiting;
  if (live) mayHaveLanded = first;
  if (first) send({ id: first.id, name: first.name, args: first.args, age: Math.max(0, sentAt - first.at) / 1000 });
}

/** Resolves with the server's answer, which has an `error` if the command was refused. */
export function post(name, args) {
  if (JSON.stringify(args).length > MOST_CHARACTERS) return Promise.resolve({ error: "That is too long to send." });
  // crypto.randomUUID needs https, which a laptop on home Wi-Fi does not have.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const command = { id, name, args, at: Math.max(Date.now(), (waiting.at(-1)?.at ?? 0) + 1) };
  waiting.push(command);
  if (waiting.length === 1) flush();
  localStorage[PREFIX + id] = JSON.stringify(command);
  outbox.dispatchEvent(new Event("change"));
  return new Promise((resolve) => answers.set(id, resolve));
}

/** Takes a command out of the line: with the server's answer, or with none to withdraw one that is unsent. */
export function settle(command, answer = {}) {
  waiting.splice(waiting.indexOf(command), 1);
  localStorage.removeItem(PREFIX + command.id);
  answers.get(command.id)?.(answer);
  answers.delete(command.id);
  outbox.dispatchEvent(new Event("change"));
}

link.addEventListener("live", flush);
link.addEventListener("beat", () => Date.now() - sentAt > 1000 && flush());
link.addEventListener("frame", ({ detail: { header } }) => {
  if (!header.ack || header.ack !== waiting[0]?.id) return;
  if (header.error && (header.retry || !answers.has(header.ack))) {
    outbox.dispatchEvent(new CustomEvent("refused", { detail: header }));
  }
  if (header.retry) return;
  settle(waiting[0], header);
  flush();
});
