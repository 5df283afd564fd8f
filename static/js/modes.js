// Table, Drinks and Lost track are one screen asking different questions. A link or form marked [data-mode] switches
// between them on the spot, so that it needs no connection. The address follows, and so does Back.

import { around, find, findAll, swallow } from "./dom.js";
import { readdress } from "./navigation.js";
import { arrived, changed } from "./page.js";
import { isScripted } from "./plain.js";

const SWITCHES = "a[data-mode], form[data-mode]";

/** @type {string | undefined} */
let chosen;

/** @param {HTMLElement} control */
const addressOf = (control) => control.getAttribute("href") ?? control.getAttribute("action") ?? "";

/** A mode can go while it is showing, as when drinks are switched off. @param {string | undefined} mode */
const switchFor = (mode) => findAll(SWITCHES).find((each) => each.dataset.mode === mode);

/** @param {string} path */
export const modeAt = (path) => findAll(SWITCHES).find((each) => addressOf(each) === path)?.dataset.mode;

/** @param {HTMLElement} play The table, as the server drew it. */
export const modeOf = (play) => (switchFor(chosen) && chosen) || String(play.dataset.mode);

/** The caller fires `changed`. @param {string | undefined} mode @param {"push" | "replace"} how */
export function switchTo(mode, how) {
  const control = switchFor(mode);
  if (!control) return;
  chosen = mode;
  readdress(addressOf(control), how);
}

/** @param {Event} event @param {HTMLElement | null} control */
function follow(event, control) {
  if (!control || !isScripted() || !find("#play")) return;
  swallow(event);
  switchTo(control.dataset.mode, control.closest("#play") ? "replace" : "push");
  changed.fire();
  if (control.closest("#play")) find("#question")?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => follow(event, around(event, "a[data-mode]")), true);
document.addEventListener("submit", (event) => follow(event, around(event, "form[data-mode]")), true);

document.addEventListener("htmx:before:history:restore", (event) => {
  const mode = modeAt(location.pathname);
  if (event.defaultPrevented || !mode || !find("#play")) return;
  event.preventDefault();
  switchTo(mode, "replace");
  changed.fire();
});

arrived.listen(() => (chosen = undefined));
