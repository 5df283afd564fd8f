// The live connection: never more than one, closed while hidden, and reopened whenever it might have died.

import { ask } from "./ask.js";
import { leadsTo } from "./following.js";
import { resend } from "./outbox.js";
import { arrived, changed, link, page, shown } from "./page.js";
import { show, shutOut } from "./screen.js";

const SILENCE_MS = 15000; // A heartbeat is due every 11 seconds.
const CONNECT_MS = 1700;
const RECONNECT_MS = 500;

/** @type {EventSource | null} */
let stream = null;
let watchdog = 0;
let stalls = 0;

function disconnect() {
  clearTimeout(watchdog);
  stream?.close();
  document.documentElement.classList.remove("live");
}

/** @param {number} wait */
function lost(wait) {
  if (!page().night) return;
  disconnect();
  link.isDown = true;
  changed.fire();
  watchdog = setTimeout(connect, wait);
}

/** @param {number} ms */
function expectWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    stalls++;
    lost(0);
  }, ms);
}

function connect(query = "") {
  disconnect();
  const { night, stream: address } = page();
  if (document.hidden || !night) return;
  const seqAtStart = shown.seq;
  const opened = (stream = new EventSource(address + query));
  let isFirst = true;
  // Every fourth try waits longer, so that a link which is slow but alive still gets through.
  expectWithin(stalls % 4 === 3 ? 4 * CONNECT_MS : CONNECT_MS);
  opened.addEventListener("open", () => expectWithin(SILENCE_MS));
  opened.addEventListener("heartbeat", () => expectWithin(SILENCE_MS));
  opened.addEventListener("next", ({ data }) => leadsTo(data));
  opened.addEventListener("gone", () => {
    disconnect();
    shutOut();
  });
  opened.addEventListener("state", ({ data }) => {
    /** @type {Update} */
    const update = JSON.parse(data);
    expectWithin(SILENCE_MS);
    const wasRestored = isFirst && shown.seq === seqAtStart && update.seq < shown.seq;
    if (wasRestored) shown.seq = shown.screenSeq = 0;
    if (link.isDown) resend();
    isFirst = link.isDown = false;
    stalls = 0;
    leadsTo("");
    show(update, true);
    document.documentElement.classList.add("live");
  });
  opened.addEventListener("error", () => {
    if (opened.readyState === EventSource.CLOSED) checkStillJoined(night);
    lost(RECONNECT_MS);
  });
}

/** An EventSource does not tell a refusal from a 502. @param {string} night */
async function checkStillJoined(night) {
  const answer = await ask(night, { method: "HEAD" });
  if (answer?.status === 404 && answer.headers.has("Content-Security-Policy") && night === page().night) shutOut();
}

arrived.listen(() => {
  link.isDown = false;
  connect(page().drawn ? `?drawn=${page().drawn}` : "");
});
document.addEventListener("visibilitychange", () => connect());
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", disconnect);
addEventListener("online", () => connect());
addEventListener("offline", () => lost(RECONNECT_MS));
