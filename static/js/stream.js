// The live connection: one stream a page, closed while hidden, and reopened whenever it might have died.

const SILENCE_MS = 15000; // A heartbeat is due every 11 seconds.
const CONNECT_MS = 1700;
const RECONNECT_MS = 500;
let stream, watchdog;
let stalls = 0;
let query = page.screen === "board" ? "" : `?drawn=${page.seq}`; // The board can change without a new entry.

function disconnect() {
  clearTimeout(watchdog);
  stream?.close();
}

function lost(wait) {
  disconnect();
  link.down = true;
  showLink();
  watchdog = setTimeout(connect, wait);
}

function expectWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => (stalls++, lost(0)), ms);
}

function connect() {
  disconnect();
  if (document.hidden) return;
  const seqAtStart = shown.seq;
  let isFirst = true;
  stream = new EventSource(`${page.night}/stream/${page.screen}${query}`);
  query = "";
  // Every fourth try waits longer, so that a link which is slow but alive still gets through.
  expectWithin(stalls % 4 === 3 ? 4 * CONNECT_MS : CONNECT_MS);
  stream.addEventListener("open", () => expectWithin(SILENCE_MS));
  stream.addEventListener("heartbeat", () => expectWithin(SILENCE_MS));
  stream.addEventListener("gone", () => (disconnect(), shutOut()));
  stream.addEventListener("state", ({ data }) => {
    const message = JSON.parse(data);
    expectWithin(SILENCE_MS);
    if (isFirst && shown.seq === seqAtStart && message.seq < shown.seq) shown.seq = shown.screenSeq = 0; // A restore.
    if (link.down) sending?.abort(); // A tap sent into the dead connection need not wait out its time.
    isFirst = link.down = false;
    stalls = 0;
    show(message, true);
    resumeAfterReopening();
  });
  stream.onerror = () => {
    if (stream.readyState === EventSource.CLOSED) checkStillJoined();
    lost(RECONNECT_MS);
  };
}

// An EventSource does not tell a refusal from a 502.
async function checkStillJoined() {
  const response = await fetch(page.night, { method: "HEAD" }).catch(() => null);
  if (response?.status === 404 && response.headers.has("Content-Security-Policy")) shutOut();
}

// With no connection, following a link would swap this page, where taps still work, for the browser's error page.
document.addEventListener("click", async (event) => {
  const to = event.target.closest("a[href]:not([href^='#'], [download])");
  if (!to || !link.down) return;
  event.preventDefault();
  const response = await fetch(page.night, { method: "HEAD", signal: AbortSignal.timeout(3000) }).catch(() => null);
  if (response && response.status < 500) location.assign(to.href);
  else toast("That screen needs the connection. Taps here are kept until it is back.");
});

if (page.night) {
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", disconnect);
  addEventListener("online", connect);
  addEventListener("offline", () => lost(RECONNECT_MS));
  connect();
}
