// Sending the waiting taps: in order, from any page, and again until the server answers. A tap leaves the shelf only
// by being answered or by being discarded by name.

import { ask } from "./ask.js";
import { find, part } from "./dom.js";
import { protect, release, takesInput } from "./edits.js";
import { pressed } from "./marks.js";
import { go } from "./navigation.js";
import { problemBeside, toast } from "./notices.js";
import { arrived, changed, link, page, shown, source } from "./page.js";
import { envelope, randomId } from "./plain.js";
import { show } from "./screen.js";
import { ageOf, forget, keep, reread, waitingTap, waitingTaps } from "./shelf.js";

const RETRY_MS = 600;

/** @type {AbortController | null} */
let sending = null;

/** How far the log had got when each held tap was last refused. @type {Map<string, number>} */
const refusedAt = new Map();

/** Where and when a tap is made. */
const hereAndNow = () => ({ night: page().night ?? "", url: source(), at: Date.now(), seen: shown.screenSeq });

/** Shelve a tap. The caller fires `changed`. @param {Partial<Tap> & {fields: Fields}} details */
export function enqueue(details) {
  const order = Math.max(Date.now(), ...waitingTaps().map((tap) => tap.order + 1));
  const tap = { ...hereAndNow(), order, ...details, id: randomId() };
  keep(tap);
  return tap;
}

/** A fix as a button that sends it. @param {Fix} fix @param {Partial<Tap>} details */
export function offer([label, fields], details) {
  const act = () => {
    enqueue({ what: `“${label}”`, ...details, fields });
    changed.fire();
  };
  return { label, act };
}

/** The fix takes the refused tap's place in the queue. @param {Tap} tap @param {Fields} fields */
export function fix(tap, fields) {
  const { night, url, order, what, line } = tap;
  const seen = night === page().night ? shown.seq : tap.seen;
  if (tap.held?.outlivesFix) {
    enqueue({ night, url, seen, fields });
  } else {
    const button = document.getElementById(tap.button ?? "");
    if (button instanceof HTMLButtonElement && button.form) release(button.form, tap); // The fix holds what was typed.
    forget(tap);
    enqueue({ night, url, seen, fields, order, what, line, at: Date.now() - ageOf(tap) });
  }
  changed.fire();
}

/** It keeps its id, in case it was saved after all. @param {Tap} tap */
export function retry(tap) {
  refusedAt.delete(tap.id);
  changed.fire();
}

/** A tap that may have been saved is seen through and then undone. @param {Tap} tap */
export function discard(tap) {
  const mayBeSaved = tap.sent && !(tap.held && (tap.held.isFinal || refusedAt.has(tap.id)));
  if (mayBeSaved) keep({ ...tap, cancelled: true, held: undefined });
  else forget(tap);
  changed.fire();
}

/** The held tap that this one waits behind, if any. @param {Tap} tap */
export function blockerOf(tap) {
  const sameLine = waitingTaps().filter((other) => tap.line && other.line === tap.line && other.night === tap.night);
  return sameLine.find((other) => other.held && other.order < tap.order);
}

/**
 * A held tap is asked again after every change, since another phone may have settled it. One that is against the rules
 * is not, because it would be let through as a late tap once its round had ended.
 * @param {Tap} tap
 */
function isDue(tap) {
  if (blockerOf(tap) || tap.held?.isFinal) return false;
  const seq = refusedAt.get(tap.id);
  return !tap.held || seq === undefined || (tap.night === page().night && seq < shown.seq);
}

/** A tap sent into a dead connection need not wait out its time. */
export const resend = () => sending?.abort();

async function flush() {
  const tap = sending ? null : waitingTaps().find(isDue);
  if (!tap) return;
  sending = new AbortController();
  if (!tap.sent) keep({ ...tap, sent: true });
  refusedAt.delete(tap.id);
  try {
    const reply = await send(tap, sending);
    if (reply) settle(tap, reply);
    else changed.fire();
    if (!reply) await new Promise((resume) => setTimeout(resume, RETRY_MS));
  } finally {
    sending = null;
  }
  flush();
}

/** @param {Tap} tap @param {AbortController} controller @returns {Promise<Reply | null>} Null to send it again. */
async function send(tap, controller) {
  const body = new URLSearchParams(tap.fields);
  const extras = { ...envelope(), tap: tap.id, age: ageOf(tap), seen: tap.seen ?? "" };
  for (const [name, value] of Object.entries(extras)) body.set(name, String(value));
  const answer = await ask(tap.url, { method: "POST", body }, controller);
  link.trouble = "";
  if (answer?.status === 413) return { status: "refused", say: "That is too long: the limit is 64 KB." };
  const isReply = answer?.headers.get("Content-Type") === "application/json";
  if (answer && isReply && answer.status !== 503) return JSON.parse(answer.text);
  link.trouble = answer && isReply ? JSON.parse(answer.text).say : "Not connected.";
  return null;
}

/** @param {Reply} reply */
const isAccepted = (reply) => reply.status === "saved" || reply.status === "same";

/** @param {Tap} sent @param {Reply} reply */
function settle(sent, reply) {
  reread();
  const tap = waitingTap(sent.id); // If it has gone, another tab sent it too and got here first.
  const button = pressed.get(sent.id);
  const form = button?.isConnected ? button.form : null;
  pressed.delete(sent.id);
  if (form && isAccepted(reply)) release(form, sent);
  if (tap) dispose(tap, reply, form);
  if (reply.seq && sent.night === page().night) show(/** @type {Update} */ (reply), sent.url === source());
  if (isAccepted(reply) && !(tap ?? sent).cancelled) acknowledge(sent, reply);
  changed.fire();
}

/** @param {Tap} tap @param {Reply} reply @param {HTMLFormElement | null} form */
function dispose(tap, reply, form) {
  const { night, url, order, line, button } = tap;
  const { say, fixes = [] } = reply;
  if (tap.cancelled) {
    if (reply.undo) enqueue({ night, url, order, line, fields: reply.undo, frees: button, isUndo: true });
    forget(tap);
  } else if (isAccepted(reply)) {
    forget(tap);
  } else if (reply.status === "refused" && form && takesInput(form) && !fixes.length && !reply.may_fit_later) {
    forget(tap); // What was typed is still in its form.
    protect(form);
    problemBeside(form, say);
  } else {
    const { may_fit_later: outlivesFix, is_an_objection: isFinal } = reply;
    keep({ ...tap, held: { say, fixes, outlivesFix, isFinal, hasFailed: reply.status === "failed" } });
    refusedAt.set(tap.id, reply.seq ?? shown.seq);
  }
}

/** @param {Tap} tap @param {Reply} reply */
async function acknowledge(tap, reply) {
  const isPlain = reply.status === "saved" && !reply.worth_saying && !tap.held;
  const leaves = reply.go && tap.url === source();
  if (reply.go && leaves) await go(reply.go);
  const isOnScreen = leaves || page().live === "pushed" || find(`.moment[data-seq="${reply.stored}"]`);
  if (!reply.say || (isPlain && isOnScreen)) return;
  const choices = (reply.fixes ?? []).map((each) => offer(each, { night: tap.night, url: tap.url }));
  toast(reply.say, choices);
  if (reply.status === "saved") part("spoken").textContent = ""; // The toast says it, so say it once.
}

// Starting a request takes a slow phone half a frame, so the tap is drawn first.
changed.listen(() => setTimeout(flush));

// This phone may just have joined again.
arrived.listen(() => refusedAt.clear());
