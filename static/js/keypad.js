// The referee's keys, which htmx sends. Each request replaces the one before it, so it carries every key that the
// screen does not show yet. Quick keys all count, and the verdict is one round trip behind the last of them.

import { around, find, findAll, make, part, submitted, swallow } from "./dom.js";
import { toast } from "./notices.js";
import { arrived } from "./page.js";
import { isScripted } from "./plain.js";

/** @type {string[]} */
let unanswered = [];

/** The label of a button that was pressed before the verdict came. @type {string | null} */
let pressedEarly = null;

document.addEventListener("htmx:config:request", ({ detail }) => {
  const { body, submitter: key } = detail.ctx.request;
  if (!key?.form?.matches("[data-keypad]")) return;
  unanswered.push(key.value);
  body.delete(key.name);
  for (const value of unanswered) body.append(key.name, value);
  const laid = key.closest("[data-lays]")?.getAttribute("data-lays");
  if (laid) find(laid)?.append(make("span", { className: "card early" }, key.textContent?.trim() ?? ""));
});

document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (!detail.ctx.response || detail.ctx.target !== part("screen")) return;
  const label = pressedEarly;
  forgetKeys();
  if (label === null) return;
  const button = findAll("#screen [data-tap] button").find((each) => each.textContent === label);
  const form = button?.closest("form");
  if (form) form.dispatchEvent(Object.defineProperty(new Event("submit"), "submitter", { value: button }));
  else toast("The verdict changed, so that tap was not recorded.");
});

// A button under the verdict acts on the cards as they were tapped, so it waits for their verdict.
addEventListener(
  "submit",
  (event) => {
    if (!isScripted() || !unanswered.length || !around(event, "#screen [data-tap]")) return;
    swallow(event);
    pressedEarly = submitted(event).button?.textContent ?? null;
  },
  true,
);

// With no answer, the screen goes back to the cards that its verdict is about.
document.addEventListener("htmx:finally:request", () => {
  if (!unanswered.length) return;
  setTimeout(() => {
    if (find("[data-keypad].htmx-request")) return;
    for (const card of findAll(".card.early")) card.remove();
    forgetKeys();
  });
});

function forgetKeys() {
  unanswered = [];
  pressedEarly = null;
}

arrived.listen(forgetKeys);
