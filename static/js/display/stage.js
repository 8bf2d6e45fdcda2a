// The foot of the display: the move being made, the dice and the newest result, which is never cut off.

const MOST_LINES = 4;
// Two rows. The line beside them has every face.
const MOST_DICE = 14;
const READABLE = 0.7;
const SMALLEST = 0.2;

/** The line that names the move which heroes are still answering, who made it, and whom it asked. */
let move = null;
let shown = "";

export const overflows = (box) => box.scrollHeight > box.clientHeight + 1;
export const make = (tag, className, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });
export const andMore = (count) => make("p", "rest-of-it", `and ${count} more`);

const namesIn = (root, selector) => [...root.querySelectorAll(selector)].map((name) => name.textContent);

export function follow(receipt) {
  const line = receipt?.querySelector(".move");
  if (line) move = { line: line.cloneNode(true), user: namesIn(line, "b")[0], asked: namesIn(receipt, "b") };
  else if (!receipt || !move?.answering) move = null;
  if (move) move.answering = namesIn(document, "[data-choosing] header b").some((name) => move.asked.includes(name));
}

/** The table plays on while a hero chooses, and someone else's deed is no part of the move. */
function answersMove(receipt) {
  const [subject] = namesIn(receipt, "b");
  const fromAnother = receipt.textContent.includes("From ") && !receipt.textContent.includes(`From ${move.user}.`);
  return subject !== move.user && move.asked.includes(subject) && !fromAnother;
}

/** A rulebook's stylesheet gives them their shapes and names. */
function dice(faces) {
  const box = make("div", "dice");
  const drawn = faces.split(" ").slice(0, MOST_DICE);
  for (const face of drawn) box.appendChild(make("span", "")).append(make("b", "", face));
  return box;
}

/** Working that stands on a line of its own gives way first. */
function linesOf(receipt) {
  const lines = [...receipt.querySelectorAll("p")];
  const told = lines.length > MOST_LINES ? lines.filter((line) => !line.matches(".sums")) : lines;
  if (move && !receipt.querySelector(".move") && answersMove(receipt)) return [move.line, ...told];
  // A small thing, such as a Fear gained, does not push the latest hit off the screen.
  const small = told.length === 1 && !told[0].className;
  const hit = small && document.querySelector("#log > li:not(.undone) .hit")?.cloneNode(true);
  if (hit) hit.className = "earlier";
  return hit ? [...told, hit] : told;
}

/** Of too many lines, the moves, rolls and hits stay. Of the rest, the last: they say how it ended. */
function chief(lines, count) {
  const [first, ...rest] = lines;
  const ranked = [first, ...rest.filter((line) => line.className), ...rest.filter((line) => !line.className).reverse()];
  return lines.filter((line) => ranked.indexOf(line) < count);
}

function fill(box, lines, count, size) {
  box.textContent = "";
  box.style.fontSize = `${size}em`;
  box.append(...chief(lines, count).map((line) => line.cloneNode(true)));
  if (count < lines.length) box.append(andMore(lines.length - count));
}

export function showLatest() {
  const stage = document.getElementById("stage");
  const receipt = document.querySelector("#log > li:not(.undone)");
  const lines = receipt ? linesOf(receipt) : [];
  const now = [...lines.map((line) => line.outerHTML), stage.clientWidth, document.fonts.status].join();
  if (now === shown) return;
  shown = now;
  stage.textContent = "";
  if (!receipt) return;
  const faces = receipt.querySelector("[data-dice]")?.dataset.dice;
  const box = make("div", "told");
  stage.append(...(faces ? [dice(faces)] : []), box);
  let [count, size] = [Math.min(lines.length, MOST_LINES), 1];
  for (fill(box, lines, count, size); overflows(box) && size > SMALLEST; fill(box, lines, count, size)) {
    if (size > READABLE || count === 1) size *= 0.92;
    else count -= 1;
  }
}
