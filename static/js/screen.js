// Bringing the screen up to date with the night.

import htmx from "../vendor/htmx.js";
import { ask } from "./ask.js";
import { find, part } from "./dom.js";
import { showChoices } from "./edits.js";
import { unmark } from "./marks.js";
import { arrived, changed, page, shown, source } from "./page.js";

const RETRY_MS = 1000;
const FORM_MS = 10000;

let isFetching = false;
let formSentAt = -FORM_MS;
let reloadTimer = 0;

/** @param {HTMLElement} target @param {string} text */
function morph(target, text) {
  htmx.swap({ target, sourceElement: target, text, swap: "innerMorph ignoreTitle:true" });
}

/** @param {string} html @param {number} seq */
function draw(html, seq) {
  morph(part("screen"), html);
  showChoices();
  shown.screenSeq = seq;
}

/**
 * Show an update from the stream or a tap's reply, unless a later one has overtaken it.
 * @param {Update} update
 * @param {boolean} isOfThisScreen
 */
export function show(update, isOfThisScreen) {
  if (update.seq < shown.seq) return;
  if (update.seq > shown.seq) part("spoken").textContent = update.latest;
  // A still screen is left alone, unless the house rules that it shows have changed or the night has ended.
  const isStill = page().live === "still" && update.basis === page().basis && shown.screenSeq === shown.seq;
  if (isStill) shown.screenSeq = update.seq;
  page().basis = update.basis;
  shown.seq = update.seq;
  shown.lastTap = update.lastTap;
  unmark();
  if (update.frame && isOfThisScreen) {
    morph(part("frame"), update.frame);
    document.title = `${find("h1")?.textContent} · Scorekeeper`;
  }
  if (update.html !== undefined && isOfThisScreen) draw(update.html, update.seq);
  changed.fire();
  if (page().live !== "pushed") catchUp();
}

async function catchUp() {
  if (isFetching) return;
  isFetching = true;
  while (shown.screenSeq < shown.seq && page().live !== "pushed") {
    const [url, seq] = [source(), shown.seq];
    const answer = await ask(url);
    if (url !== source() || shown.screenSeq >= seq) continue;
    if (answer?.status === 200) {
      unmark();
      draw(answer.text, seq);
      changed.fire();
    } else {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  isFetching = false;
}

/**
 * This phone may no longer see the night, and a reload shows why. If a form of its own is the cause, as with Delete,
 * a reload would cancel that form's reply, so it waits.
 */
export function shutOut() {
  clearTimeout(reloadTimer);
  reloadTimer = setTimeout(() => location.reload(), formSentAt + FORM_MS - performance.now());
}

document.body.addEventListener("submit", () => (formSentAt = performance.now()));

arrived.listen(() => {
  clearTimeout(reloadTimer);
  formSentAt = -FORM_MS;
});
