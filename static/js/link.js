// The socket. Whatever goes wrong with it, the cure is the same: reconnect, and get a snapshot.

const HEARTBEAT = 2500;
const SILENCE = 6000;
const SEAT_GONE = 4403;
const CROWDED = 4429;

// Until a frame has come, the screen is as it was served, and the server need not send that again.
let untouched = [document.querySelector("meta[name=digest]").content];
let socket = null;
let probe = null;
// The last socket carried nothing.
let failed = false;
let lastFrame = 0;
let heard = 0;
let pinged = 0;
let failures = 0;
let retry = 0;

/** Fires "live", "lost" and "beat". Each frame in order is a "push" if it has HTML to draw, and then a "frame". */
export const link = new EventTarget();
export let live = false;
/** The seat has too many screens open, and this one was the oldest. */
export let crowded = false;

export function send(message) {
  if (live && socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function drop() {
  clearTimeout(retry);
  probe?.abort();
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = probe = null;
  live = false;
  link.dispatchEvent(new Event("lost"));
}

function tryAgain() {
  drop();
  retry = setTimeout(connect, Math.min(50 * 2 ** failures++, 500) + Math.random() * 200);
}

function open() {
  failed = true;
  lastFrame = 0;
  heard = Date.now();
  socket = new WebSocket(new URL("live", location.href).href.replace(/^http/, "ws"), untouched);
  socket.onmessage = ({ data }) => receive(data);
  socket.onclose = ({ code }) => {
    crowded = code === CROWDED;
    if (crowded || code === SEAT_GONE) drop();
    else tryAgain();
    if (code === SEAT_GONE) location.reload();
  };
}

// Browsers hold a socket back for longer after each that fails, Firefox for up to a minute. Requests they do not.
export async function connect() {
  crowded = false;
  drop();
  if (!failed) return open();
  heard = Date.now();
  const { signal } = (probe = new AbortController());
  const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
  if (signal.aborted) return;
  // A proxy or tunnel answers for a server that is away.
  if (answer && answer.status < 500) open();
  else tryAgain();
}

function receive(data) {
  const cut = data.indexOf("\n");
  const header = JSON.parse(data.slice(0, cut));
  if (header.n <= lastFrame) return;
  if (header.n > lastFrame + 1) return connect();
  lastFrame = header.n;
  untouched = [];
  failed = false;
  heard = Date.now();
  const detail = { header, html: data.slice(cut + 1) };
  if (detail.html && !header.preview) link.dispatchEvent(new CustomEvent("push", { detail }));
  link.dispatchEvent(new CustomEvent("frame", { detail }));
  if (header.snapshot) {
    live = true;
    failures = 0;
    link.dispatchEvent(new Event("live"));
  }
  if (header.snapshot || lastFrame % 200 === 0) send({ ping: lastFrame });
}

// A locked phone's socket can die without a close event, so silence counts as one.
// It is looked for more often than the heart beats, because a laptop may wake with no event either.
setInterval(() => {
  if (!socket && !probe) return;
  if (Math.abs(Date.now() - heard) > SILENCE) return connect();
  if (Math.abs(Date.now() - pinged) < HEARTBEAT) return;
  pinged = Date.now();
  send({ ping: lastFrame });
  link.dispatchEvent(new Event("beat"));
}, 500);

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("pointerdown", () => crowded && connect());
addEventListener("online", connect);
addEventListener("offline", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
