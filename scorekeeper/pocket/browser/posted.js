// A form that the browser sends itself, as after a script error, leaves the page and its Python behind. The service
// worker puts the form aside for the next page to send.

import { named } from "./site.js";

/** @param {Request} request */
export async function putAside(request) {
  const headers = { "Content-Type": request.headers.get("Content-Type") ?? "" };
  const form = new Response(await request.arrayBuffer(), { headers });
  await (await caches.open(named("posted"))).put(request.url, form);
}

/** How to send the form that was put aside for this address, if any. @param {string} url */
export async function takeUp(url) {
  const form = await caches.match(url, { cacheName: named("posted") });
  if (!form) return null;
  const how = { method: "POST", headers: form.headers, body: await form.arrayBuffer() };
  await caches.delete(named("posted"));
  return how;
}
