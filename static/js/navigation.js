// htmx follows links and sends plain forms, as base.html tells it to. This adds what it cannot declare: focus, an
// address that is always true, and staying on a page where taps still work when the server does not answer.

import htmx from "../vendor/htmx.js";
import { around, find, part, swallow } from "./dom.js";
import { unmark } from "./marks.js";
import { toast } from "./notices.js";
import { arrived, changed, link, page } from "./page.js";
import { fallBack } from "./plain.js";

const { version } = page();
const pathOf = (/** @type {URL | Location} */ url) => url.pathname + url.search;
const here = () => pathOf(location);

/** The address of what is showing. Back changes the browser's own before its page arrives. */
let address = here();
let leavings = 0;

/** Whether a saved tap is taking this phone to another screen. */
export const isLeaving = () => leavings > 0;

/** @param {string} url */
export async function go(url) {
  leavings++;
  const how = { target: "#page", select: "#page", swap: "outerSync show:top", push: "true" };
  await htmx.ajax("GET", url, { ...how, headers: { "HX-Boosted": "true" } });
  leavings--;
}

/** Its address could not be opened again. @param {Pick<HtmxContext, "sourceElement" | "response">} request */
const isRefusedForm = ({ sourceElement, response }) =>
  sourceElement.matches("form[method=post]") && !response?.raw.redirected;

/** The same page now shows what this address would. @param {string} url @param {"push" | "replace"} how */
export function readdress(url, how) {
  address = url;
  if (how === "push") document.body.dispatchEvent(new Event("htmx:abort")); // A page on its way is no longer wanted.
  if (how === "push" && here() !== url) history.pushState({ htmx: true }, "", url);
  else history.replaceState({ htmx: true }, "", url);
}

export function stay() {
  toast("That needs the connection. Try it again when it is back.");
  if (here() !== address) history.pushState({ htmx: true }, "", address);
}

document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx && detail.ctx.text === undefined) stay();
  else fallBack();
});

document.addEventListener("htmx:before:swap", (event) => {
  const { ctx, tasks } = event.detail;
  if (!ctx.response) return;
  const isOurs = tasks[0]?.fragment.firstElementChild; // A proxy's error page has no #page to select.
  const replacesPage = ctx.target.id === "page";
  const wouldStrand = ctx.response.status >= 500 && page().night;
  if (!isOurs || !(ctx.response.raw.ok || (replacesPage && !wouldStrand))) {
    event.preventDefault();
    return stay();
  }
  if (!isRefusedForm(ctx)) address = pathOf(new URL(ctx.response.raw.url));
  if (replacesPage) unmark(); // #page itself stays, so unmarking it later would give it this screen's class.
});

document.addEventListener("htmx:before:history:update", (event) => {
  const step = event.detail.history;
  if (isRefusedForm(event.detail)) event.preventDefault();
  if (step.path === here()) step.type = "replace"; // The same address twice would make Back do nothing.
});

document.addEventListener("htmx:after:settle", (event) => {
  if (event.target !== part("page")) return;
  if (page().version !== version) return location.reload(); // The server has been upgraded.
  const heading = find("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  arrived.fire();
  changed.fire();
});

// Only the browser's own jump to a fragment sets :target, and that clears the state by which htmx knows its entries.
document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (!detail.ctx.request?.anchor) return;
  location.replace(location.href);
  history.replaceState({ htmx: true }, "");
});

// A refused form comes back as a page, which opens at its top, and the reason may be far below.
document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.response?.raw.ok === false) find(".problem")?.scrollIntoView({ block: "center" });
});

// Without the Navigation API, htmx would fetch the page again after any jump within it.
document.addEventListener("htmx:before:history:restore", (event) => here() === address && event.preventDefault());

// htmx cannot abort the request that it makes for Back, whose page would arrive on top of one asked for since.
document.addEventListener("htmx:config:request", ({ detail }) => {
  const { request } = detail.ctx;
  if (request.abort) return;
  const controller = new AbortController();
  request.signal.addEventListener("abort", () => controller.abort());
  Object.assign(request, { signal: controller.signal, abort: controller.abort.bind(controller) });
});

// A page that opened on the table came without the other screens' styles.
document.addEventListener("htmx:config:request", () => {
  const styles = find("#later-styles:not([href])");
  styles?.setAttribute("href", String(styles.dataset.href));
  styles?.addEventListener("error", () => styles.removeAttribute("href"), { once: true });
});

// A file may take longer to send than the time limit that suits everything else.
document.addEventListener("htmx:config:request", ({ detail }) => {
  if (detail.ctx.sourceElement.matches("[enctype]")) detail.ctx.request.timeout = 0;
});

// A form that is on its way is not sent again.
addEventListener("submit", (event) => around(event, "form[method=post].htmx-request") && swallow(event), true);

// htmx leaves links to another address of this server to the browser, which would show its error page.
document.addEventListener("click", (event) => {
  const to = around(event, "a[href]:not([href^='#'])");
  if (!to || event.defaultPrevented || !link.isDown) return;
  event.preventDefault();
  stay();
});
