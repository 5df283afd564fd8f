// Comforts for filling in a form, which works without them.

import { around, findAll, input } from "./dom.js";

// Picking a suggestion writes it in the box, and writing there unpicks it.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) || !target.form) return;
  const box = input(target.form, "text");
  if (box && target.name === "suggestion") box.value = target.value;
  if (target !== box) return;
  for (const radio of findAll("[name=suggestion]", target.form)) Object.assign(radio, { checked: false });
});

// A [data-count] button adds one to its form's amount.
document.addEventListener("click", (event) => {
  const button = around(event, "[data-count]");
  const amount = button instanceof HTMLButtonElement && button.form && input(button.form, "amount");
  if (!amount) return;
  button.textContent = amount.value = String((Number(amount.value) || 0) + 1);
  button.classList.add("counting");
  amount.dispatchEvent(new Event("input", { bubbles: true }));
});
