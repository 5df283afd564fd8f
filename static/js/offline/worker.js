// The service worker. The server always gets the first chance to answer, and only if it cannot is the kept table shown.
// Taps, streams, downloads and join links are left to the browser.

import { dropTable, keptFile, keptTable } from "./kept.js";

const PATIENCE_MS = 4000;
const HOME_OR_SCREEN = /^\/(?:(n\/\w+)(?:\/[\w-]+)?)?$/;
// An app on the home screen has no reload button.
const NO_SIGNAL =
  '<!DOCTYPE html><html lang="en"><meta name="viewport" content="width=device-width">' +
  '<meta http-equiv="refresh" content="4"><title>Scorekeeper</title>' +
  '<body style="margin:30vh 1em;background:#124d35;color:#fff;font:1.25rem system-ui;text-align:center">' +
  "<main>Not connected. Trying again.</main>";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(worker.registration.scope).pathname.slice(0, -1);

/** @param {Request} request @param {string | undefined} night Its path, or nothing for the home page. */
async function pageOrKeptTable(request, night) {
  const asked = fetch(request).catch(() => undefined);
  const kept = await keptTable(root).catch(() => undefined);
  if (!kept || (night && kept.headers.get("Night") !== night)) {
    return (await asked) ?? new Response(NO_SIGNAL, { headers: { "Content-Type": "text/html" } });
  }
  // However late it comes, a refusal ends the keeping.
  asked.then((late) => late?.status === 404 && dropTable(root));
  /** @type {Promise<undefined>} */
  const patience = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const answer = await Promise.race([asked, patience]);
  return answer && answer.status < 500 ? answer : kept;
}

/** Its address holds its version. @param {Request} request */
const file = async (request) => (await keptFile(root, request.url).catch(() => undefined)) ?? fetch(request);

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(root.length);
  const screen = request.mode === "navigate" && !path.endsWith("/board") && HOME_OR_SCREEN.exec(path);
  if (request.method !== "GET") return;
  if (screen) event.respondWith(pageOrKeptTable(request, screen[1] && `${root}/${screen[1]}`));
  else if (["script", "style"].includes(request.destination)) event.respondWith(file(request));
});

worker.addEventListener("install", (event) => {
  // A browser that has this does not even wake the worker for a tap or a stream.
  if ("addRoutes" in event && typeof event.addRoutes === "function") {
    event.addRoutes({ condition: { requestDestination: "" }, source: "network" });
  }
  worker.skipWaiting();
});
