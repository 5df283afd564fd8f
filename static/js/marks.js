// Showing waiting taps on the page at once. Marks are taken off before every morph and put back after it.
// They know no rules: a template says with data attributes what a tap on a button will do.
//
//   button[data-counts="SELECTOR"]   the number in each matching element goes up by one
//   form[data-numbers="FIELD"]       each button takes the next number from that hidden field, once, and shows it in
//                                    its [data-number]. data-left is how many numbers remain, and data-within names
//                                    the field that a waiting tap must share with the form.
//   form[data-undo]                  its [data-what] names the latest waiting tap. data-frees is the id of the button
//                                    whose number it gives back.

import { restingButton } from "./bounces.js";
import { find, findAll, input } from "./dom.js";
import { changed } from "./page.js";
import { isScripted } from "./plain.js";
import { field, nameOf, unsavedTaps } from "./shelf.js";

/** @type {(() => void)[]} */
const undoings = [];

export function unmark() {
  for (const undo of undoings.splice(0).reverse()) undo();
}

/** @param {Element} element @param {string} name @param {string | null} value */
export function markAttribute(element, name, value) {
  const was = element.getAttribute(name);
  const set = (/** @type {string | null} */ to) =>
    to === null ? element.removeAttribute(name) : element.setAttribute(name, to);
  set(value);
  undoings.push(() => set(was));
}

/** @param {Element | null} element @param {string} text */
export function markText(element, text) {
  if (!element) return;
  const was = element.textContent;
  element.textContent = text;
  undoings.push(() => (element.textContent = was));
}

/** @param {string | undefined} id */
function buttonWith(id) {
  const found = id && document.getElementById(id);
  return found instanceof HTMLButtonElement ? found : null;
}

/** @param {HTMLButtonElement} button @param {Tap} tap */
function markNumber(button, tap) {
  const { form } = button;
  const next = form && input(form, form.dataset.numbers ?? "");
  if (!next) return;
  const within = form.dataset.within ?? "";
  const isTaken = button.hasAttribute("data-out");
  const takes = !tap.frees && !isTaken && field(tap, within) === input(form, within)?.value;
  const givesBack = tap.frees && isTaken && !tap.held;
  if (!takes && !givesBack) return;
  const step = takes ? 1 : -1;
  const number = tap.held ? "?" : next.value;
  markAttribute(button, "data-unsaved", "");
  markAttribute(button, "data-out", takes ? "" : null);
  markAttribute(button, "aria-disabled", takes ? "true" : null);
  markText(find("[data-number]", button), takes ? number : "");
  markAttribute(next, "value", String(Number(next.value) + step));
  markAttribute(form, "data-left", String(Number(form.dataset.left) - step));
}

/** @param {HTMLButtonElement} button */
function markCounts(button) {
  markAttribute(button, "data-unsaved", "");
  if (!button.dataset.counts) return;
  for (const total of findAll(button.dataset.counts)) markText(total, String(Number(total.textContent) + 1));
}

/** @param {Tap} latest */
function markUndo(latest) {
  const button = find("[data-undo] button");
  if (!button) return;
  markAttribute(button, "aria-disabled", latest.isUndo ? "true" : null);
  if (!latest.isUndo) markText(find("[data-what]", button), nameOf(latest));
}

/** The buttons of this page's taps, since not every button has an id. @type {Map<string, HTMLButtonElement>} */
export const pressed = new Map();

changed.listen(() => {
  unmark();
  if (!isScripted()) return;
  const taps = unsavedTaps();
  for (const tap of taps) {
    const button = buttonWith(tap.frees || tap.button) ?? pressed.get(tap.id);
    if (button?.form?.dataset.numbers) markNumber(button, tap);
    else if (button && !tap.held && !tap.frees) markCounts(button);
  }
  if (taps.length) markUndo(taps[taps.length - 1]);
  const resting = restingButton();
  if (resting) markAttribute(resting, "aria-disabled", "true");
});
