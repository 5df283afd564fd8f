// Stands in for the network. The app's own scripts call fetch and EventSource as they do with a server, and are
// answered by Python in a worker.

import { addressOf, SITE } from "./site.js";

const HEARTBEAT_MS = 5000;
const EVENT = /event: (\w+)\ndata: ([^\n]*)\n\n/g;
const networkFetch = fetch.bind(window);

/** @type {Worker} */
let worker;
let numbered = 0;
/** @type {Map<number, (answer: Answer | null) => void>} */
const waiting = new Map();
/** @type {Map<number, Stream>} */
const streams = new Map();
/** Pages that were drawn before the app was last closed. They serve until Python is ready. @type {Screens["pages"]} */
let earlier = {};

/** @param {Order} order */
const send = (order) => worker.postMessage({ order, showing: addressOf(location) });

class Stream extends EventTarget {
  static CLOSED = 2;
  readyState = 1;
  number = ++numbered;
  // Nothing can cut this connection, so it is alive however long Python takes to start.
  heartbeat = setInterval(() => this.dispatchEvent(new Event("heartbeat")), HEARTBEAT_MS);

  /** @param {string} address */
  constructor(address) {
    super();
    streams.set(this.number, this);
    send({ kind: "listen", number: this.number, address });
    queueMicrotask(() => this.dispatchEvent(new Event("open")));
  }

  /** @param {{events: string, isOver: boolean, isRefused?: boolean}} news */
  hear({ events, isOver, isRefused }) {
    if (isRefused) this.readyState = Stream.CLOSED;
    const heard = [...events.matchAll(EVENT)].map(([, type, data]) => new MessageEvent(type, { data }));
    for (const event of isOver ? [...heard, new Event("error")] : heard) {
      if (streams.has(this.number)) this.dispatchEvent(event);
    }
  }

  close() {
    clearInterval(this.heartbeat);
    if (streams.delete(this.number)) send({ kind: "close", number: this.number });
  }
}

/** @param {Request} request @returns {Promise<Answer | null>} */
async function answerTo(request) {
  const { method, headers } = request;
  const address = addressOf(new URL(request.url));
  const wantsAPage = method === "GET" && (headers.has("HX-Boosted") || !headers.has("HX-Request"));
  if (wantsAPage && address in earlier) {
    const body = new TextEncoder().encode(earlier[address]);
    return { address, status: 200, headers: [["Content-Type", "text/html; charset=utf-8"]], body };
  }
  const [number, body] = [++numbered, new Uint8Array(await request.arrayBuffer())];
  send({ kind: "ask", number, asked: { method, address, headers: [...headers], body } });
  return new Promise((resolve) => waiting.set(number, resolve));
}

/** @param {RequestInfo | URL} resource @param {RequestInit} [how] */
async function pocketFetch(resource, how) {
  const request = new Request(resource, how);
  if (!request.url.startsWith(SITE.href) || request.url.endsWith("?download")) return networkFetch(request);
  const answer = await answerTo(request);
  if (!answer) throw new TypeError("The app did not answer.");
  // htmx aborts a request that a later one replaces. The other aborts are time limits, which are for a network.
  if (request.headers.has("HX-Request-Type")) how?.signal?.throwIfAborted();
  const url = new URL(answer.address, SITE);
  return Object.defineProperties(new Response(answer.body.length ? answer.body : null, answer), {
    url: { value: url.href },
    redirected: { value: addressOf(url) !== addressOf(new URL(request.url)) },
  });
}

/**
 * @param {Screens["pages"]} pages
 * @param {(reason: string) => void} onBroken
 * @returns {Promise<void>} Resolves once Python is ready.
 */
export function connect(pages, onBroken) {
  earlier = pages;
  worker = new Worker(new URL("python.js", SITE), { type: "module" });
  worker.onerror = (event) => onBroken(event.message ?? "Its script did not load.");
  Object.assign(window, { fetch: pocketFetch, EventSource: Stream });
  document.addEventListener("htmx:config:request", ({ detail }) => (detail.ctx.request.timeout = 0));
  followAddress();
  return new Promise((resolve) => {
    worker.onmessage = (/** @type {MessageEvent<News>} */ { data: report }) => {
      if (report.kind === "ready") {
        earlier = {};
        resolve();
      } else if (report.kind === "answer") {
        waiting.get(report.number)?.(report.answer);
        waiting.delete(report.number);
      } else if (report.kind === "events") {
        streams.get(report.number)?.hear(report);
      } else {
        onBroken(report.reason);
      }
    };
  });
}

/** Python keeps the screen that is showing for the next opening, and no event says that an address has changed. */
function followAddress() {
  for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
    const change = history[name].bind(history);
    history[name] = (...details) => {
      change(...details);
      send({ kind: "moved" });
    };
  }
  addEventListener("popstate", () => send({ kind: "moved" }));
}
