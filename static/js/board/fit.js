// Text as large as its box has room for, whatever the names, the font and the screen.

import { findAll, part } from "../dom.js";

const SMALLEST = 0.1;
const HALVINGS = 6;

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

/** What each box held when it was last fitted, and the size that suited it. By the box's classes. */
const remembered = new Map();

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

/** A TV is slow to lay out a page, so only the boxes whose text or room has changed are measured again. */
export function fitTheBoard() {
  const boxes = findAll("#board .fit");
  for (const box of boxes) {
    if (remembered.has(box.className)) box.style.setProperty("--fit", remembered.get(box.className).size);
  }
  for (const box of boxes) {
    const held = `${box.clientWidth} ${box.clientHeight} ${part("board").className} ${box.innerHTML}`;
    if (remembered.has(box.className) && remembered.get(box.className).held === held) continue;
    fit(box);
    remembered.set(box.className, { held, size: box.style.getPropertyValue("--fit") });
  }
}

export function forgetSizes() {
  remembered.clear();
}
