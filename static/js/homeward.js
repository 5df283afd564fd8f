// The way back to the table with no connection. The table is kept as it was left, until its round is known to be over.

import htmx from "../vendor/htmx.js";
import { around, find, part, swallow } from "./dom.js";
import { switchTo } from "./modes.js";
import { changed, link, page, shown } from "./page.js";
import { isScripted } from "./plain.js";

/** @type {HTMLElement | null} */
let kept = null;

/** The caller has taken the marks off. */
export function copyOfPage() {
  const copy = /** @type {HTMLElement} */ (part("page").cloneNode(true));
  Object.assign(copy.dataset, { seq: shown.seq, drawn: shown.seq, lastTap: shown.lastTap ?? "" });
  return copy;
}

// navigation.js has taken the marks off by now.
document.addEventListener("htmx:before:swap", (event) => {
  if (event.defaultPrevented || event.detail.ctx.target.id !== "page" || !find("#play")) return;
  kept = copyOfPage();
});

changed.listen(() => {
  if (Number(find("#moment[data-kind=round]")?.dataset.seq) > Number(kept?.dataset.seq)) kept = null;
});

/** @param {HTMLElement} table @param {string | undefined} mode */
async function restore(table, mode) {
  const target = part("page");
  await htmx.swap({ target, sourceElement: target, text: table.outerHTML, swap: "outerSync ignoreTitle:true" });
  switchTo(mode, "push");
  changed.fire();
}

document.addEventListener(
  "click",
  (event) => {
    const tab = around(event, "a[data-mode]");
    if (!tab || !isScripted() || !link.isDown || !kept || kept.dataset.night !== page().night) return;
    swallow(event);
    restore(kept, tab.dataset.mode);
  },
  true,
);
