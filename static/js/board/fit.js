// Text as large as its box has room for, whatever the names, the font and the screen.

import { findAll } from "../dom.js";

const SMALLEST = 0.1;
const HALVINGS = 6;

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

/** Sets --fit, by which the stylesheet multiplies the box's largest size. @param {HTMLElement} box */
export function fit(box) {
  const boxes = [box, ...findAll(".tight", box)];
  const fitsAt = (/** @type {number} */ size) => {
    box.style.setProperty("--fit", String(size));
    return !boxes.some(overflows);
  };
  if (fitsAt(1)) return;
  let [fitting, tooLarge] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const between = (fitting + tooLarge) / 2;
    if (fitsAt(between)) fitting = between;
    else tooLarge = between;
  }
  fitsAt(fitting);
}
