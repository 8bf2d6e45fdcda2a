// A button with data-step moves the hidden count of that name in its form, and makes the count if there is none.

const MOST = 99;

document.addEventListener("click", ({ target }) => {
  const { form, dataset } = target.closest("[data-step]") ?? {};
  if (!form) return;
  const made = { type: "hidden", name: dataset.step, value: 0 };
  const count = form.elements[dataset.step] ?? form.appendChild(Object.assign(document.createElement("input"), made));
  count.value = Math.max(0, Math.min(MOST, Number(count.value) + Number(dataset.stepBy)));
  count.dispatchEvent(new Event("input", { bubbles: true }));
});
