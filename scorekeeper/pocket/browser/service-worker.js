// Serves the build in use with no network. Every address of the app gets the start page, whose Python draws it.
// A browser replaces this script whenever it likes, so which build is in use never depends on it.

import { cacheOf, wholeBuilds } from "./builds.js";
import { putAside } from "./posted.js";
import { SITE } from "./site.js";

const START_PAGE = new URL("index.html", SITE);

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.startsWith(SITE.href) && !request.url.endsWith("?download")) event.respondWith(respond(request));
});

/** The host may have other pages under the same path. @param {string} url */
const isOfTheApp = (url) => SECTIONS.includes(url.slice(SITE.href.length).split(/[/?#]/)[0]);

/** @param {Request} request */
async function respond(request) {
  const isPage = request.mode === "navigate" && isOfTheApp(request.url);
  if (isPage && request.method === "POST") {
    await putAside(request);
    return Response.redirect(request.url, 303);
  }
  const [inUse] = await wholeBuilds();
  const cached = (/** @type {RequestInfo | URL} */ wanted) =>
    inUse && caches.match(wanted, { cacheName: cacheOf(inUse.id), ignoreSearch: true });
  const found = await cached(request);
  if (found || !isPage) return found ?? fetch(request);
  const page = (await cached(START_PAGE)) ?? (await fetch(START_PAGE));
  const html = (await page.text()).replaceAll('"./', `"${SITE.pathname}`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}
