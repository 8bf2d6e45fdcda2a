// A field with data-search hides each data-found element that does not hold all its words.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function search(field) {
  const words = plain(field.value).split(/\s+/);
  for (const item of document.querySelectorAll(`${field.dataset.search} [data-found]`)) {
    const text = plain(item.dataset.found || item.textContent);
    item.toggleAttribute("data-local-unfound", !words.every((word) => text.includes(word)));
  }
}

document.addEventListener("input", ({ target }) => target.dataset.search && search(target));
document.addEventListener("keydown", (event) => event.key === "Enter" && event.target.dataset.search && event.preventDefault());
