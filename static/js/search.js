// A field with data-search hides each data-found element that does not hold all its words.

// Letters that are not a plain one with an accent, but that people type as one.
const PLAINER = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ß: "ss", ı: "i" };

const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’‘ʼ`]/gu, "")
    .replace(/[^\0-~]/g, (one) => PLAINER[one] || one);

/** Tells whether a text holds all these words, whatever its accents and apostrophes. */
export function matcher(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => plain(text).includes(word));
}

export function search(field) {
  const found = matcher(field.value);
  for (const item of document.querySelectorAll(`${field.dataset.search} [data-found]`)) {
    item.toggleAttribute("data-local-unfound", !found(item.dataset.found || item.textContent));
  }
}

document.addEventListener("input", ({ target }) => target.dataset.search && search(target));
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.dataset.search) event.preventDefault();
});
