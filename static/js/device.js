// What only the phone can do: tell its own time, stay awake, and print.

import { around, findAll } from "./dom.js";
import { changed, page } from "./page.js";

changed.listen(() => {
  for (const time of findAll("time[data-at]")) {
    time.textContent = new Date(Number(time.dataset.at)).toLocaleTimeString([], { timeStyle: "short" });
  }
});

/** @type {WakeLockSentinel | undefined} */
let lock;

/** Browsers offer this over HTTPS and on localhost only, and WebKit only during a tap. */
async function stayAwake() {
  if (!page().night || document.hidden || lock?.released === false || !("wakeLock" in navigator)) return;
  // eslint-disable-next-line compat/compat -- The line above has checked.
  lock = await navigator.wakeLock.request("screen").catch(() => undefined);
}

addEventListener("click", stayAwake, true);
addEventListener("pageshow", stayAwake);
document.addEventListener("visibilitychange", stayAwake);

document.addEventListener("click", (event) => around(event, "[data-print]") && print());
