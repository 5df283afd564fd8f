// On a screen that orders players, each tap builds on the reply to the one before. One that comes sooner waits for it.

import { find, part, submitted, swallow } from "./dom.js";

/** The ids of the buttons that wait. @type {string[]} */
const queue = [];
let isAsking = false;

/** @param {SubmitEvent} event */
function takeTurns(event) {
  const { form, button } = submitted(event);
  if (!isAsking || !form.matches("#ordering, #save-order") || !button) return;
  swallow(event);
  queue.push(button.id);
}

function sendNext() {
  isAsking = false;
  while (queue.length && !isAsking) {
    const submitter = /** @type {HTMLButtonElement | null} */ (part(String(queue.shift())));
    submitter?.form?.dispatchEvent(new SubmitEvent("submit", { submitter, bubbles: true, cancelable: true }));
  }
}

addEventListener("submit", takeTurns, true);

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id === "ordering") isAsking = true;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id !== "ordering") return;
  // After a tap that did not get through, the rest would mean something else. The phone says that it is not connected.
  if (ctx.response?.status !== 200 || !find("#ordering")) queue.length = 0;
  setTimeout(sendNext);
});
