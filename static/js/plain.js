// Every form works as a plain form, and after an error in these scripts that is how all of them work.

import { around, input, submitted } from "./dom.js";
import { csrfToken, shown } from "./page.js";

const root = document.documentElement;

export const isScripted = () => root.classList.contains("scripted");

export function fallBack() {
  root.classList.remove("scripted");
}

// Browsers and their extensions run scripts of their own in a page, and those may fail without harm.
addEventListener("error", (event) => event.filename.includes("/static/") && fallBack());
addEventListener("unhandledrejection", fallBack);

/** htmx listens on each link and form, so the event must stop short of them. @param {Event} event */
function leaveToTheBrowser(event) {
  if (!isScripted() && (event.type === "submit" || around(event, "a"))) event.stopPropagation();
}

root.addEventListener("click", leaveToTheBrowser, true);
root.addEventListener("submit", leaveToTheBrowser, true);

/** crypto.randomUUID is missing over plain HTTP. */
export const randomId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

/** What goes with every post. */
export const envelope = () => ({ csrf_token: csrfToken(), utc_offset: String(-new Date().getTimezoneOffset()) });

/** @type {HTMLElement | null} */
let lastButton = null;
addEventListener("click", (event) => (lastButton = around(event, "button")), true);

const pageId = randomId();

/** @param {SubmitEvent} event */
function complete(event) {
  const { form, button } = submitted(event);
  // Before iOS 15.4 the event does not say which button was pressed.
  if (!button && lastButton instanceof HTMLButtonElement && lastButton.form === form) {
    Object.defineProperty(event, "submitter", { value: lastButton });
  }
  if (form.method !== "post") return;
  // A live update carries none of these, since it is the same for every phone.
  const fields = { ...envelope(), tap: `page-${pageId}-${shown.seq}`, seen: String(shown.screenSeq) };
  for (const [name, value] of Object.entries(fields)) {
    const field = input(form, name);
    if (field) field.value = value;
    else form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
}

addEventListener("submit", complete, true);
root.classList.add("scripted");
