// A form that someone has begun to fill in is left whole by live changes until it is sent, so it acts on what it
// shows. Fields inside [data-keep] are the exception: they hold their value while the form round them stays live.

import { around, findAll, input } from "./dom.js";
import { field } from "./shelf.js";

const EDITED = "hx-morph-skip";
const ENVELOPE = ["csrf_token", "utc_offset", "tap", "seen"];

/** @param {HTMLFormElement} form @returns {Fields} */
export function fieldsOf(form) {
  const own = [...new FormData(form)].filter(([name]) => !ENVELOPE.includes(name));
  return own.map(([name, value]) => [name, String(value)]);
}

/** @param {HTMLFormElement} form */
export const takesInput = (form) =>
  findAll("input:not([type=hidden]), textarea, select", form).some((each) => !each.closest("[data-keep]"));

/** @param {HTMLElement} form */
export const protect = (form) => form.setAttribute(EDITED, "");

/**
 * Live changes may have the form again, unless more has been typed into it since it was sent.
 * @param {HTMLFormElement} form
 * @param {Tap} tap
 */
export function release(form, tap) {
  if (fieldsOf(form).some((pair, at) => String(pair) !== String(tap.fields[at]))) return;
  // A ready-made command, such as a preset, also replaces what was half chosen in the long form for it.
  const isTwin = (/** @type {HTMLFormElement} */ other) => input(other, "do")?.value === field(tap, "do");
  for (const each of takesInput(form) ? [form] : [...document.forms].filter(isTwin)) {
    if (!each.hasAttribute(EDITED)) continue;
    each.removeAttribute(EDITED);
    each.reset();
  }
}

/** htmx's morph copies the `checked` and `selected` attributes, but not the choice that a person sees. */
export function showChoices() {
  for (const each of findAll("#screen :is([type=radio], [type=checkbox], option)")) {
    if (each.closest(`[${EDITED}], [data-keep]`)) continue;
    if (each instanceof HTMLInputElement) each.checked = each.defaultChecked;
    if (each instanceof HTMLOptionElement && each.defaultSelected) each.selected = true;
  }
}

document.addEventListener("input", (event) => {
  const form = around(event, "form");
  if (form && !around(event, "[data-keep]")) protect(form);
});
