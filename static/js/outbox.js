// Commands wait here, across reloads, until the server has answered them. They go one at a time, in order.
// Each is dated on the table's clock when it is made, so no delay on the way changes its place.

import { clock, confirmed, serverNow, stamp } from "./clock.js";
import { link, send } from "./link.js";
import { stored } from "./stored.js";

// Far past the server's own limit. A message this long could close the socket each time it was sent.
const MOST_CHARACTERS = 200_000;
const INSTANT = 0.001;
// A long line is sent at this pace, in milliseconds, which keeps it within the server's limit for a seat.
const [LONG_LINE, PACE] = [30, 55];
const memory = stored("outbox");
const answers = new Map();
let sentAt = 0;

/** One that is marked `sent` may have landed, though no answer has come. */
export const waiting = [];
/** In milliseconds. */
export const waited = (command) => (serverNow() - command.made) * 1000;

/** Fires "change", and "refused" for an answer that nobody is waiting for or that will be retried. */
export const outbox = new EventTarget();

function flush() {
  sentAt = performance.now();
  if (!confirmed || !waiting.length) return;
  const { id, name, args, made } = Object.assign(waiting[0], { sent: true });
  send({ id, name, args, made });
  memory.set(waiting[0], id);
}

/** Puts in line the commands of an earlier page, or of this seat at another address. */
export function adopt(commands) {
  for (const { at, ...rest } of commands) {
    // An earlier release dated them by the device's clock, and did not note which it had sent.
    const command = at ? { ...rest, made: at / 1000, sent: true } : rest;
    if (waiting.some(({ id }) => id === command.id)) continue;
    waiting.push(command);
    memory.set(command, command.id);
  }
  waiting.sort((a, b) => a.made - b.made);
  flush();
  outbox.dispatchEvent(new Event("change"));
}

/** Resolves with the server's answer, which has an `error` if the command was refused. */
export function post(name, args) {
  if (JSON.stringify(args).length > MOST_CHARACTERS) return Promise.resolve({ error: "That is too long to send." });
  // crypto.randomUUID needs https, which a laptop on home Wi-Fi does not have.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const command = { id, name, args, made: Math.max(stamp(), (waiting[waiting.length - 1]?.made ?? 0) + INSTANT) };
  waiting.push(command);
  if (waiting.length === 1) flush();
  if (!command.sent) memory.set(command, id);
  outbox.dispatchEvent(new Event("change"));
  return new Promise((resolve) => answers.set(id, resolve));
}

/** Takes a command out of the line: with the server's answer, or with none to withdraw one that is unsent. */
export function settle(command, answer = {}) {
  waiting.splice(waiting.indexOf(command), 1);
  memory.remove(command.id);
  answers.get(command.id)?.(answer);
  answers.delete(command.id);
  outbox.dispatchEvent(new Event("change"));
}

clock.addEventListener("corrected", ({ detail: { by, after } }) => {
  let earliest = after;
  for (const command of waiting.filter(({ made }) => made > after)) {
    earliest = command.made = Math.max(command.made + by, earliest + INSTANT);
    memory.set(command, command.id);
  }
});
clock.addEventListener("set", flush);
link.addEventListener("beat", () => performance.now() - sentAt > 1000 && flush());
link.addEventListener("frame", ({ detail: { header } }) => {
  if (!header.ack || header.ack !== waiting[0]?.id) return;
  if (header.error && (header.retry || !answers.has(header.ack))) {
    outbox.dispatchEvent(new CustomEvent("refused", { detail: header }));
  }
  if (header.retry) return;
  settle(waiting[0], header);
  if (waiting.length > LONG_LINE) setTimeout(flush, PACE);
  else flush();
});

adopt(memory.all());
