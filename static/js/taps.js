// A form marked [data-tap] goes to the outbox. Its button's data-what names the tap, and the form's data-line says
// which later taps must wait while it needs a decision. marks.js lists the attributes that show it meanwhile.

import "./table.js";
import { restingButton } from "./bounces.js";
import { input, submitted, swallow } from "./dom.js";
import { fieldsOf, takesInput } from "./edits.js";
import { markAttribute, pressed } from "./marks.js";
import { isLeaving } from "./navigation.js";
import { clearToast, toast } from "./notices.js";
import { discard, enqueue, offer } from "./outbox.js";
import { changed } from "./page.js";
import { isScripted } from "./plain.js";
import { nameOf, unsavedTaps } from "./shelf.js";

/** @param {Tap} tap */
function takeBack(tap) {
  const { night, url, what, button, line, counts, finish } = tap;
  const putBack = offer(["Put it back", tap.fields], { night, url, what, button, line, counts, finish });
  toast(`Took back ${nameOf(tap)}.`, [putBack]);
  discard(tap);
}

/** A form that adds something or leads elsewhere is sent once. @param {HTMLFormElement} form @param {Fields} fields */
function isAlreadyWaiting(form, fields) {
  const isSame = (/** @type {Tap} */ tap) => !tap.held && JSON.stringify(tap.fields) === JSON.stringify(fields);
  return (input(form, "then") || takesInput(form)) && unsavedTaps().some(isSame);
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement | null} button */
function tapped(form, button) {
  const { line, frees, takes, played } = form.dataset;
  const isUndo = "undo" in form.dataset;
  const latest = unsavedTaps().pop();
  clearToast(); // It was about an earlier tap, and it lies over the table's card.
  if (isUndo && latest) return takeBack(latest);
  const fields = fieldsOf(form);
  if (button?.name) fields.push([button.name, button.value]);
  if (isAlreadyWaiting(form, fields)) return;
  const label = button?.getAttribute("aria-label") ?? button?.textContent?.trim().replace(/\s+/g, " ");
  const what = button?.dataset.what ?? (label && `“${label}”`);
  const finish = takes ? { takes, played: Number(played) } : undefined;
  const counts = button?.dataset.counts;
  const tap = enqueue({ fields, what, button: button?.id, line, frees, isUndo, counts, finish });
  if (button) pressed.set(tap.id, button);
}

// The event is swallowed only once the tap is on the shelf. After an error, the browser sends the form itself.
document.addEventListener(
  "submit",
  (event) => {
    const { form, button } = submitted(event);
    if (!isScripted() || !form.matches("[data-tap]")) return;
    if (button?.getAttribute("aria-disabled") !== "true" && !isLeaving()) tapped(form, button);
    swallow(event);
    changed.fire();
  },
  true,
);

// This comes after the table's marks, since they say which seats count every press.
changed.listen(() => isScripted() && markAttribute(restingButton(), "aria-disabled", "true"));
