// Saying what waits: how many taps, why, and the oldest one that needs a decision. That notice can be folded away.

import { make, part } from "./dom.js";
import { notice } from "./notices.js";
import { blockerOf, discard, fix, retry } from "./outbox.js";
import { changed, link, page } from "./page.js";
import { ageOf, nameOf, waitingTaps } from "./shelf.js";

const SLOW_MS = 1000; // Until then, the mark on its button says that a tap is waiting.

let timer = 0;
let heldKey = "";

/** Whether a held tap's notice has been put aside or opened, by its id. @type {Map<string, boolean>} */
const folded = new Map();

/** Away from its own night, a notice starts folded. @param {Tap} tap */
const isFolded = (tap) => folded.get(tap.id) ?? tap.night !== page().night;

/** @param {Tap} tap @param {boolean} is */
function fold(tap, is) {
  folded.set(tap.id, is);
  showWaiting();
}

/** @param {Tap} tap @param {Tap[]} others The taps that wait behind it, or for the same reason. */
function heldNotice(tap, others) {
  if (isFolded(tap)) return make("button", { className: "primary", onclick: () => fold(tap, false) }, "See why");
  const { say = "", fixes = [], hasFailed } = tap.held ?? {};
  const all = [tap, ...others];
  const choices = fixes.map(([label, fields]) => ({ label, act: () => fix(tap, fields), look: "primary" }));
  if (hasFailed) choices.push({ label: "Try again", act: () => all.forEach(retry), look: "primary" });
  choices.push({ label: "Later", act: () => fold(tap, true), look: "" });
  choices.push({ label: `Discard ${nameOf(tap)}`, act: () => discard(tap), look: "quiet" });
  if (!others.length) return notice(say, choices);
  choices.push({ label: `Discard all ${all.length} taps`, act: () => all.forEach(discard), look: "quiet" });
  return notice(`${say} These are waiting: ${all.map(nameOf).join(", ")}.`, choices);
}

/** @param {Tap[]} taps */
function showHeld(taps) {
  const held = taps.filter((each) => each.held);
  const tap = held.find((each) => each.night === page().night) ?? held[0];
  const sharesIt = (/** @type {Tap} */ each) => blockerOf(each) === tap || each.held?.say === tap.held?.say;
  const others = tap ? taps.filter((each) => each !== tap && each.night === tap.night && sharesIt(each)) : [];
  const key = tap ? JSON.stringify([tap.id, tap.held, isFolded(tap), others.map((each) => each.id)]) : "";
  if (key !== heldKey) part("held").replaceChildren(...(tap ? [heldNotice(tap, others)] : []));
  heldKey = key;
}

/** @param {Tap[]} taps */
function linkText(taps) {
  const count = taps.length === 1 ? "1 tap is waiting." : `${taps.length} taps are waiting.`;
  if (!taps.length) return link.isDown ? "Not connected. Trying again." : "";
  if (link.trouble) return `${link.trouble} ${count}`;
  if (link.isDown) return `Not connected. ${count}`;
  return taps.some((tap) => tap.held || ageOf(tap) >= SLOW_MS) ? count : "";
}

function showWaiting() {
  const taps = waitingTaps().filter((tap) => !tap.cancelled);
  const text = linkText(taps);
  showHeld(taps);
  if (part("link").textContent !== text) part("link").textContent = text;
  clearTimeout(timer);
  if (taps.length && !text) timer = setTimeout(showWaiting, SLOW_MS - ageOf(taps[0]));
}

changed.listen(showWaiting);

// A notice that the server drew, in answer to a plain form, belongs to that page alone.
document.addEventListener("htmx:after:history:push", () => heldKey || part("held").replaceChildren());
