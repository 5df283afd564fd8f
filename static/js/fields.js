// Comforts for filling in a form, which works without them.

import { around, find, findAll, input } from "./dom.js";

// In a list of places, choosing a player moves them there and the others close up.
document.addEventListener("change", (event) => {
  const [list, target] = [around(event, ".order"), event.target];
  if (!list || !(target instanceof HTMLSelectElement)) return;
  const selects = [...list.querySelectorAll("select")];
  const order = selects.map((each) => each.dataset.was ?? find("option[selected]", each)?.getAttribute("value") ?? "");
  const [from, to] = [order.indexOf(target.value), selects.indexOf(target)];
  if (target.value && from >= 0) order.splice(to, 0, ...order.splice(from, 1));
  else order[to] = target.value;
  selects.forEach((each, at) => (each.value = each.dataset.was = order[at]));
});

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
