// Showing waiting taps on the page at once. Marks are taken off before every morph and put back after it.
// They know no rules: a template says with data attributes what a tap on a button will do. table.js marks the places.
//
//   button[data-counts="SELECTOR"]   the number in each matching element goes up by one
//   form[data-undo]                  its [data-what] names the latest waiting tap. data-frees is the id of the button
//                                    whose place it gives back.

import { find, findAll } from "./dom.js";
import { changed } from "./page.js";
import { isScripted } from "./plain.js";
import { nameOf, unsavedTaps } from "./shelf.js";

/** @type {(() => void)[]} */
const undoings = [];

export function unmark() {
  for (const undo of undoings.splice(0).reverse()) undo();
}

/** @param {Element | null} element @param {string} name @param {string | null} value */
export function markAttribute(element, name, value) {
  if (!element || element.getAttribute(name) === value) return;
  const was = element.getAttribute(name);
  const set = (/** @type {string | null} */ to) =>
    to === null ? element.removeAttribute(name) : element.setAttribute(name, to);
  set(value);
  undoings.push(() => set(was));
}

/** @param {Element | null} element @param {string} text */
export function markText(element, text) {
  if (!element || element.textContent === text) return;
  const was = element.textContent;
  element.textContent = text;
  undoings.push(() => (element.textContent = was));
}

/** @param {Tap} tap */
function markWaiting({ id, button = "", frees, counts, held }) {
  if (held) return;
  markAttribute(document.getElementById(frees ?? button) ?? pressed.get(id) ?? null, "data-unsaved", "");
  for (const total of counts ? findAll(counts) : []) markText(total, String(Number(total.textContent) + 1));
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
  taps.forEach(markWaiting);
  if (taps.length) markUndo(taps[taps.length - 1]);
});
