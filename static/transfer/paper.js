// The Print button of the printed sheets.

document.querySelector("[data-print]")?.addEventListener("click", () => print());
