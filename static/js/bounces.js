// A double tap is one tap. A press that follows another at once, on the same control or the same spot, is dropped,
// whatever has taken the first one's place. Only a control inside [data-repeats] counts every press.

import { around, swallow } from "./dom.js";
import { changed } from "./page.js";

const BOUNCE_MS = 500;
const BOUNCE_PX = 24;
const CONTROLS = "button, a, summary, [type=checkbox], [type=radio], .notice";

/** @type {{control: HTMLElement, at: number, spot: MouseEvent | null} | null} */
let last = null;
let timer = 0;

/** @param {HTMLElement} control */
const repeats = (control) => Boolean(control.closest("[data-repeats]"));

/** The button that would not count if it were pressed again now. */
export const restingButton = () => (last?.control.matches("button") && !repeats(last.control) ? last.control : null);

/** @param {MouseEvent} one @param {MouseEvent} other */
const isNear = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < BOUNCE_PX;

/** @param {HTMLElement} control @param {MouseEvent} event */
function isBounce(control, event) {
  if (!last || event.timeStamp - last.at >= BOUNCE_MS) return false;
  if (control === last.control) return !repeats(control);
  if (repeats(control) && repeats(last.control)) return false;
  return Boolean(last.spot && event.detail && isNear(last.spot, event));
}

function endRest() {
  const wasResting = restingButton();
  last = null;
  if (wasResting) changed.fire();
}

/** @param {MouseEvent} event */
function press(event) {
  const control = around(event, CONTROLS);
  if (!control) return;
  if (isBounce(control, event)) return swallow(event);
  last = { control, at: event.timeStamp, spot: event.detail ? event : null }; // A key press has no position.
  clearTimeout(timer);
  timer = setTimeout(endRest, BOUNCE_MS);
}

addEventListener("click", press, true);

// A pointer that goes elsewhere and comes back means its next press.
addEventListener("pointermove", (event) => last?.spot && !isNear(last.spot, event) && endRest());
