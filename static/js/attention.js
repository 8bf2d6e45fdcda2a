// A waiting prompt calls a player who is in another tab: by the tab's title and icon, and with a chime.

import { link } from "./link.js";
import { stored } from "./stored.js";

const NOTES = [659, 988];
const CALLING = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="8" fill="#f0716a"/>
  <path d="M8 3v6m0 2v2" stroke="#1f0b0a" stroke-width="2.4"/></svg>`,
)}`;

const icon = document.querySelector("link[rel=icon]");
const usual = { title: document.title, icon: icon.href };
const muted = stored("muted");
let audio = null;
let waiting = "";

function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime() {
  if (muted.get() || !navigator.userActivation?.hasBeenActive) return;
  wake();
  NOTES.forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.14;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

function call() {
  const prompt = document.querySelector(".hand .prompt");
  const now = prompt ? prompt.id + prompt.dataset.prompt || "waiting" : "";
  document.title = prompt ? `● ${prompt.querySelector("h2").textContent} · ${usual.title}` : usual.title;
  if (now === waiting) return;
  waiting = now;
  icon.href = prompt ? CALLING : usual.icon;
  if (prompt) chime();
}

function showMute() {
  document.querySelector("[data-mute]")?.setAttribute("aria-pressed", Boolean(muted.get()));
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-mute]")) return muted.get() || wake();
  muted.set(!muted.get());
  showMute();
  chime();
});
document.addEventListener("htmx:after:swap", showMute);
link.addEventListener("frame", call);
showMute();
call();
