// The marshal's roster: its order, search and filters. No row moves while a hand is on it or a call is being aimed.

import { serverNow } from "../js/clock.js";
import { all, entry, selected, targets } from "../js/desk/targets.js";
import { link } from "../js/link.js";
import { matcher } from "../js/search.js";

const STILL = 3000;
const BETWEEN_MOVES = 5000;
const SETTLING = 400;
const field = (name) => document.getElementById(`roster-${name}`);
const shown = () => all("#roster > :not([data-local-unfound])");
const places = new WeakMap();
let touched = -Infinity;
let moved = -Infinity;
let stale = true;

function wanted() {
  const found = matcher(field("search").value);
  const [state, team] = [field("state").value, field("team").value];
  return ({ dataset }) =>
    (!state || dataset.is.split(" ").includes(state)) && (!team || dataset.team === team) && found(dataset.found);
}

/** A redraw takes a row's style away, so each is given its place again: the same one, unless `afresh`. */
function place(afresh) {
  const shows = wanted();
  for (const card of all("#roster > .card")) {
    if (afresh || !places.has(card)) {
      places.set(card, card.dataset.rank);
      card.toggleAttribute("data-local-unfound", !shows(card));
    }
    if (card.style.order !== places.get(card)) card.style.order = places.get(card);
  }
}

function arrange() {
  const now = performance.now();
  if (!stale || now - touched < STILL || now - moved < BETWEEN_MOVES || selected().length) return;
  stale = false;
  const order = () => String(shown().sort((a, b) => places.get(a) - places.get(b)).map((card) => card.id));
  const before = order();
  place(true);
  if (order() === before) return;
  moved = now;
  // A finger that was already on its way lands on nothing.
  const roster = document.getElementById("roster");
  roster.toggleAttribute("data-local-moving", true);
  setTimeout(() => roster.removeAttribute("data-local-moving"), SETTLING);
}

function listTeams() {
  const select = field("team");
  const teams = [...new Set(all("#roster > [data-team]").map((card) => card.dataset.team))].sort();
  if (select.dataset.localDrawn === teams.join()) return;
  const chosen = select.value;
  select.dataset.localDrawn = teams.join();
  select.replaceChildren(select.options[0], ...teams.map((team) => new Option(team, team, false, team === chosen)));
}

function showLastSeen() {
  for (const element of all("[data-since]")) {
    const minutes = Math.floor((serverNow() - element.dataset.since) / 60);
    const ago = minutes < 1 ? "just now" : minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
    if (element.textContent !== `seen ${ago}`) element.textContent = `seen ${ago}`;
  }
}

function follow() {
  stale = true;
  listTeams();
  place(false);
  showLastSeen();
}

link.addEventListener("frame", ({ detail: { header, html } }) => html && !header.preview && follow());
document.addEventListener("htmx:after:swap", ({ target }) => target.closest?.("#panel") && showLastSeen());
for (const type of ["pointerdown", "pointermove", "wheel", "touchmove"]) {
  const touch = ({ target }) => target.closest?.("#roster") && (touched = performance.now());
  document.addEventListener(type, touch, { passive: true });
}
document.addEventListener("input", ({ target }) => target.closest(".finding") && place(true));

// Enter in the search aims the keypad at the only one found.
document.addEventListener("keydown", ({ key, target }) => {
  const [only, another] = key === "Enter" && target === field("search") ? shown() : [];
  if (!only || another) return;
  only.querySelector("[data-target]").click();
  entry().elements.text.focus();
});
// Calls begin with letters too, so the field must let go for the desk's keys to work.
document.addEventListener("sent", ({ target }) => target.elements.text.blur());
targets.addEventListener("change", () => selected().length || entry().querySelector("details").removeAttribute("open"));

follow();
setInterval(arrange, 250);
setInterval(showLastSeen, 10_000);
