// Where taps wait. Each has a storage key of its own, so that two tabs never overwrite each other's. Where storage is
// blocked or full, a tap still waits in memory.

import { steadyNow } from "./clock.js";
import { changed, page, shown } from "./page.js";

const PREFIX = `tap ${document.body.dataset.root}/n/`;

/** @type {Map<string, Tap>} */
const shelf = new Map();
/** @type {Map<string, number>} */
const tappedAt = new Map();
const onlyInMemory = new Set();

/** @param {Tap} tap */
const keyOf = (tap) => `tap ${tap.night} ${tap.id}`;

/** The waiting taps of every night, oldest first. */
export const waitingTaps = () => [...shelf.values()].sort((a, b) => a.order - b.order);

/** This night's taps that the page does not show as saved. The stream can get ahead of a tap's own reply. */
export const unsavedTaps = () =>
  waitingTaps().filter((tap) => tap.night === page().night && !tap.cancelled && tap.id !== shown.lastTap);

/** @param {string} id */
export const waitingTap = (id) => shelf.get(id);

/** @param {Tap} tap @param {string} name */
export const field = (tap, name) => new Map(tap.fields).get(name);

/** @param {Tap} tap */
export const nameOf = (tap) => tap.what ?? "your tap";

/** In milliseconds. The wall clock is asked once, when this page first meets the tap. @param {Tap} tap */
export function ageOf(tap) {
  const at = tappedAt.get(tap.id) ?? steadyNow() - Math.max(0, Date.now() - tap.at);
  tappedAt.set(tap.id, at);
  return Math.round(steadyNow() - at);
}

/** @param {Tap} tap */
export function keep(tap) {
  const dated = { ...tap, at: Date.now() - ageOf(tap) };
  shelf.set(tap.id, dated);
  try {
    localStorage.setItem(keyOf(tap), JSON.stringify(dated));
    onlyInMemory.delete(tap.id);
  } catch {
    onlyInMemory.add(tap.id);
  }
}

/** @param {Tap} tap */
export function forget(tap) {
  shelf.delete(tap.id);
  try {
    localStorage.removeItem(keyOf(tap));
  } catch {
    // It was only in memory.
  }
}

/** Take in what an earlier page or another tab has left or dealt with. */
export function reread() {
  for (const id of shelf.keys()) if (!onlyInMemory.has(id)) shelf.delete(id);
  for (const tap of stored()) {
    if (!shelf.has(tap.id)) shelf.set(tap.id, tap);
    ageOf(tap);
  }
}

/** @returns {Tap[]} */
function stored() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return ours.map(([key, json]) => ({ ...JSON.parse(json), night: key.split(" ")[1] }));
  } catch {
    return [];
  }
}

// The next page has only the wall clock to go by, so leave it dates that agree with that clock as it is now.
document.addEventListener("visibilitychange", () => {
  reread();
  if (document.hidden) waitingTaps().forEach(keep);
});

for (const type of ["storage", "pageshow"]) {
  addEventListener(type, () => {
    reread();
    changed.fire();
  });
}
reread();
