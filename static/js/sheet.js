// A link or a GET form marked [data-sheet] slides its screen over this one, which stays live underneath. A sheet acts
// on what it shows, and is drawn again after a change only if it holds a [data-follows].

import htmx from "../vendor/htmx.js";
import { ask } from "./ask.js";
import { around, find, findAll, make, part, submitted, swallow } from "./dom.js";
import { stay } from "./navigation.js";
import { clearToast } from "./notices.js";
import { arrived, changed, link, shown } from "./page.js";
import { isScripted } from "./plain.js";

const panel = make("section", { id: "sheet" });
const backdrop = make("button", { id: "backdrop", tabIndex: -1, onclick: close });
backdrop.setAttribute("aria-hidden", "true");
panel.setAttribute("role", "dialog");
panel.setAttribute("aria-modal", "true");
panel.setAttribute("aria-labelledby", "sheet-title");

/** @type {{url: string, seq: number} | null} */
let wanted = null;
/** @type {HTMLElement | null} */
let opener = null;

function close() {
  wanted = null;
  if (!panel.isConnected) return;
  backdrop.remove();
  panel.remove();
  opener?.focus({ preventScroll: true });
}

/** @param {string} url */
async function open(url) {
  const isRefresh = panel.isConnected && url === wanted?.url;
  const mine = (wanted = { url, seq: shown.seq });
  const answer = link.isDown ? null : await ask(url);
  if (mine !== wanted) return;
  if (answer?.status !== 200) return isRefresh ? undefined : stay();
  const hadFocus = document.activeElement;
  panel.innerHTML = answer.text;
  for (const destination of findAll("[name=then][value=table]", panel)) destination.remove(); // It is underneath.
  if (!panel.isConnected) {
    opener = hadFocus instanceof HTMLElement ? hadFocus : null;
    part("page").after(backdrop, panel);
  }
  htmx.process(panel);
  if (!isRefresh) panel.scrollTop = 0;
  if (!isRefresh) clearToast(); // It would lie over the heading and Close.
  find("#sheet-title")?.focus({ preventScroll: true });
  changed.fire();
}

document.addEventListener(
  "click",
  (event) => {
    const [opens, closes] = [around(event, "a[data-sheet]"), around(event, "#sheet [data-close]")];
    if (!isScripted() || !(opens || closes)) return;
    swallow(event);
    if (opens) open(String(opens.getAttribute("href")));
    else close();
  },
  true,
);

addEventListener(
  "submit",
  (event) => {
    const { form, button } = submitted(event);
    if (!isScripted()) return;
    if (form.matches("#sheet [data-tap]")) setTimeout(close); // Once the tap is on the shelf.
    if (!button || !form.matches("[data-sheet]")) return;
    swallow(event);
    open(`${form.action}?${new URLSearchParams([[button.name, button.value]])}`);
  },
  true,
);

addEventListener("keydown", (event) => event.key === "Escape" && close());
addEventListener("focusin", (event) => panel.isConnected && around(event, "#page") && find("#sheet-title")?.focus());
addEventListener("popstate", close);
arrived.listen(close);

changed.listen(() => {
  if (wanted && wanted.seq < shown.seq && panel.isConnected && find("[data-follows]", panel)) open(wanted.url);
});
