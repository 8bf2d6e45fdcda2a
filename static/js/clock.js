// The table's clock, as this device follows it, with or without a signal.
//
// performance.now() ignores the clock being set, but stops while a phone sleeps. Date.now() does neither.
// So where the two part, a leap forward out of sight is taken for sleep, and the server has the last word.

import { link } from "./link.js";
import { stored } from "./stored.js";

const SLIGHT = 0.1;
const memory = stored("clock");
const saved = memory.get() ?? { gap: 0, reading: 0 };
let wall = Date.now() / 1000;
let steady = performance.now() / 1000;
let reading = Math.max(wall + saved.gap, saved.reading);
let hidden = document.hidden;
// The largest leap since the server was heard. If the clock proves wrong, that is where it went wrong.
let doubt = saved.doubt;
let asked = 0;

/** Fires "set" once on each connection, and "corrected" when what was dated `after` a moment is out `by` some. */
export const clock = new EventTarget();
export let confirmed = false;

function suspect(after, leap) {
  if (Math.abs(leap) > (doubt?.leap ?? SLIGHT)) doubt = { after, leap: Math.abs(leap) };
}
suspect(saved.reading, wall + saved.gap - saved.reading);

/** In seconds. */
export function serverNow() {
  const ticked = performance.now() / 1000 - steady;
  const leap = Date.now() / 1000 - wall - ticked;
  suspect(reading, leap);
  reading += ticked + (leap > SLIGHT && (hidden || document.hidden) ? leap : 0);
  steady += ticked;
  wall += ticked + leap;
  hidden = document.hidden;
  return reading;
}

/** The present, which is remembered, so that nothing is dated before it after a reload. */
export function stamp() {
  serverNow();
  memory.set({ gap: reading - wall, reading, doubt });
  return reading;
}

/** A pong was sent no later than now, and the first on a connection no earlier than it was asked for. */
function hear(pong) {
  const now = serverNow();
  const by = Math.min(Math.max(pong, now), confirmed ? Infinity : pong + steady - asked) - now;
  const detail = { by, after: doubt?.after ?? 0 };
  reading += by;
  if (Math.abs(by) > SLIGHT) clock.dispatchEvent(new CustomEvent("corrected", { detail }));
  doubt = undefined;
  if (confirmed) return;
  confirmed = true;
  stamp();
  clock.dispatchEvent(new Event("set"));
}

link.addEventListener("live", () => (asked = performance.now() / 1000));
link.addEventListener("lost", () => (confirmed = false));
link.addEventListener("frame", ({ detail: { header } }) => header.pong && hear(header.pong));
document.addEventListener("visibilitychange", stamp);
