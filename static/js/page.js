// What the page shows now, and the two signals that say when that has changed.

import { find, part } from "./dom.js";

function signal() {
  /** @type {(() => void)[]} */
  const listeners = [];
  return {
    listen: (/** @type {() => void} */ listener) => void listeners.push(listener),
    fire: () => listeners.forEach((listener) => listener()),
  };
}

/** Another page is showing, whether the browser loaded it or htmx swapped it in. */
export const arrived = signal();

/** The screen, the waiting taps or the connection changed, so whatever a script draws must be drawn again. */
export const changed = signal();

/** The data attributes of #page. See night.html. */
export const page = () => part("page").dataset;

/** How far through the night's log the frame and the screen are, and this phone's latest tap in it. */
export const shown = { seq: 0, screenSeq: 0, lastTap: /** @type {string | null} */ (null) };

export const link = { isDown: false, trouble: "" };

/** The address that this screen is drawn from, and that its taps are posted to. */
export const source = () => find("#screen [data-source]")?.dataset.source ?? page().address ?? "";

export const csrfToken = () => part("csrf-token").getAttribute("content") ?? "";

arrived.listen(() => {
  shown.seq = shown.screenSeq = Number(page().seq ?? 0);
  shown.lastTap = page().lastTap ?? null;
});
