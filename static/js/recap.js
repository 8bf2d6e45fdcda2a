// The recap's Print button, and its times in the reader's own time zone, which the server does not know.

const STYLES = {
  clock: { timeStyle: "short" },
  day: { dateStyle: "full" },
  session: { dateStyle: "full", timeStyle: "short" },
};

for (const [name, style] of Object.entries(STYLES)) {
  const { format } = new Intl.DateTimeFormat(undefined, style);
  for (const element of document.querySelectorAll(`[data-${name}]`)) {
    element.textContent = format(element.dataset[name] * 1000);
  }
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
