// Telling the person who tapped: a passing remark over the page, or a problem beside its field.

import { find, make, part } from "./dom.js";
import { arrived } from "./page.js";

const REMARK_MS = 5000;
const OFFER_MS = 15000;

/** @typedef {{label: string, act: () => void, look?: string}} Choice */

let timer = 0;

/** @param {string} text @param {Choice[]} choices */
export function notice(text, choices) {
  const buttons = choices.map(({ label, act, look = "" }) => make("button", { onclick: act, className: look }, label));
  return make("div", { className: "notice" }, make("p", {}, text), ...buttons);
}

/** @param {string} text @param {Choice[]} choices */
export function toast(text, choices = []) {
  const box = notice(text, choices);
  box.addEventListener("click", () => box.remove());
  part("toast").replaceChildren(box);
  clearTimeout(timer);
  timer = setTimeout(() => box.remove(), choices.length ? OFFER_MS : REMARK_MS);
}

/** @param {HTMLFormElement} form @param {string} text */
export function problemBeside(form, text) {
  find(".problem", form)?.remove();
  const problem = make("p", { className: "problem" }, text);
  problem.setAttribute("role", "alert");
  const field = find(".row, textarea", form);
  if (field) field.after(problem);
  else (find(".save", form) ?? form).prepend(problem);
  problem.scrollIntoView({ block: "nearest" });
}

export const clearToast = () => part("toast").replaceChildren();

arrived.listen(clearToast);
